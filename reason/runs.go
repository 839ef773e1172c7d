package reason

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/query"
	"procreason/reason/answer"
	"procreason/reason/discourse"
	"procreason/reason/programs"
	"procreason/reason/runs"
)

// SaveQuiz is AnswerQuiz, and then saves the answers as a run, in place of any of that name.
func (r *Reasoner) SaveQuiz(ctx context.Context, name string, quiz *Quiz, options AnswerOptions, each func(*Answer) error) (report QuizReport, err error) {
	if err := runs.CheckSave(name, options.Rules, options.Roles); err != nil {
		return report, err
	}
	options.Rules, options.record = cmp.Or(options.Rules, "default"), true
	program, err := programs.Named(options.Rules, options.RulesText)
	if err != nil {
		return report, err
	}
	for _, file := range program.Files { // read once, as the file may be edited while the quiz runs
		options.RulesText = file.Text
	}
	run := &runs.Run{Name: name, Task: runs.Answer, Settings: runs.Settings{Rules: options.Rules, RulesText: options.RulesText, Roles: options.Roles}}
	err = r.read(ctx, func(v *graph.Snapshot) (err error) {
		run.Settings.Sources, err = options.evidenceSources(v)
		return err
	})
	if err != nil {
		return report, err
	}
	facts, count := run.Facts(), 0
	report, err = r.AnswerQuiz(ctx, quiz, options, func(a *Answer) error {
		count++
		a.recorded.Number = count
		run.StoreCase(facts, a.recorded)
		return each(a)
	})
	if err != nil {
		return report, err
	}
	return report, r.save(ctx, name, facts)
}

// record makes the answer a case of a run. It also notes what the store knows of the right option now, so that a later
// ingest does not change the cause that is given for a wrong answer.
func (a *Answer) record(attempt *answer.Attempt) error {
	q, c := a.Question, &runs.Case{}
	a.recorded = c
	c.ID, c.File, c.Line, c.Text, c.Passage = q.ID, q.File, q.Line, q.Stem, q.Passage
	c.Gold, c.Wrong = q.Key, q.Key != "" && !a.Correct()
	if choice, ok := a.Choice(); ok {
		c.Predicted, c.Confidence = choice.Label, choice.Confidence
	}
	for _, option := range q.Options {
		saved := runs.Option{Label: option.Label, Text: option.Text}
		if i := slices.IndexFunc(a.Ranking, func(s answer.Scored) bool { return s.Label == option.Label }); i >= 0 {
			saved.Score = &a.Ranking[i].Score
		}
		c.Options = append(c.Options, saved)
	}
	for _, filler := range attempt.Roles {
		c.Fillers = append(c.Fillers, runs.Filler{Role: filler.Role, Text: filler.Text})
	}
	if q.Key == "" {
		return nil
	}
	known, err := attempt.Knows(c.Wanted())
	if err != nil {
		return err
	}
	c.Unknown = !known
	if c.Matches, err = attempt.MatchedRoles(q.Key); err != nil {
		return err
	}
	basis, err := basisOf(attempt, c.Predicted)
	c.Note("basis", basis)
	return err
}

// basisOf says how an option was chosen. If none was, it says whether that was for want of a derivation.
func basisOf(attempt *answer.Attempt, chosen string) (string, error) {
	if chosen == "" {
		if needed, err := attempt.NeedsDerivation(); !needed {
			return "", err
		}
		return "underived", nil
	}
	if steps, err := attempt.Derivation(chosen); steps != nil || err != nil {
		return "derived", err
	}
	return "weighed", nil
}

// SaveLabels saves documents that were labelled with these options as a run, in place of any of that name.
func (r *Reasoner) SaveLabels(ctx context.Context, name string, options LabelOptions, documents []*discourse.Document) error {
	if err := runs.CheckSave(name, options.Rules); err != nil {
		return err
	}
	run := runs.OfDocuments(documents...)
	run.Name, run.Settings = name, runs.Settings{Rules: cmp.Or(options.Rules, "default"), RulesText: options.RulesText, Only: options.Only}
	if _, builtin := programs.LabelRules(run.Settings.Rules); !builtin {
		file, err := ownLabelRules(options.Rules, options.RulesText)
		if err != nil {
			return err
		}
		run.Settings.RulesText = file.Text
	}
	return r.save(ctx, run.Name, run.Facts())
}

// SaveCases saves the cases of an evaluation as a run, in place of any of that name. Rules are the user's own files, if any.
func (r *Reasoner) SaveCases(ctx context.Context, name string, task runs.Task, rules []query.Source, cases []*runs.Case) error {
	if err := runs.CheckName(name); err != nil {
		return err
	}
	var names, texts []string
	for _, file := range rules {
		names, texts = append(names, file.Name), append(texts, file.Text)
	}
	run := &runs.Run{Name: name, Task: task, Settings: runs.Settings{Rules: cmp.Or(strings.Join(names, "+"), "default"), RulesText: strings.Join(texts, "\n")}}
	for _, c := range cases {
		run.Add(c)
	}
	return r.save(ctx, run.Name, run.Facts())
}

func (r *Reasoner) save(ctx context.Context, name string, facts *graph.Batch) error {
	if _, err := r.Sources(ctx); err != nil { // makes the store
		return err
	}
	reports, err := r.store.Commit(ctx, graph.Change{Put: []*graph.Batch{facts}, Progress: r.progress})
	if err == nil && slices.ContainsFunc(reports, func(s graph.SourceReport) bool { return s.Replaced }) {
		r.warn("this run replaces the earlier one called " + name)
	}
	return err
}

// DefaultCauses names the built-in rule file that gives each wrong case a cause.
const DefaultCauses = "causes"

// Run reads a saved run, and sorts its wrong cases by a rule file such as DefaultCauses.
func (r *Reasoner) Run(ctx context.Context, name, causes string) (run *runs.Run, err error) {
	options, err := programs.Named(causes, "")
	if err != nil {
		return nil, err
	}
	err = r.read(ctx, func(v *graph.Snapshot) error {
		if run, err = runs.Load(v, name); err != nil {
			return err
		}
		program, err := Compile(v, options)
		if err != nil {
			return err
		}
		return run.FindCauses(ctx, program)
	})
	return run, err
}
