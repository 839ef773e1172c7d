// Package eval runs the plans that the package plan makes. These words recur:
//
// A value is a term packed into one machine word (tuple.Value). Rows are flat: one slice holds them end to end.
//
// A procedure answers calls to one predicate with certain columns given, and its key is the values of those columns.
// For above(dog, X) the key is [dog].
//
// A rule's slots hold the current values of its variables and constants. One filling of them is a binding.
package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"procreason/graph"
	"procreason/query/diag"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/tuple"
)

// Machine evaluates procedures for one run at a time, on one goroutine. Between runs it keeps the results that do not
// depend on a run's input. Its methods that evaluate must be called within Guard.
type Machine struct {
	*Symbols
	store      *Store
	procedures map[*plan.Procedure]lookup
	seekers    map[*access]*seeker
	// asked holds the procedures of this run's goals. Finish drops them, because the next run has other goals.
	asked []*plan.Procedure
	// perRun holds the functions that Finish calls to forget the results that depend on this run's input.
	perRun []func()
	// kept holds the accounts of the results that outlive a run, and accounts finds them.
	kept     []*keptTable
	accounts map[*plan.Procedure]*keptTable
	// holders return the values that outlive a run, whose symbols must stay.
	holders []func() []tuple.Value

	ctx    context.Context
	inputs []*graph.Batch
	// batchValues holds the values of the terms that this run has read from a batch, by their numbers there.
	batchValues map[*graph.Batch][]tuple.Value
	limit       int
	// Allocated is the number of bytes that the machine keeps.
	Allocated int
	// spent is the number of bytes that this run has asked for. Its workers on other cores add to it too.
	spent *atomic.Int64
	// work is the number of rows that may still be handled before the context is checked again.
	work   int
	effort *effort
	// rule is the rule that is running, for the message if it has to be stopped.
	rule *logic.Rule
	// forRun is set while a procedure runs whose results go with the run.
	forRun bool
	// Warnings tells of likely mistakes that this run has met.
	Warnings []*diag.Error
	warned   map[culprit]bool
}

// lookup is a compiled procedure: it returns the rows for a key. They stay valid until the run ends.
type lookup func(key []tuple.Value) []tuple.Value

// NewMachine returns a machine whose runs may each allocate up to limit bytes.
func NewMachine(store *Store, limit int) *Machine {
	m := &Machine{store: store, limit: limit, spent: new(atomic.Int64), effort: new(effort)}
	m.Symbols = &Symbols{store: store, owner: m}
	return m
}

// Start begins a run.
func (m *Machine) Start(ctx context.Context, inputs []*graph.Batch) {
	m.ctx, m.inputs, m.work = ctx, inputs, 0
	m.spent.Store(0)
	m.effort = new(effort)
}

// Finish ends a run.
func (m *Machine) Finish() {
	for _, undo := range m.perRun {
		undo()
	}
	for _, p := range m.asked {
		delete(m.procedures, p)
	}
	for _, t := range m.kept {
		t.endRun()
	}
	clear(m.batchValues)
	m.ctx, m.inputs, m.asked, m.rule, m.Warnings, m.warned = nil, nil, nil, nil, nil, nil
}

// Facts returns the batches that hold a listed or input predicate's facts.
func (m *Machine) Facts(p *logic.Predicate) []*graph.Batch {
	if p.Kind == logic.Input {
		return m.inputs
	}
	return p.Batches
}

// stop is the panic that unwinds an evaluation which cannot go on.
type stop struct{ error }

// Guard runs an evaluation and returns the error that stopped it. After an error the machine must not be used again.
func (m *Machine) Guard(evaluate func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	m.rule, m.forRun = nil, true
	m.checkContext()
	evaluate()
	return nil
}

// ErrMemory is wrapped by the error of a run that outgrew its budget.
var ErrMemory = errors.New("out of memory budget")

// limitError says in which rule a limit was reached. With errors.Is it also matches its cause, such as ErrMemory.
type limitError struct {
	located *diag.Error
	cause   error
}

func (e limitError) Error() string   { return e.located.Error() }
func (e limitError) Unwrap() []error { return []error{e.located, e.cause} }

func (m *Machine) stop(cause error, what, hint string) {
	located := diag.At("", 0, "the query %s", what)
	if r := m.rule; r != nil && r.Clause.Head != nil {
		located = r.Source.Errorf(r.Clause.Head.Span, "the query %s, in this rule for %s", what, r.Clause.Head.Key())
	} else if r != nil {
		located = r.Source.Errorf(r.Clause.Span, "the query %s", what)
	}
	panic(stop{limitError{located.WithHint("%s", hint), cause}})
}

// Spend counts an allocation, and stops the evaluation if the run cannot afford it. Bytes below 0 are given back:
// the machine no longer keeps them, but the run may still read them, so it is not repaid.
func (m *Machine) Spend(bytes int) {
	m.Allocated += bytes
	m.Borrow(bytes)
}

// Borrow is like Spend, for memory that the machine does not keep after the run.
func (m *Machine) Borrow(bytes int) {
	if m.spent.Add(int64(max(0, bytes))) > int64(m.limit) {
		m.stop(ErrMemory, fmt.Sprintf("needs more than its memory budget of %d MB", m.limit>>20),
			"bound the recursion or join the goals on a shared variable; for a query, --memory or the REPL's :memory raises the budget")
	}
}

// rowsPerRound is the work between two looks at the context.
const rowsPerRound = 1 << 14

// Tick counts work, and now and then stops the evaluation if its context has ended.
func (m *Machine) Tick(rows int) {
	if m.work -= rows; m.work < 0 {
		m.checkContext()
	}
}

func (m *Machine) checkContext() {
	m.work = rowsPerRound
	if rounds := m.effort.rounds.Add(1); m.effort.most > 0 && rounds > m.effort.most {
		panic(stop{errGivenUp})
	}
	err := m.ctx.Err()
	if deadline, ok := m.ctx.Deadline(); ok && err == nil && time.Now().After(deadline) {
		err = context.DeadlineExceeded // the timer may not have had a core to run on
	}
	if errors.Is(err, context.DeadlineExceeded) {
		m.stop(err, "ran out of time", "bind more arguments, or raise --timeout")
	} else if err != nil {
		panic(stop{err})
	}
}

// Call returns a procedure's rows for a key. Some procedures check only part of the key, and so return other rows too,
// which the caller must skip. Matching does that.
func (m *Machine) Call(p *plan.Procedure, key []tuple.Value) []tuple.Value {
	if p.Method == plan.Seek && len(key) == 1 {
		if index := m.store.access(p.Predicate, p.Key).index.Load(); index != nil {
			return index.Lookup(key)
		}
	}
	return m.procedure(p)(key)
}

// Matching returns just the rows for a key. Callers must not change them.
func (m *Machine) Matching(p *plan.Procedure, key []tuple.Value) (found []tuple.Value) {
	rows := m.Call(p, key)
	if p.Exact() == p.Key {
		return rows
	}
	columns, held := p.Key.Columns(), make([]tuple.Value, len(key))
	for row := range slices.Chunk(rows, p.Predicate.Width()) {
		if slices.Equal(tuple.Project(held, row, columns), key) {
			found = append(found, row...)
		}
	}
	return found
}

// Solve calls visit with the slots of each solution of a rule's first steps, until it returns false.
func (m *Machine) Solve(r *plan.Rule, steps int, key []tuple.Value, visit func(slots []tuple.Value) bool) {
	prefix := slices.Clone(r.Steps[:steps])
	for i := range prefix {
		prefix[i].Decides = true
	}
	f := m.compileRule(r, nil)
	f.seed(f.steps(prefix, func() bool { return !visit(f.slots) }))(key)
}
