package eval

import (
	"slices"

	"procreason/query/plan"
	"procreason/query/tuple"
)

func (m *Machine) indexed(p *plan.Procedure) lookup {
	var index *tuple.Index
	whole, columns := m.procedure(p.Whole), p.Key.Columns()
	m.undoAfterRun(p, func() { index = nil })
	budget := m.indexBudget(p)
	return func(key []tuple.Value) []tuple.Value {
		if index == nil {
			index = tuple.NewIndex(whole(nil), p.Predicate.Arity, columns, budget)
		}
		return index.Lookup(key)
	}
}

// indexBudget returns the budget for an index, which unlike a set is not reused by the next run.
func (m *Machine) indexBudget(p *plan.Procedure) tuple.Budget {
	if p.Predicate.PerRun {
		return m.Borrow
	}
	return m.Spend
}

// fewRows can be compared one by one as fast as they can be looked up.
const fewRows = 12

// callsBeforeIndex is how often some rows are compared one by one before they deserve an index.
const callsBeforeIndex = 3

// narrowing calls a procedure with a part of the key. It returns all those rows, until they have been asked for often
// enough to deserve an index on the rest of the key.
type narrowing struct {
	whole          lookup
	width          int
	columns        []int // those of the rest
	inPart, inRest []int // places in the key
	budget         tuple.Budget
	// parts numbers the results.
	parts   *tuple.Set
	results []narrowResult
	// Calls with one part often come together. If known is set, rows and result are those of part; few rows have no result.
	part, rest []tuple.Value
	known      bool
	rows       []tuple.Value
	result     *narrowResult
}

type narrowResult struct {
	calls int
	index *tuple.Index
}

func (m *Machine) narrowed(p *plan.Procedure) lookup {
	n := &narrowing{whole: m.procedure(p.Whole), width: p.Predicate.Arity, columns: (p.Key &^ p.Whole.Key).Columns(), budget: m.indexBudget(p)}
	for i, c := range p.Key.Columns() {
		if p.Whole.Key.Has(c) {
			n.inPart = append(n.inPart, i)
		} else {
			n.inRest = append(n.inRest, i)
		}
	}
	n.part, n.rest, n.parts = make([]tuple.Value, len(n.inPart)), make([]tuple.Value, len(n.inRest)), tuple.NewSet(len(n.inPart), m.Spend)
	m.undoAfterRun(p, func() {
		n.parts.Reset()
		n.results, n.known = slices.Delete(n.results, 0, len(n.results)), false
	})
	return n.find
}

func (n *narrowing) find(key []tuple.Value) []tuple.Value {
	for i, place := range n.inPart {
		n.known, n.part[i] = n.known && n.part[i] == key[place], key[place]
	}
	if !n.known {
		n.call()
	}
	r := n.result
	if r == nil {
		return n.rows
	}
	if r.calls++; r.calls <= callsBeforeIndex {
		return n.rows
	}
	if r.index == nil {
		r.index = tuple.NewIndex(n.rows, n.width, n.columns, n.budget)
	}
	return r.index.Lookup(tuple.Project(n.rest, key, n.inRest))
}

func (n *narrowing) call() {
	n.rows, n.result, n.known = n.whole(n.part), nil, true
	if len(n.rows) > fewRows*n.width {
		i, added := n.parts.Insert(n.part)
		if added {
			n.results = append(n.results, narrowResult{})
		}
		n.result = &n.results[i]
	}
}
