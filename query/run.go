package query

import (
	"context"
	"fmt"

	"procreason/graph"
	"procreason/query/diag"
	"procreason/query/eval"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// ErrMemory is wrapped by the error of a run that outgrew its memory budget.
var ErrMemory = eval.ErrMemory

// keptBytes is about how much a machine may keep of its results from run to run. One that holds more gives up the
// least useful, or else is dropped. It is small because there may be a machine on every core.
const keptBytes = 16 << 20

// keptMachine is a machine that serves run after run, with the bytes that it may keep.
type keptMachine struct {
	machine *eval.Machine
	room    int
}

// Run answers goals over one set of input facts, and shares work among them. It is for one goroutine.
// After an evaluation has been stopped, every later one fails with the same error.
type Run struct {
	program *Program
	keptMachine
	ctx    context.Context
	inputs []*graph.Batch
	// unanswered is the latest goal, if it had no answer. Warnings looks for the cause.
	unanswered *Goal
	err        error
}

// Start begins a run over the program's graph and these facts. The run stops when the context ends.
func (p *Program) Start(ctx context.Context, inputs ...*graph.Batch) (*Run, error) {
	for _, batch := range inputs {
		for _, key := range batch.Keys() {
			if !p.inputs[key] {
				return nil, fmt.Errorf("%s holds facts for %s, which is not one of the program's inputs", batch.Source(), key)
			}
		}
	}
	r := &Run{program: p, ctx: ctx, inputs: inputs}
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.idle); n > 0 {
		r.keptMachine, p.idle[n-1], p.idle = p.idle[n-1], keptMachine{}, p.idle[:n-1]
	} else {
		r.machine = eval.NewMachine(p.store, p.memory)
	}
	r.machine.Start(ctx, inputs)
	return r, nil
}

// Close ends the run, and keeps for the next one the results that do not depend on its input. Rows and values from the
// run must not be used afterwards. Terms and proofs stay valid.
func (r *Run) Close() {
	m, p := r.machine, r.program
	r.machine = nil
	if m == nil || r.err != nil {
		return
	}
	p.store.Trim()
	if r.room == 0 {
		// The room grows with what the first run needed. Over a large store, the results that all runs share can exceed
		// keptBytes alone, and would otherwise be worked out again for every run.
		r.room = min(max(keptBytes, 4*m.Allocated), p.memory/4) // a run pays for any table that it doubles
	}
	if m.Finish(); m.Allocated > r.room {
		if m.Shrink(r.room * 4 / 5); m.Allocated > r.room*9/10 {
			return
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, keptMachine{m, r.room})
}

func (r *Run) guard(evaluate func()) error {
	if r.err == nil {
		r.err = r.machine.Guard(evaluate)
	}
	return r.err
}

// Query returns a goal's distinct answers, in order.
func (r *Run) Query(g *Goal) (*Rows, error) {
	var rows *Rows
	err := r.guard(func() {
		rows = sortRows(r.machine, g, g.answers(r.machine))
		rows.readTerms()
		r.noteAnswers(g, rows.Len())
	})
	return rows, err
}

func (r *Run) noteAnswers(g *Goal, count int) {
	if r.unanswered = nil; count == 0 && g.limit != 0 {
		r.unanswered = g
	}
}

// Count returns the number of a goal's answers, which is quicker than putting them in order.
func (r *Run) Count(g *Goal) (count int, err error) {
	err = r.guard(func() { count = g.count(g.answers(r.machine)) })
	r.noteAnswers(g, count)
	return count, err
}

// Relation returns all the rows of a predicate, flat and in no set order. Callers must not change them.
func (r *Run) Relation(name string, arity int) ([]tuple.Value, error) {
	return r.Call(name, arity, 0, nil)
}

// Call is like Relation, for the rows that have these values, one for each of the given columns.
func (r *Run) Call(name string, arity int, given logic.Mask, values []tuple.Value) (cells []tuple.Value, err error) {
	_, procedure, err := r.program.procedure(name, arity, given)
	if err != nil {
		return nil, err
	}
	err = r.guard(func() { cells = r.machine.Matching(procedure, values) })
	return cells, err
}

// Term returns the term for one of this run's values. If the store cannot be read, that stops the run, and Err says why.
func (r *Run) Term(v tuple.Value) graph.Term {
	term, err := r.machine.ReadTerm(v)
	if err != nil && r.err == nil {
		r.err = err
	}
	return term
}

// Err returns the error that has stopped the run, if any. Only callers of Term and Value need ask.
func (r *Run) Err() error { return r.err }

// Value returns a term's value in this run. If that exhausts the budget, the next evaluation says so.
func (r *Run) Value(t graph.Term) (v tuple.Value) {
	_ = r.guard(func() { v = r.machine.Value(t) })
	return v
}

// Warnings tells of likely mistakes that this run has met, such as arithmetic with no result.
func (r *Run) Warnings() []*diag.Error {
	if g := r.unanswered; g != nil && r.err == nil {
		if hint := r.quotesHint(g); hint != nil {
			r.machine.Warnings = append(r.machine.Warnings, hint)
		}
		r.unanswered = nil
	}
	return r.machine.Warnings
}
