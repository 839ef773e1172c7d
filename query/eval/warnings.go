package eval

import (
	"procreason/graph"
	"procreason/query/diag"
	"procreason/query/logic"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// culprit is what a warning is about. Each gets only one in a run.
type culprit struct {
	goal      *logic.Literal
	primitive *logic.Predicate
}

// undefined fails a goal whose arithmetic has no result. An error would depend on the order of the body, since another
// goal might have ruled these values out first; so it is a warning, given once for each goal.
func (f *compiledRule) undefined(l *logic.Literal, term *syntax.Term) bool {
	if !f.m.warned[culprit{goal: l}] {
		f.warn(l, term.Span, term.Format(f.m.Speller(f.Rule.Rule, f.slots, nil))+" has no value, so that case gives no row")
	}
	return false
}

func (f *compiledRule) warn(l *logic.Literal, at syntax.Span, message string) {
	m := f.m
	put(&m.warned, culprit{goal: l}, true)
	m.Warnings = append(m.Warnings, f.Source.Errorf(at, "%s", message).
		WithHint("arithmetic needs numbers, a divisor other than 0, and a result that fits in 64 bits"))
}

func (m *Machine) warnOfArgument(p *logic.Predicate, column int, value graph.Term) {
	if about := (culprit{primitive: p}); !m.warned[about] {
		put(&m.warned, about, true)
		m.Warnings = append(m.Warnings, diag.At("", 0, "%s needs a whole number for %s, not %s, so that case gives no row",
			p.Key, p.Primitive.Args[column][1:], syntax.Spell(value)))
	}
}

// Speller returns a function that spells a rule's variable for a message or a proof: as its value if it is bound, and
// otherwise by its name. If bound is nil, every variable counts as bound, except those that occur only inside a
// negation.
func (m *Machine) Speller(r *logic.Rule, slots []tuple.Value, bound logic.Bound) func(*syntax.Term) string {
	return func(v *syntax.Term) string {
		slot := r.SlotOf(v)
		if slot == logic.NoSlot || r.Slots[slot].Local || bound != nil && !bound[slot] {
			return v.Name
		}
		return syntax.Spell(m.Term(slots[slot]))
	}
}
