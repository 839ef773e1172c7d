// Package programs turns what a user names (rule files, built-in rules, sources) into compiled programs, and keeps them.
package programs

import (
	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query"
	"procreason/reason/discourse"
	"procreason/reason/primitives"
	"procreason/reason/rules"
	"procreason/reason/tracking"
)

// Compile compiles a program against a snapshot, with the built-in rule files and primitives.
func Compile(v *graph.Snapshot, o query.Options) (*query.Program, error) {
	o = WithBuiltins(v, o)
	program, err := query.Compile(o)
	if err == nil || len(o.Inputs) > 0 {
		return program, err
	}
	// The rules may be for labelling, which takes cues as input. Other programs are not given the cues: with plain names
	// such as size and same, they would turn a misspelt predicate into one that has no facts.
	o.Inputs = discourse.Inputs()
	if labelling, fault := query.Compile(o); fault != nil || labelling.Defines("label", 7) {
		return labelling, fault
	}
	return nil, err
}

// WithBuiltins adds the built-in rule files and primitives to a program's options. A snapshot, unless nil, becomes its store.
func WithBuiltins(v *graph.Snapshot, o query.Options) query.Options {
	if v != nil {
		o.Store = factstore.OfSnapshot(v)
	}
	o.Primitives = append(append(primitives.All(), tracking.TextChange(Tracker), tracking.SentenceResult(Tracker), primitives.Sample(o.Store)), o.Primitives...)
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
