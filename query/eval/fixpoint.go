package eval

import (
	"slices"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// fixpoint evaluates a recursion bottom up. Its seeds are the rules that give the first rows. Its loops are the
// recursive rules, which run on each new row until no more appear.
type fixpoint struct {
	tables []*tuple.Set
	chains []*tuple.Chains
	seeds  []func(key []tuple.Value)
	loops  []*loop
}

// loop is a recursive rule. It runs once on each row of the table delta, including the rows that it adds itself.
type loop struct {
	*compiledRule
	delta  *tuple.Set
	cursor int // in cells
	body   func() bool
}

func (m *Machine) newFixpoint(p *plan.Procedure, answers *tuple.Set) *fixpoint {
	x := &fixpoint{tables: []*tuple.Set{answers}}
	for _, table := range p.Tables[1:] {
		x.tables = append(x.tables, tuple.NewSet(table.Width(), m.budget(p)))
	}
	for _, r := range p.Seeds {
		f := m.compileRule(r, x)
		x.seeds = append(x.seeds, f.seed(f.steps(f.Steps, f.emit(x.tables[r.Target]))))
	}
	for _, r := range p.Loops {
		f := m.compileRule(r, x)
		x.loops = append(x.loops, &loop{compiledRule: f, delta: x.tables[r.Delta], body: f.steps(f.Steps, f.emit(x.tables[r.Target]))})
	}
	return x
}

// restart prepares for another call. It empties the working tables. The first table keeps the answers to earlier calls,
// so the loops skip the rows that it holds.
func (x *fixpoint) restart() {
	for _, table := range x.tables[1:] {
		table.Reset()
	}
	for _, chains := range x.chains {
		chains.Reset()
	}
	for _, l := range x.loops {
		l.cursor = len(l.delta.Cells)
	}
}

// sow runs the seed rules for a key.
func (x *fixpoint) sow(key []tuple.Value) {
	for _, seed := range x.seeds {
		seed(key)
	}
}

// saturate runs the loops until none has a new row to work on.
func (x *fixpoint) saturate() {
	for idle, i := 0, 0; idle < len(x.loops); i++ {
		if i == len(x.loops) {
			i = 0
		}
		l := x.loops[i]
		if idle++; l.cursor < len(l.delta.Cells) {
			l.run()
			idle = 1
		}
	}
}

func (l *loop) run() {
	l.enter()
	delta, width, entry, slots := l.delta, l.delta.Width, &l.Entry, l.slots
	at := l.cursor
	for ; at < len(delta.Cells); at += width {
		if entry.Matches(delta.Cells[at:at+width], slots) {
			l.body()
		}
		l.m.Tick(1)
	}
	l.cursor = at
}

// derive evaluates each call from nothing.
func (m *Machine) derive(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	x := m.newFixpoint(p, answers)
	for _, rules := range p.Pools {
		x.seeds = append(x.seeds, m.pool(p, rules, answers))
	}
	if len(x.loops) == 0 && len(x.seeds) == 1 {
		return x.seeds[0]
	}
	return func(key []tuple.Value) {
		x.restart()
		x.sow(key)
		x.saturate()
	}
}

// extend keeps all rows from call to call, so that a call derives only those that no earlier call has.
func (m *Machine) extend(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	all := tuple.NewSet(answers.Width, m.budget(p))
	x := m.newFixpoint(p, all)
	find := x.reader(all, p.Key, p.Predicate.Arity)
	calls, columns, held := 0, p.Key.Columns(), make([]tuple.Value, p.Key.Len())
	for _, table := range x.tables {
		m.holds(p, func() []tuple.Value { return table.Cells })
	}
	m.undoAfterRun(p, func() {
		calls = 0
		all.Reset()
		x.restart()
	})
	return func(key []tuple.Value) {
		x.sow(key)
		x.saturate()
		if calls++; calls > 1 {
			answers.AppendAll(find(key))
			return
		}
		// A single call is not worth an index.
		for row := range slices.Chunk(all.Cells, all.Width) {
			if slices.Equal(tuple.Project(held, row, columns), key) {
				answers.Append(row)
			}
		}
	}
}
