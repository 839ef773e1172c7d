package logic

import (
	"math"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/syntax"
)

var comparisons = map[string][3]bool{
	"<": {true, false, false}, "=<": {true, true, false}, "=:=": {false, true, false},
	">": {false, false, true}, ">=": {false, true, true}, `=\=`: {true, false, true},
}

// isControl reports whether a goal is part of the language and not a call.
func isControl(goal *syntax.Term) bool {
	if goal.IsAtom() {
		return goal.Name == "true" || goal.Name == "fail" || goal.Name == "false"
	}
	_, ok := binaryKind(goal)
	return ok
}

func binaryKind(goal *syntax.Term) (LiteralKind, bool) {
	if len(goal.Args) != 2 || goal.Kind != syntax.Compound {
		return Call, false
	}
	switch goal.Name {
	case "=", "==":
		return Unify, true
	case `\=`, `\==`:
		return Differ, true
	case "is":
		return Assign, true
	case "@<", "@=<", "@>", "@>=":
		return Order, true
	}
	_, ok := comparisons[goal.Name]
	return Compare, ok
}

func (t *translator) goal(goal *syntax.Term) (err error) {
	l := Literal{Term: goal}
	kind, binary := binaryKind(goal)
	switch {
	case binary:
		l.Kind = kind
		err = t.operation(&l)
	case isControl(goal):
		slot := t.constant(graph.Int(0))
		if l.Kind, l.Args = Differ, []int{slot, slot}; goal.Name == "true" {
			l.Kind = Unify
		}
	default:
		var called *syntax.Term
		if l.Predicate, called, err = t.scope.callee(t.Source, goal); err == nil {
			l.Args, err = t.arguments(called.Args)
		}
	}
	t.Body = append(t.Body, l)
	return err
}

func (t *translator) operation(l *Literal) (err error) {
	left, right := &l.Term.Args[0], &l.Term.Args[1]
	switch l.Kind {
	case Assign:
		if l.Args, err = t.arguments(l.Term.Args[:1]); err == nil {
			l.Right, err = t.expression(right, l, false)
		}
	case Compare:
		l.Holds = comparisons[l.Term.Name]
		if l.Left, err = t.expression(left, l, true); err == nil {
			l.Right, err = t.expression(right, l, true)
		}
	default:
		l.Holds = comparisons[l.Term.Name[1:]]
		l.Args, err = t.arguments(l.Term.Args)
	}
	return err
}

// expression translates arithmetic, and adds the slots that it reads to a literal.
func (t *translator) expression(term *syntax.Term, l *Literal, mayBeText bool) (e *Expression, err error) {
	e = &Expression{}
	value, _ := term.Ground()
	switch {
	case term.Kind == syntax.Variable:
		e.Slot = t.variable(term)
	case value == graph.Atom("pi"):
		e.Slot = t.constant(graph.Float(math.Pi))
	case term.Kind == syntax.Constant && (mayBeText || arith.Of(value).Kind != arith.Undefined):
		e.Slot = t.constant(value)
	case term.Kind != syntax.Compound:
		return nil, t.Source.Errorf(term.Span, "%s is not a number", term).WithHint("a variable starts with a capital; use = for other values")
	default:
		if e.Function = arith.Lookup(term.Name, len(term.Args)); e.Function == nil {
			return nil, t.Source.Errorf(term.Span, "unknown function %s", term.Key()).WithHint("the functions are %s", arith.Names)
		}
		if e.Left, err = t.expression(&term.Args[0], l, false); err == nil && len(term.Args) == 2 {
			e.Right, err = t.expression(&term.Args[1], l, false)
		}
		return e, err
	}
	l.Args = append(l.Args, e.Slot)
	return e, nil
}
