package eval

import (
	"procreason/query/arith"
	"procreason/query/logic"
	"procreason/query/plan"
)

// operation compiles a step that tests or computes.
func (f *compiledRule) operation(s *plan.Step, next func() bool) func() bool {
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

func (f *compiledRule) expression(e *logic.Expression) func() arith.Number {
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

func (f *compiledRule) assign(s *plan.Step, next func() bool) func() bool {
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

func (f *compiledRule) compare(s *plan.Step, next func() bool) func() bool {
	left, right := f.expression(s.Left), f.expression(s.Right)
	plain := s.Left.Function == nil && s.Right.Function == nil
	return func() bool {
		a, b := left(), right()
		switch {
		case a.Rounded && b.Rounded && plain:
			return s.Holds[1+f.m.Term(f.slots[s.Left.Slot]).Exact().Cmp(f.m.Term(f.slots[s.Right.Slot]).Exact())] && next()
		case a.Kind != arith.Undefined && b.Kind != arith.Undefined:
			return s.Holds[1+arith.Compare(a, b)] && next()
		case a.Kind == b.Kind && plain && !f.m.IsNaN(f.slots[s.Left.Slot]) && !f.m.IsNaN(f.slots[s.Right.Slot]):
			return s.Holds[1+f.m.Compare(f.slots[s.Left.Slot], f.slots[s.Right.Slot])] && next()
		}
		return f.undefined(s.Literal, s.Term)
	}
}
