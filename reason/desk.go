package reason

import (
	"context"
	"fmt"

	"procreason/graph"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/reason/answer"
	"procreason/reason/discourse"
	"procreason/reason/rules"
	"procreason/reason/runs"
)

// Desk serves a request that is not trusted, on one state of the store: nothing that it is asked can read a file or write.
type Desk struct {
	*graph.Snapshot
	r      *Reasoner
	work   *work
	memory int
}

// AtDesk runs a job on the store as it is now. One evaluation may take so many bytes.
func (r *Reasoner) AtDesk(ctx context.Context, memory int, job func(*Desk) error) error {
	return r.read(ctx, func(v *graph.Snapshot) error { return job(&Desk{v, r, r.workOn(v), memory}) })
}

// Program compiles rules, which may be empty, for queries. They see the causes of saved runs.
func (d *Desk) Program(ctx context.Context, text string) (*query.Program, error) {
	files := []query.Source{{Name: "rules", Text: text}}
	c, err := d.r.compile(ctx, d.Snapshot, recipe{files: files, use: []string{DefaultCauses}, memory: d.memory, untrusted: true})
	if err != nil {
		return nil, err
	}
	return c.program, nil
}

// Start begins work on a question, with a built-in rule file or the settings' text. Nil roles are found by the labeller.
func (d *Desk) Start(ctx context.Context, q Question, settings runs.Settings, roles []process.Filler) (*answer.Attempt, error) {
	if _, builtin := rules.Text(settings.Rules); !builtin && settings.RulesText == "" {
		return nil, fmt.Errorf("no built-in rule file is called %q", settings.Rules)
	}
	o, err := ruleOptions(settings.Rules, settings.RulesText)
	if err != nil {
		return nil, err
	}
	from := recipe{files: o.Files, use: o.Use, sources: settings.Sources, answering: true}
	if settings.RulesText != "" { // built-in rules keep their usual budget, which a large store needs
		from.memory, from.untrusted = d.memory, true
	}
	c, err := d.r.compile(ctx, d.Snapshot, from)
	if err != nil {
		return nil, err
	}
	asked := answer.WithoutKey(q)
	asked.Roles = roles
	return startQuestion(ctx, c.evidence, c.scorer, asked, false)
}

// Label labels a text by built-in rules, and returns it as a run that is not saved.
func (d *Desk) Label(ctx context.Context, name, text, builtin string) (run *runs.Run, err error) {
	if _, ok := builtinLabelRules(builtin); !ok {
		return nil, fmt.Errorf("no built-in rules for labelling are called %q", builtin)
	}
	err = d.r.withLabeller(ctx, LabelOptions{Rules: builtin}, func(l *discourse.Labeller) error {
		quiet := Reasoner{warn: func(string) {}} // the terminal is not where this text was typed
		document, err := quiet.label(ctx, l, name, []byte(text))
		if err == nil {
			run = runs.OfDocuments(document)
		}
		return err
	})
	return run, err
}

// Run returns a saved run with its causes. Callers must not change it.
func (d *Desk) Run(ctx context.Context, name string) (*runs.Run, error) {
	return d.work.runs.get(name, func() (*runs.Run, error) {
		return loadRun(ctx, d.Snapshot, name, query.Options{Use: []string{DefaultCauses}})
	})
}

// Compare compares two runs that Run has given.
func (d *Desk) Compare(before, after *runs.Run) (*runs.Comparison, error) {
	return d.work.comparisons.get([2]string{before.Name, after.Name}, func() (*runs.Comparison, error) { return runs.Compare(before, after) })
}

// Runs lists the saved runs. Callers must not change the list.
func (d *Desk) Runs() ([]runs.Summary, error) {
	return d.work.summaries.get(struct{}{}, func() ([]runs.Summary, error) { return runs.Summaries(d.Snapshot), d.Err() })
}
