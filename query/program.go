// Package query compiles and runs programs in the rule language: Datalog with stratified negation, arithmetic and
// aggregates, over a stored graph and facts in memory.
//
// The packages below it are its stages: syntax, logic (names and checks), plan, eval and proof.
package query

import (
	"cmp"
	"slices"
	"sync"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/graph/vocab"
	"procreason/query/eval"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
)

type (
	// Library holds the rule files that a program can build on.
	Library = logic.Library
	// Primitive is a predicate written in Go.
	Primitive = logic.Primitive
	// Predicate describes something that a program can call.
	Predicate = logic.Entry
)

// Source is a rule file.
type Source struct{ Name, Text string }

// The number of bytes that a run may allocate by default, and at most. The upper limit is there because tables count
// their values in 32 bits.
const (
	DefaultMemory = 1 << 30
	MaxMemory     = 32 << 30
)

// Options say what a program is made of.
type Options struct {
	// Store holds the stored facts, or is nil. It must stay open while the program is in use.
	Store factstore.Store
	// Files are the user's rule files. They share one namespace with stored rules and imported edges.
	Files []Source
	// Use names files of the library, as :- use(name) does. A program with Use and no Files sees none of the user's
	// stored rules or imported edges.
	Use        []string
	Library    Library
	Primitives []Primitive
	// Inputs are the predicates for which a run may supply facts, which add to any that are stored.
	Inputs []*vocab.Predicate
	// Facts hold in every run.
	Facts []*graph.Batch
	// Memory is the number of bytes that a run may allocate.
	Memory int
	// Disable switches optimisations off, which changes no result.
	Disable plan.Optimisation
	// Stopped, if set, is called often while Compile reads, and an error from it ends Compile. Pass a context's Err
	// method. It is not called after Compile returns.
	Stopped func() error
}

// Program is a compiled set of rules. It is safe for concurrent use.
type Program struct {
	store  *eval.Store
	inputs map[graph.Key]bool
	memory int

	// mu guards the rest, which grows as goals need more rules and plans.
	mu      sync.Mutex
	logic   *logic.Program
	planner *plan.Planner
	idle    []keptMachine
}

// Compile reads and checks rule files.
func Compile(o Options) (*Program, error) {
	files := make([]*syntax.Source, len(o.Files))
	for i, file := range o.Files {
		files[i] = syntax.NewSource(file.Name, file.Text)
	}
	rules, err := logic.NewProgram(o.environment(), files, o.Use)
	if err != nil {
		return nil, err
	}
	rules.Stopped = nil
	p := &Program{
		store: eval.NewStore(o.Store), inputs: map[graph.Key]bool{}, memory: min(cmp.Or(o.Memory, DefaultMemory), MaxMemory),
		logic: rules, planner: plan.NewPlanner(o.Disable),
	}
	for _, input := range o.Inputs {
		p.inputs[graph.KeyOf(input)] = true
	}
	return p, nil
}

// Check reports the first fault in the rules that a change would store, taken with those that are stored.
func Check(o Options, change graph.Change) error { return logic.Check(o.environment(), change) }

func (o Options) environment() logic.Environment {
	return logic.Environment{
		Store: o.Store, Library: o.Library, Inputs: o.Inputs, Facts: o.Facts, Stopped: o.Stopped,
		Primitives: slices.Concat(o.Primitives, standardPrimitives()),
	}
}

// Defines reports whether the program can call a predicate.
func (p *Program) Defines(name string, arity int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.logic.Defines(graph.Key{Name: name, Arity: arity})
}

// Accepts reports whether a predicate can be called with just these columns bound.
func (p *Program) Accepts(name string, arity int, given logic.Mask) bool {
	_, _, err := p.procedure(name, arity, given)
	return err == nil
}

// Predicates lists by name everything that the program can call.
func (p *Program) Predicates() ([]Predicate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.logic.Catalogue()
}

// procedure plans a call to a predicate by name.
func (p *Program) procedure(name string, arity int, given logic.Mask) (*logic.Predicate, *plan.Procedure, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	predicate, err := p.logic.Predicate(graph.Key{Name: name, Arity: arity}, given)
	if err != nil {
		return nil, nil, err
	}
	return predicate, p.planner.Procedure(predicate, given), nil
}
