package reason

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/ingest/parallel"
	"procreason/ingest/questions"
	"procreason/query"
	"procreason/query/diag"
	"procreason/reason/answer"
)

// Question is a multiple-choice question. With no options, every process in the store is one.
type Question = questions.Question

// ParseQuestion reads a question with its options inline: "stem (A) ... (B) ...". It may have none.
func ParseQuestion(text string) (Question, error) { return questions.Inline(text) }

// AnswerOptions say how questions are answered.
type AnswerOptions struct {
	// Rules is the name of a built-in rule file or the path of one's own. Empty means "default".
	Rules string
	// RulesText, if set, is the text of the rule file, and Rules only its name in messages.
	RulesText string
	// Roles is the path of a table that gives the questions' roles, in place of the labeller.
	Roles string
	// Sources limits the evidence to these sources, files or folders. The lexicons always count.
	Sources []string
	// Explain adds an Explanation to each answer, and Prove the full proof of its score.
	Explain, Prove bool
}

// Answer is a question with what the rules made of it.
type Answer struct {
	Question Question
	answer.Result
	Explanation *answer.Explanation
}

// Correct reports whether the answer is the question's key.
func (a *Answer) Correct() bool {
	choice, ok := a.Choice()
	return ok && choice.Label == a.Question.Key
}

// Answerer answers questions over the store as it was when it was made. It is safe for concurrent use.
type Answerer struct {
	options AnswerOptions
	view    *graph.Snapshot
	scorer  *answer.Scorer
	roles   *questions.Roles
	// analyse turns a question into facts.
	analyse func(Question) answer.Analysis
}

// Answerer compiles the rules once, for any number of questions. The caller closes it.
func (r *Reasoner) Answerer(ctx context.Context, options AnswerOptions) (*Answerer, error) {
	a := &Answerer{options: options}
	a.analyse = a.analyseAsChosen
	program, err := ruleOptions(cmp.Or(options.Rules, "default"), options.RulesText)
	if err == nil && options.Roles != "" {
		a.roles, err = questions.ReadRoles(options.Roles)
	}
	if err == nil {
		a.view, err = r.View(ctx)
	}
	if err != nil {
		return nil, err
	}
	if a.scorer, err = a.compile(program); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *Answerer) compile(options query.Options) (*answer.Scorer, error) {
	if a.options.Sources != nil {
		chosen, err := findSources(a.view, a.options.Sources)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, ingest.WordNetSource, ingest.VerbNetSource)
		a.view = a.view.Only(func(source string) bool { return slices.Contains(chosen, source) })
	}
	options.Inputs = vocab.Asked
	program, err := Compile(a.view, options)
	if err != nil {
		return nil, err
	}
	if !program.Defines("score", 3) {
		return nil, diag.At(a.options.Rules, 0, "these rules do not define score/3").
			WithHint("an answering program gives score(Question, Label, Score) for each option(Question, Label, Text)")
	}
	return answer.NewScorer(program)
}

// Close lets go of the store.
func (a *Answerer) Close() { _ = a.view.Close() }

// Answer answers one question.
func (a *Answerer) Answer(ctx context.Context, q Question) (Answer, error) {
	attempt, err := a.Start(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	defer attempt.Close()
	result := Answer{Question: q}
	result.Result, err = attempt.Result()
	if err == nil && (a.options.Explain || a.options.Prove) {
		result.Explanation, err = attempt.Explain(result.Result, a.options.Prove)
	}
	return result, cmp.Or(a.view.Err(), err)
}

// Start begins work on a question, for callers that ask their own goals about it. They close the attempt.
func (a *Answerer) Start(ctx context.Context, q Question) (*answer.Attempt, error) {
	return a.scorer.Start(ctx, a.analyse(q))
}

func (a *Answerer) analyseAsChosen(q Question) answer.Analysis {
	asked := withoutKey(q)
	if len(asked.Options) == 0 {
		asked.Options = allProcesses(a.view)
	}
	if a.roles != nil {
		asked.Roles = a.roles.Of(q)
	}
	return answer.Analyse(asked)
}

// AnswerAll answers questions on all cores, and yields the answers in order. It ends at the first error.
func (a *Answerer) AnswerAll(ctx context.Context, all iter.Seq2[Question, error]) iter.Seq2[Answer, error] {
	return parallel.Map(ctx, all, func(q Question) (Answer, error) { return a.Answer(ctx, q) })
}

// UnusedRoles names the rows of the Roles table that have belonged to no question so far, or is empty.
func (a *Answerer) UnusedRoles() string {
	if a.roles == nil {
		return ""
	}
	return a.roles.Warning()
}

func withoutKey(q Question) answer.Question {
	asked := answer.Question{Stem: q.Stem}
	for _, option := range q.Options {
		asked.Options = append(asked.Options, answer.Option(option))
	}
	return asked
}

// allProcesses returns each process as an option whose label is its name.
func allProcesses(v *graph.Snapshot) []answer.Option {
	var options []answer.Option
	for _, name := range slices.Compact(column(v, vocab.Alias, 0)) {
		options = append(options, answer.Option{Label: name, Text: name})
	}
	return options
}

// column returns the texts in one column of a stored predicate, one for each fact.
func column(v *graph.Snapshot, predicate *vocab.Predicate, index int) []string {
	relation := v.Relation(graph.KeyOf(predicate))
	if relation == nil {
		return nil
	}
	texts := make([]string, 0, relation.Len())
	for tuple := range slices.Chunk(relation.All(), len(predicate.Args)) {
		texts = append(texts, v.Term(tuple[index]).Text)
	}
	return texts
}
