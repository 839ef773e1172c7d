package learn

import (
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"procreason/ingest/format/aleph"
	"procreason/query/tuple"
)

// newTester returns a tester for some cases, with a guard for each head variable that can have one.
// A guard makes a rule safe that says nothing else of that variable, at no cost in length or coverage.
func (l *Learner) newTester(cases [][]tuple.Value) (*tester, error) {
	heads := len(l.examples.columns)
	t := &tester{Learner: l, cases: cases, heads: heads, every: bitset.New(uint(len(cases))).SetAll(), guards: make([]literal, heads)}
	t.forget()
	if l.problem.Guard != "" {
		t.guarded = 1<<heads - 1
		return t, nil
	}
	for v, column := range l.examples.columns {
		arg := l.head.Args[column]
		if arg.Role != aleph.Input {
			continue
		}
		modes := l.modes
		defined, err := l.typeRelation(arg.Type)
		if err != nil {
			return nil, err
		}
		if defined != nil {
			declared := aleph.Mode{Name: arg.Type, Args: []aleph.Argument{arg}}
			modes = append([]*mode{{Mode: declared, relation: defined, inputs: []int{0}}}, modes...)
		}
		for _, m := range modes {
			if guard, ok := t.guardBy(m, v, arg.Type); ok {
				t.guards[v], t.guarded = guard, t.guarded|1<<v
				break
			}
		}
	}
	return t, nil
}

// guardBy returns a mode's literal about one head variable, if it holds in every case.
func (t *tester) guardBy(m *mode, variable int, typeName string) (literal, bool) {
	if m.relation == nil || m.relation.needsInputs || m.relation == t.target || len(m.inputs) != 1 {
		return literal{}, false
	}
	if input := m.Args[m.inputs[0]]; input.Role != aleph.Input || input.Type != typeName {
		return literal{}, false
	}
	guard := literal{mode: m}
	for column := range m.Args {
		guard.args = append(guard.args, argument{variable: t.heads + column})
	}
	guard.args[m.inputs[0]].variable = variable
	j := t.compile(body{guard}, new(atomic.Bool))
	return guard, !slices.ContainsFunc(t.cases, func(values []tuple.Value) bool {
		copy(j.slots, values)
		return !j.holds(0)
	})
}

// safe reports whether a body, with the guards, binds every variable of the head.
func (t *tester) safe(b body) bool { return b.binds(t.guarded, t.heads) == 1<<t.heads-1 }

// withGuards puts the guards that a body needs in front of it.
func (t *tester) withGuards(b body) body {
	for v, guard := range slices.Backward(t.guards) {
		if guard.mode != nil && b.binds(0, t.heads)&(1<<v) == 0 {
			b = body{guard}.and(b, t.heads)
		}
	}
	return b
}
