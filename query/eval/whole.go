package eval

import (
	"errors"
	"sync/atomic"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// effort counts a run's work in rounds, a round being the rows between two looks at the context. Forks share it.
type effort struct {
	rounds atomic.Int64
	// most, unless 0, is the number of rounds after which the machine gives up.
	most int64
}

var errGivenUp = errors.New("the work took longer than it was worth")

const (
	// firstTrial is the number of rounds that bound calls may take before the whole relation is first tried.
	firstTrial = 16
	// trialShare divides the work done so far, to give what a trial may spend.
	trialShare = 4
)

// orWhole keeps many bound calls of a recursive predicate from costing much more than its whole relation.
//
// To ask "does X reach the end?" of each of n nodes in a chain walks the chain n times, though one walk would find them
// all. No estimate tells beforehand which way is cheaper. So each time the work of the calls has doubled, the whole
// relation is tried with a share of that work. If it fits, an index on it answers every later call.
func (m *Machine) orWhole(p *plan.Procedure, bound lookup) lookup {
	var index *tuple.Index
	var run *effort
	var done, nextTrial int64
	var whole []tuple.Value
	m.undoAfterRun(p, func() { index, whole = nil, nil })
	m.holds(p, func() []tuple.Value { return whole })
	return func(key []tuple.Value) []tuple.Value {
		if run != m.effort {
			run, done, nextTrial = m.effort, 0, firstTrial
		}
		if index == nil && done >= nextTrial && run.most == 0 {
			nextTrial = 2 * done
			if rows, ok := m.try(p.Unbound, done/trialShare); ok {
				budget := m.indexBudget(p)
				budget(8 * cap(rows))
				index = tuple.NewIndex(rows, p.Predicate.Arity, p.Key.Columns(), budget)
				whole = index.Rows()
			}
		}
		if index != nil {
			return index.Lookup(key)
		}
		before := run.rounds.Load()
		rows := bound(key)
		done += run.rounds.Load() - before
		return rows
	}
}

// try evaluates a whole relation within so many rounds, and a part of the memory that is left. It uses a machine of its
// own, since one that has been stopped cannot go on. A relation that gives warnings is refused too, so that the user
// hears only about the calls that were made.
func (m *Machine) try(whole *plan.Procedure, rounds int64) (rows []tuple.Value, ok bool) {
	trial := m.fork()
	trial.inputs, trial.effort = m.inputs, &effort{most: rounds}
	trial.limit, trial.spent = (m.limit-int(m.spent.Load()))/8, new(atomic.Int64)
	m.owner = trial
	err := trial.Guard(func() { rows = trial.Call(whole, nil) })
	m.owner = m
	return rows, err == nil && len(trial.Warnings) == 0
}
