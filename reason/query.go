package reason

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/ingest/format/aleph"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/discourse"
	"procreason/reason/primitives"
	"procreason/reason/rules"
)

// Compile compiles a program against a snapshot, with the built-in rule files and primitives.
func Compile(v *graph.Snapshot, o query.Options) (*query.Program, error) {
	o = WithBuiltins(v, o)
	program, err := query.Compile(o)
	if err == nil || len(o.Inputs) > 0 {
		return program, err
	}
	// Only a labelling program knows the cues, whose plain names (size, same) would hide a slip in any other.
	o.Inputs = discourse.Inputs()
	if labelling, fault := query.Compile(o); fault != nil || labelling.Defines("label", 7) {
		return labelling, fault
	}
	return nil, err
}

// checkRules reports a fault in the rule files of a change, before it is committed.
func checkRules(v *graph.Snapshot, change graph.Change) error {
	return query.Check(WithBuiltins(v, query.Options{}), change)
}

// WithBuiltins adds a snapshot, which may be nil, and the built-in rule files and primitives to a program's options.
func WithBuiltins(v *graph.Snapshot, o query.Options) query.Options {
	o.Store, o.Primitives = factstore.OfSnapshot(v), append(primitives.All(), o.Primitives...)
	o.Library.Text, o.Library.Names, o.Library.Prelude = rules.Text, builtinNames, rules.Prelude
	if o.Library.Open == nil {
		o.Library.Open = openBeside
	}
	return o
}

func builtinNames() (names []string) {
	for _, file := range rules.List() {
		names = append(names, file.Name)
	}
	return names
}

// openBeside reads the rule file that another one uses.
func openBeside(path, from string) (*syntax.Source, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	file, err := readRuleFile(path)
	return syntax.NewSource(file.Name, file.Text), err
}

// readRuleFile reads a rule file. Of Aleph's .b file it takes the facts and rules, so that learned rules can run on them.
func readRuleFile(path string) (textfile.File, error) {
	if !strings.EqualFold(filepath.Ext(path), ".b") {
		return textfile.Read(path)
	}
	background, err := aleph.ReadBackground(path)
	if err != nil {
		return textfile.File{}, err
	}
	return textfile.File{Name: path, Text: background.Text()}, nil
}

// ReadRules reads rule files by path. The name of a built-in file stands for a file that uses it.
func ReadRules(paths ...string) ([]query.Source, error) {
	var sources []query.Source
	for _, path := range paths {
		if _, builtin := rules.Text(path); builtin {
			sources = append(sources, query.Source{Name: path, Text: ":- use(" + syntax.Spell(graph.Atom(path)) + ")."})
			continue
		}
		file, err := readRuleFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, query.Source{Name: file.Name, Text: file.Text})
	}
	return sources, nil
}

// Argument returns a goal or a question as it was typed or, for "-", from standard input.
func Argument(typed string) (string, error) {
	if typed != "-" {
		return typed, nil
	}
	file, err := textfile.Read(typed)
	return file.Text, err
}

// Query is a goal with what it is asked over.
type Query struct {
	Goal  string
	Rules []query.Source
	// Timeout and Memory, in bytes, bound the evaluation. Zero means no timeout, and query.DefaultMemory.
	Timeout time.Duration
	Memory  int
}

// Query plans a goal over the store, and hands it to use with a run that can answer or explain it.
func (r *Reasoner) Query(ctx context.Context, q Query, use func(*query.Run, *query.Goal) error) error {
	return r.withProgram(ctx, recipe{files: q.Rules, memory: q.Memory}, func(_ *graph.Snapshot, program *query.Program) error {
		goal, err := program.Prepare(q.Goal)
		if err != nil {
			return err
		}
		if q.Timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, q.Timeout)
			defer cancel()
		}
		run, err := program.Start(ctx) // not closed, or the kept program would hold its results, and skip their warnings next time
		if err != nil {
			return err
		}
		err = use(run, goal)
		for _, warning := range run.Warnings() {
			r.warn(warning.Error())
		}
		return err
	})
}

// Predicates lists what a query with these rule files can call.
func (r *Reasoner) Predicates(ctx context.Context, files ...query.Source) (list []query.Predicate, err error) {
	err = r.WithRules(ctx, files, func(_ *graph.Snapshot, program *query.Program) error {
		list, err = program.Predicates()
		return err
	})
	return list, err
}
