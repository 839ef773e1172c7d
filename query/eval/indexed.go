package eval

import (
	"slices"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// keptCells is the size up to which an index on a run's rows leaves its memory to that of the next run.
const keptCells = 1 << 16

// indexed computes all of a predicate's rows on the first call, and answers every call from an index on them.
func (m *Machine) indexed(p *plan.Procedure) lookup {
	var index *tuple.Index
	whole, columns := m.procedure(p.Whole), p.Key.Columns()
	m.undoAfterRun(p, func() { index = nil })
	budget := m.indexBudget(p)
	var room tuple.Room
	return func(key []tuple.Value) []tuple.Value {
		if index == nil {
			rows := whole(nil)
			if index = room.Index(rows, p.Predicate.Arity, columns, budget); !p.Predicate.PerRun || len(rows) > keptCells {
				room = tuple.Room{}
			}
		}
		return index.Lookup(key)
	}
}

// indexBudget says how an index is paid for. One on rows that depend on the run's input is dropped after the run, so
// its memory is only borrowed.
func (m *Machine) indexBudget(p *plan.Procedure) tuple.Budget {
	if p.Predicate.PerRun {
		return m.Borrow
	}
	return m.budget(p)
}

// fewRows is the number of rows up to which comparing each is as fast as using an index.
const fewRows = 12

// callsBeforeIndex is how often the same rows are searched one by one before they get an index.
const callsBeforeIndex = 3

// narrowing answers a call by asking a procedure that takes only part of the key. For p(a, b, X) it may ask for p(a, _,
// _), and leave the caller to pick the rows with b. If the same large result is asked for again and again, it gets an
// index on the rest of the key.
type narrowing struct {
	whole          lookup
	width          int
	columns        []int // the columns of the rest of the key
	inPart, inRest []int // where the values of the part, and of the rest, stand in the key
	budget         tuple.Budget
	// parts holds the partial keys that gave large results. The one numbered n has results[n].
	parts   *tuple.Set
	results []narrowResult
	// Calls with the same partial key often follow each other, so the last one is remembered: if known is set, rows and
	// result belong to part. result is nil if there are only a few rows.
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
	n.part, n.rest, n.parts = make([]tuple.Value, len(n.inPart)), make([]tuple.Value, len(n.inRest)), tuple.NewSet(len(n.inPart), m.budget(p))
	m.undoAfterRun(p, n.forget)
	if kept := m.account(p.Whole); kept != nil {
		charge, held := charging(m.Spend, &kept.bytes), 0
		n.budget = charging(charge, &held)
		kept.empty = append(kept.empty, func(release bool) {
			if n.forget(); !release {
				charge(-held)
			}
			held = 0
		})
	}
	return n.find
}

func (n *narrowing) forget() {
	n.parts.Reset()
	n.results, n.rows, n.known = slices.Delete(n.results, 0, len(n.results)), nil, false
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
