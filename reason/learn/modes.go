package learn

import (
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query"
	"procreason/query/arith"
	"procreason/query/diag"
	"procreason/query/eval"
	"procreason/query/tuple"
)

// mode is a body mode that is tied to the relation or the comparison that it names.
type mode struct {
	aleph.Mode
	relation   *relation
	comparison *comparison
	// inputs are the columns that must be bound: the + arguments and the fixed constants, whose values are in fixed.
	inputs []int
	fixed  []tuple.Value
}

// comparison is a test of two values that needs no relation.
type comparison struct {
	sign string
	// holds says whether the test passes when the first value is less, equal or greater.
	holds   [3]bool
	ordered bool
}

// comparisons are printed as the language spells them, so that a learned threshold needs no definition.
var comparisons = []comparison{
	{">=", [3]bool{false, true, true}, true}, {"=<", [3]bool{true, true, false}, true},
	{">", [3]bool{false, false, true}, true}, {"<", [3]bool{true, false, false}, true},
	{"=", [3]bool{false, true, false}, false}, {`\=`, [3]bool{true, false, true}, false},
}

func (c *comparison) test(b *background, x, y tuple.Value) bool {
	if !c.ordered {
		return c.holds[1] == (x == y)
	}
	m, n := b.number(x), b.number(y)
	if m.Kind == arith.Undefined || n.Kind == arith.Undefined {
		// As in a query, two texts are compared in their order, and a text and a number not at all.
		return m.Kind == n.Kind && c.holds[1+eval.CompareTexts(b.term(x), b.term(y))]
	}
	return c.holds[1+arith.Compare(m, n)]
}

// id tells the predicates of modes apart.
func (m *mode) id() int {
	if m.relation != nil {
		return m.relation.id
	}
	return int(m.comparison.sign[0])*2 + len(m.comparison.sign)%2
}

// firstRelationID lies above the id of every comparison.
const firstRelationID = 256

func (l *Learner) readModes() error {
	relations := map[graph.Key]*relation{}
	for _, declared := range l.problem.Bias.BodyFor(l.head.Key()) {
		m := &mode{Mode: declared, fixed: make([]tuple.Value, len(declared.Args))}
		for column, arg := range m.Args {
			if arg.Role == aleph.Fixed {
				m.fixed[column] = l.background.run.Value(arg.Value)
			}
			if arg.Role == aleph.Input || arg.Role == aleph.Fixed {
				m.inputs = append(m.inputs, column)
			}
		}
		key := m.Key()
		defined := l.background.program.Defines(key.Name, key.Arity)
		if m.Sign == "" && !defined {
			m.Sign = m.UsualSign()
		}
		if m.Sign != "" {
			if err := m.compareBy(m.Sign); err != nil {
				return err
			}
			l.modes = append(l.modes, m)
			continue
		}
		if !defined && key != l.head.Key() {
			l.problem.Warn(fmt.Sprintf("%s: the background does not define %s, so its mode is not used", m.Position, key))
			continue
		}
		if relations[key] == nil {
			r, err := l.readRelation(key)
			if err != nil {
				return err
			}
			r.id, relations[key] = firstRelationID+len(relations), r
		}
		if m.relation = relations[key]; m.relation.needsInputs && !l.background.program.Accepts(key.Name, key.Arity, maskOf(m.inputs)) {
			return diag.At(m.File, m.Line, "%s needs more bound arguments than this mode gives it", key).
				WithHint("mark them with +; for a threshold, use gteq(+type, #type) or lteq(+type, #type)")
		}
		l.modes = append(l.modes, m)
	}
	return nil
}

func (m *mode) compareBy(sign string) error {
	for i := range comparisons {
		if comparisons[i].sign == sign {
			m.comparison = &comparisons[i]
		}
	}
	// A # starts as the example's own value. So the test must allow equality, or it would fail for that very example.
	if len(m.inputs) == 2 || len(m.inputs) == 1 && m.comparison.holds[1] && m.Args[1-m.inputs[0]].Role == aleph.Constant {
		return nil
	}
	return diag.At(m.File, m.Line, "a comparison needs two + arguments, or one + and one #").
		WithHint("with a #, the comparison is gteq, lteq, >=, =< or =")
}

func (l *Learner) readRelation(key graph.Key) (*relation, error) {
	b := l.background
	r := &relation{key: key, needsInputs: key != l.head.Key() && !b.program.Accepts(key.Name, key.Arity, 0)}
	switch {
	case key == l.head.Key():
		l.target = r
		r.setRows(nil)
	case !r.needsInputs && !l.isBuiltinRule(key):
		cells, err := b.run.Relation(key.Name, key.Arity)
		if err != nil {
			return nil, err
		}
		r.setRows(cells)
	default:
		r.engine, r.answers = b, map[string][]tuple.Value{}
	}
	return r, nil
}

// isBuiltinRule reports whether a predicate is derived from the built-in knowledge. The whole of one, such as is_a,
// has millions of rows, of which the examples reach few.
func (l *Learner) isBuiltinRule(key graph.Key) bool {
	return l.problem.Background.Store != nil && slices.ContainsFunc(l.background.catalogue, func(p query.Predicate) bool {
		return p.Builtin && p.Kind == "rule" && p.Key() == key
	})
}
