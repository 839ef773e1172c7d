package reason

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/questions"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/reason/answer"
	"procreason/reason/open"
	"procreason/reason/programs"
	"procreason/reason/runs"
)

// Question is a multiple-choice question. With no options, it gets a short answer from the store's texts, or the name of a process.
type Question = questions.Question

// ParseQuestion reads a typed question. Its options stand in the text, as in "stem (A) ... (B) ...", or on the lines below. It may have none.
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
	// Lesson, if it has a text, is the evidence, together with any Sources. It is not stored.
	Lesson Lesson
	// CheckKeys adds a Support to the answer of each question that has a key. Without Sources or a Lesson,
	// the evidence is then all that you ingested, and not the built-in library.
	CheckKeys bool
	// RankAll scores every process for a question without options. Otherwise rules that define shortlist/2 pick the likely ones first.
	RankAll bool
	// Explain adds an Explanation to each answer, and Prove the full proof of its score.
	Explain, Prove bool
	// ProofLines, unless 0, cuts a proof down to its deciding branches, in at most so many lines.
	ProofLines int
	// Untrusted keeps RulesText from reading files. Memory, unless 0, bounds the work on one question, in bytes.
	Untrusted bool
	Memory    int
	// Warn, if set, is told about the lesson and the store in place of the Reasoner's Warn.
	Warn func(message string)
	// record makes each answer ready to be saved.
	record bool
}

// Answer is a question with what the rules made of it.
type Answer struct {
	Question Question
	answer.Result
	// Origin says where the answer to a question without options stands.
	Origin      open.Origin
	Explanation *answer.Explanation
	// Support is what the course text says of the key. It is nil without CheckKeys, or without a key.
	Support  *answer.Support
	recorded *runs.Case
}

// Correct reports whether the answer is the question's key.
func (a *Answer) Correct() bool {
	choice, ok := a.Choice()
	return ok && choice.Label == a.Question.Key
}

// Answer answers one question over the store as it is now.
func (r *Reasoner) Answer(ctx context.Context, q Question, options AnswerOptions) (Answer, error) {
	answerer, err := r.Answerer(ctx, options)
	if err != nil {
		return Answer{}, err
	}
	defer answerer.Close()
	return answerer.Answer(ctx, q)
}

// Answerer answers questions over the store as it was when it was made. It is safe for concurrent use.
type Answerer struct {
	options AnswerOptions
	view    *graph.Snapshot
	scorer  *answer.Scorer
	roles   *questions.Roles
	// open is nil where the rules only rank processes for a question without options.
	open *openRules
	// hasCourse says that there is a text to check keys against.
	hasCourse bool
}

// Answerer compiles the rules once, for any number of questions. The caller closes it.
func (r *Reasoner) Answerer(ctx context.Context, options AnswerOptions) (*Answerer, error) {
	if options.Warn == nil {
		options.Warn = r.warn
	}
	a := &Answerer{options: options}
	program, err := programs.Named(cmp.Or(options.Rules, "default"), options.RulesText)
	if err == nil && options.Roles != "" {
		a.roles, err = questions.ReadRoles(options.Roles)
	}
	if err == nil {
		a.view, err = r.View(ctx)
	}
	if err != nil {
		return nil, err
	}
	if a.roles != nil {
		r.warnSkipped(a.roles.Skipped)
	}
	if a.scorer, err = a.compile(ctx, r, program); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *Answerer) compile(ctx context.Context, r *Reasoner, o query.Options) (_ *answer.Scorer, err error) {
	whole, from := a.view, programs.Recipe{Files: o.Files, Use: o.Use, Memory: a.options.Memory, Answering: true, Untrusted: a.options.Untrusted}
	if from.Sources, err = a.options.evidenceSources(whole); err != nil {
		return nil, err
	}
	if from.Sources != nil {
		a.view = programs.EvidenceFrom(whole, from.Sources)
	}
	lesson, err := a.options.Lesson.facts(ctx, a.view, a.options.Warn)
	if err != nil {
		return nil, err
	}
	if a.options.CheckKeys {
		if warning := outdatedTexts(a.view); warning != "" {
			r.warn(warning)
		}
	}
	compile := func(from programs.Recipe) (*programs.Compiled, error) {
		if a.options.CheckKeys {
			from.Use = append(slices.Clone(from.Use), keysRules)
			a.hasCourse = lesson != nil || hasSentences(a.view)
		}
		return r.programs.Compile(ctx, whole, from, lesson...)
	}
	c, err := compile(from)
	if err != nil {
		return nil, err
	}
	switch {
	case open.Defines(c.Program): // these rules stand in for open, and leave the options to default
		a.open = &openRules{reasoner: r, warn: a.options.Warn, whole: whole, recipe: from, lesson: lesson}
		from.Files, from.Use = nil, []string{"default"}
		if c, err = compile(from); err != nil {
			return nil, err
		}
	case slices.Equal(from.Use, []string{"default"}):
		from.Use = []string{open.Rules}
		a.open = &openRules{reasoner: r, warn: a.options.Warn, whole: whole, recipe: from, lesson: lesson}
	}
	return c.Scorer, nil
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
	return a.Finish(ctx, attempt, q)
}

// Finish answers a question on which Start has begun. The attempt stays open.
func (a *Answerer) Finish(ctx context.Context, attempt *answer.Attempt, q Question) (_ Answer, err error) {
	result := Answer{Question: q}
	result.Result, err = attempt.Result()
	if err == nil && len(q.Options) == 0 && a.open != nil {
		err = a.answerOpen(ctx, attempt, &result)
	}
	if err == nil && result.Explanation == nil && (a.options.Explain || a.options.Prove) {
		result.Explanation, err = attempt.Explain(result.Result, a.options.Prove)
	}
	if e := result.Explanation; err == nil && e != nil && e.Proof != nil && a.options.ProofLines > 0 {
		e.Proof = e.Proof.Abridged(a.options.ProofLines)
	}
	if err == nil && a.options.CheckKeys {
		result.Support, err = a.checkKey(ctx, attempt, q)
	}
	if err == nil && a.options.record {
		err = result.record(attempt)
	}
	return result, cmp.Or(a.view.Err(), err)
}

// Start begins work on a question, for callers that ask their own goals about it. They close the attempt.
func (a *Answerer) Start(ctx context.Context, q Question) (*answer.Attempt, error) {
	if a.roles != nil {
		return a.StartWithRoles(ctx, q, a.roles.Of(q))
	}
	return a.StartWithRoles(ctx, q, nil)
}

// StartWithRoles is Start for a question whose roles are known. If they are nil, the labeller finds them.
func (a *Answerer) StartWithRoles(ctx context.Context, q Question, roles []process.Filler) (*answer.Attempt, error) {
	asked := answer.WithoutKey(q)
	asked.Roles = roles
	return a.scorer.StartOver(ctx, a.view, asked, a.options.RankAll)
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
