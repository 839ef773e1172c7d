package eval

import (
	"cmp"
	"fmt"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/tuple"
)

// procedure returns the lookup for a procedure. Nothing is evaluated until it is called.
func (m *Machine) procedure(p *plan.Procedure) lookup {
	find := m.procedures[p]
	if find != nil {
		return find
	}
	switch {
	case p.Method == plan.Seek:
		find = m.seek(p)
	case p.Method == plan.Index && p.Whole.Key != 0:
		find = m.narrowed(p)
	case p.Method == plan.Index:
		find = m.indexed(p)
	case p.Predicate.Kind == logic.Stored:
		var rows []tuple.Value
		find = func([]tuple.Value) []tuple.Value {
			if rows == nil {
				rows = m.store.all(p.Predicate)
			}
			return rows
		}
	case p.Unbound != nil:
		find = m.orWhole(p, m.memoised(p))
	default:
		find = m.memoised(p)
	}
	if put(&m.procedures, p, find); p.Predicate.Asked() {
		m.asked = append(m.asked, p)
	}
	return find
}

// put adds to a map that is made only when it is needed, as many short runs need none.
func put[K comparable, V any](entries *map[K]V, key K, value V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = value
}

func (m *Machine) undoAfterRun(p *plan.Procedure, undo func()) {
	if p.Predicate.PerRun && !p.Predicate.Asked() {
		m.perRun = append(m.perRun, undo)
	}
}

// blank stands for a row with no columns.
var blank = []tuple.Value{0}

// memoised evaluates each key once, and keeps its rows as one group of a set. Groups cannot interleave: a recursion
// runs inside a single procedure, so no procedure is called while it is still being evaluated.
func (m *Machine) memoised(p *plan.Procedure) lookup {
	kept := cmp.Or(m.account(p), new(keptTable))
	budget := charging(m.budget(p), &kept.bytes)
	memo, answers := tuple.NewMemo(budget), tuple.NewSet(p.Predicate.Width(), budget)
	empty := func(release bool) {
		if release {
			memo, *answers = tuple.NewMemo(budget), *tuple.NewSet(answers.Width, budget)
		}
		memo.Reset()
		answers.Reset()
	}
	m.holds(p, func() []tuple.Value { return memo.Values() }, func() []tuple.Value { return answers.Cells })
	kept.empty, kept.age = append(kept.empty, empty), func() int { return memo.Age() }
	m.undoAfterRun(p, func() { empty(false) })
	var evaluate func(key []tuple.Value)
	return func(key []tuple.Value) []tuple.Value {
		from, to, known := memo.Find(key)
		if known {
			return answers.Cells[from:to]
		}
		if evaluate == nil {
			if evaluate = m.evaluator(p, answers); m.account(p) != nil {
				evaluate = m.sharing(p, kept, answers, evaluate)
			}
		}
		from = len(answers.Cells)
		answers.Begin()
		caller, forRun, before := m.rule, m.forRun, m.workDone()
		kept.direct, m.forRun = kept.direct || forRun, p.Predicate.PerRun || p.Predicate.Asked()
		evaluate(key)
		m.rule, m.forRun = caller, forRun
		kept.keys, kept.work = kept.keys+1, kept.work+workPerCall+m.workDone()-before
		memo.Record(from, len(answers.Cells))
		return answers.Cells[from:]
	}
}

func (m *Machine) evaluator(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	switch p.Method {
	case plan.Read:
		return func([]tuple.Value) { m.readFacts(p.Predicate, answers) }
	case plan.Invoke:
		return m.primitive(p, answers)
	case plan.Extend:
		return m.extend(p, answers)
	case plan.Scan:
		return m.scan(p, answers)
	case plan.Partition:
		return m.partition(p, answers)
	}
	return m.derive(p, answers)
}

func (m *Machine) readFacts(p *logic.Predicate, answers *tuple.Set) {
	row := make([]tuple.Value, p.Width())
	for _, batch := range m.Facts(p) {
		cells := batch.NumberedFacts(p.Key)
		if len(cells) == 0 {
			continue
		}
		values := m.batchValues[batch]
		if len(values) < batch.TermCount() {
			values = make([]tuple.Value, batch.TermCount())
			put(&m.batchValues, batch, values)
		}
		answers.Reserve(len(cells) / (p.Arity + 1) * len(row))
		for ; len(cells) > 0; cells = cells[p.Arity+1:] {
			for c, n := range cells[:p.Arity] {
				if values[n] == 0 {
					values[n] = m.Value(batch.NumberedTerm(n))
				}
				row[c] = values[n]
			}
			answers.Insert(row)
			m.Tick(1)
		}
	}
}

func (m *Machine) primitive(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	inputs, outputs := p.Key.Columns(), (logic.All(p.Predicate.Arity) &^ p.Key).Columns()
	row, in := make([]tuple.Value, p.Predicate.Width()), make([]graph.Term, len(inputs))
	emit := func(out ...graph.Term) {
		if len(out) != len(outputs) {
			panic(stop{fmt.Errorf("the primitive %s gave %d values for %d arguments", p.Predicate.Key, len(out), len(outputs))})
		}
		for i, c := range outputs {
			row[c] = m.Value(out[i])
		}
		answers.Insert(row)
		m.Tick(8)
	}
	return func(key []tuple.Value) {
		for i, c := range inputs {
			if row[c], in[i] = key[i], m.Term(key[i]); p.Predicate.Primitive.Whole.Has(c) && in[i].Kind != graph.KindInt {
				m.warnOfArgument(p.Predicate, c, in[i])
				return
			}
		}
		m.Tick(64)
		if p.Predicate.Primitive.CallForIDs == nil {
			p.Predicate.Primitive.Call(in, emit)
			return
		}
		for _, row[outputs[0]] = range m.store.appendValues(nil, p.Predicate.Primitive.CallForIDs(in)) {
			answers.Insert(row)
		}
	}
}
