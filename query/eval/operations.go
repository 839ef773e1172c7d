package eval

import (
	"procreason/query/arith"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// operation compiles a step that tests or computes.
func (f *frame) operation(s *plan.Step, next func() bool) func() bool {
	switch s.Kind {
	case logic.Assign:
		return f.assign(s, next)
	case logic.Compare:
		return f.compare(s, next)
	}
	a, b := &f.slots[s.Args[0]], &f.slots[s.Args[1]]
	switch {
	case s.Kind == logic.Differ:
		return func() bool { return *a != *b && next() }
	case s.Kind == logic.Order:
		return func() bool { return s.Holds[1+f.m.Compare(*a, *b)] && next() }
	case s.Given == logic.All(2):
		return func() bool { return *a == *b && next() }
	case s.Given.Has(0):
		a, b = b, a
	}
	return func() bool {
		*a = *b
		return next()
	}
}

func (f *frame) expression(e *logic.Expression) func() arith.Number {
	if e.Function == nil {
		symbols, slot := f.m.Symbols, &f.slots[e.Slot]
		return func() arith.Number { return symbols.Number(*slot) }
	}
	function, left, right := e.Function, f.expression(e.Left), func() arith.Number { return arith.Int(0) }
	if e.Right != nil {
		right = f.expression(e.Right)
	}
	return func() arith.Number {
		if a, b := left(), right(); a.Kind != arith.Undefined && b.Kind != arith.Undefined {
			return function(a, b)
		}
		return arith.Number{}
	}
}

func (f *frame) assign(s *plan.Step, next func() bool) func() bool {
	target, tests, evaluate := &f.slots[s.Args[0]], s.Given.Has(0), f.expression(s.Right)
	return func() bool {
		n := evaluate()
		if n.Kind == arith.Undefined {
			return f.undefined(s.Literal, &s.Term.Args[1])
		}
		v := f.m.numberValue(n)
		if tests && *target != v {
			return false
		}
		*target = v
		return next()
	}
}

func (f *frame) compare(s *plan.Step, next func() bool) func() bool {
	left, right := f.expression(s.Left), f.expression(s.Right)
	plain := s.Left.Function == nil && s.Right.Function == nil
	return func() bool {
		a, b := left(), right()
		switch {
		case a.Kind != arith.Undefined && b.Kind != arith.Undefined:
			return s.Holds[1+arith.Compare(a, b)] && next()
		case a.Kind == b.Kind && plain:
			return s.Holds[1+f.m.Compare(f.slots[s.Left.Slot], f.slots[s.Right.Slot])] && next()
		}
		return f.undefined(s.Literal, s.Term)
	}
}

// undefined fails a goal whose arithmetic has no result. An error would depend on the order of the body, since another
// goal might have ruled these values out first; so it is a warning, given once for each goal.
func (f *frame) undefined(l *logic.Literal, term *syntax.Term) bool {
	if !f.m.warned[l] {
		f.warn(l, term.Span, term.Format(f.m.Speller(f.Rule.Rule, f.slots, nil))+" has no value, so that case gives no row")
	}
	return false
}

func (f *frame) warn(l *logic.Literal, at syntax.Span, message string) {
	m := f.m
	put(&m.warned, l, true)
	m.Warnings = append(m.Warnings, f.Source.Errorf(at, "%s", message).
		WithHint("arithmetic needs numbers, a divisor other than 0, and a result that fits in 64 bits"))
}

// Speller returns a function that spells a rule's variables by their values, or by name where they are not bound.
// A nil bound stands for all that are not local to a negation.
func (m *Machine) Speller(r *logic.Rule, slots []tuple.Value, bound logic.Bound) func(*syntax.Term) string {
	return func(v *syntax.Term) string {
		slot := r.SlotOf(v)
		if slot == logic.NoSlot || r.Slots[slot].Local || bound != nil && !bound[slot] {
			return v.Name
		}
		return syntax.Spell(m.Term(slots[slot]))
	}
}
