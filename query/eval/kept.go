package eval

import (
	"cmp"
	"slices"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// keptTable is the account of one procedure's results, where they do not depend on a run's input and so outlive it.
type keptTable struct {
	bytes int
	// keys is the number of calls that were worked out, and work what they took.
	keys, work int
	// reuses counts those of the calls that a later run has made again. age ends a run, and returns what it adds to them.
	reuses int
	age    func() int
	// direct is set once a rule that depends on the run's input has asked for a result that was not known.
	direct bool
	// passing is set once the results have proved to be only steps towards others. They then go when their run ends.
	passing bool
	// empty holds the functions that forget the results and any index on them. With release, they also give up the memory.
	empty []func(release bool)
}

// workPerCall is what it takes to work out a call, in rows, beside the rows that it handles.
const workPerCall = 12

// account returns the table of a procedure, or nil if its results go with the run or stay as long as the machine.
func (m *Machine) account(p *plan.Procedure) *keptTable {
	if p.Predicate.PerRun || p.Predicate.Asked() || p.Key == 0 || p.Method == plan.Extend || p.Method == plan.Seek {
		return nil
	}
	t := m.accounts[p]
	if t == nil {
		t = &keptTable{passing: p.Method == plan.Invoke && p.Predicate.Primitive.Passing}
		put(&m.accounts, p, t)
		m.kept = append(m.kept, t)
	}
	return t
}

// holds notes where a procedure keeps values, unless they go with the run.
func (m *Machine) holds(p *plan.Procedure, values ...func() []tuple.Value) {
	if !p.Predicate.PerRun && !p.Predicate.Asked() {
		m.holders = append(m.holders, values...)
	}
}

// budget says how a procedure's tables are paid for. Those of a goal go when the run ends.
func (m *Machine) budget(p *plan.Procedure) tuple.Budget {
	if p.Predicate.Asked() {
		return m.Borrow
	}
	return m.Spend
}

// charging returns a budget that also adds to a count of bytes.
func charging(budget tuple.Budget, count *int) tuple.Budget {
	return func(bytes int) {
		*count += bytes
		budget(bytes)
	}
}

func (t *keptTable) forget(release bool) {
	// Some of the reuses still count, or a table that is filling up again would be the next to go.
	t.keys, t.work, t.reuses = 0, 0, t.reuses/2
	for _, empty := range t.empty {
		empty(release)
	}
}

func (t *keptTable) endRun() {
	if t.keys == 0 {
		return
	}
	if t.reuses += t.age(); t.passing {
		t.forget(false)
	}
}

// worth is the work that a table has saved, for each byte that it takes.
func (t *keptTable) worth() float64 {
	return float64(t.reuses) * float64(t.work) / float64(max(1, t.keys)) / float64(max(1, t.bytes))
}

// onlyAStep reports whether the results serve only other kept results, and later runs hardly ever ask for them again.
func (t *keptTable) onlyAStep() bool { return !t.direct && t.keys >= 100 && t.reuses < t.keys/10 }

// Shrink drops the kept results that are only steps towards others, and the symbols that no result holds. It then drops
// the results that have saved least, until the machine holds no more than so many bytes or has none left. Call it between runs.
func (m *Machine) Shrink(bytes int) {
	const tooSmallToDrop = 64 << 10
	release := func(t *keptTable) {
		m.Allocated, t.bytes = m.Allocated-t.bytes, 0
		t.forget(true)
	}
	for _, t := range m.kept {
		if t.onlyAStep() {
			t.passing = true
			release(t)
		}
	}
	m.Allocated -= m.sweep(m.holders)
	slices.SortStableFunc(m.kept, func(a, b *keptTable) int { return cmp.Compare(a.worth(), b.worth()) })
	for _, t := range m.kept {
		if m.Allocated > bytes && t.bytes > tooSmallToDrop {
			release(t)
		}
	}
}

// workDone returns a count of the rows that this run has handled.
func (m *Machine) workDone() int { return int(m.effort.rounds.Load())*rowsPerRound - m.work }
