package logic

import (
	"fmt"
	"slices"
	"strings"

	"procreason/query/syntax"
)

// Unsafe explains why the predicate does not accept a mask.
func (p *Predicate) Unsafe(mask Mask) error {
	return p.unsafe(mask, nil)
}

func (p *Predicate) unsafe(mask Mask, callers []*Predicate) error {
	mask &^= p.Results
	for _, r := range p.Rules {
		switch {
		case r.Safe(mask):
		case r.Source == nil:
			return r.Body[0].Predicate.unsafe(mask, callers)
		default:
			return r.unsafe(mask, append(callers, p))
		}
	}
	return fmt.Errorf("%s needs more of its arguments bound", p.Key)
}

func (r *Rule) unsafe(mask Mask, callers []*Predicate) error {
	bound, stuck := r.saturate(mask)
	if len(stuck) == 0 {
		return r.unbound(r.missing(r.Outputs(), bound), nil)
	}
	// A call that cannot run is likelier to be the cause than the tests that wait for it.
	l := stuck[max(0, slices.IndexFunc(stuck, func(l *Literal) bool { return l.Kind == Call }))]
	args := l.Args
	if l.Kind == Assign {
		args = args[1:]
	}
	if l.Kind != Call && r.missing(args, bound) != NoSlot {
		return r.unbound(r.missing(args, bound), l.Term)
	}
	callee, given := l.Predicate, bound.Mask(l.Args)
	usersRule := func(r *Rule) bool { return r.Source != nil && !r.Builtin }
	if (callee.Hidden || slices.ContainsFunc(callee.Rules, usersRule)) && !slices.Contains(callers, callee) {
		return callee.unsafe(given, callers)
	}
	var names []string
	for _, slot := range Pick(callee.Needed(given, All(callee.Arity)&^given), l.Args) {
		names = append(names, r.Slots[slot].Name)
	}
	return r.Source.Errorf(l.Term.Span, "unsafe call: %s needs a value for %s", callee.Key, strings.Join(names, " and ")).
		WithHint("give a constant there, or bind it with another goal")
}

// unbound reports a variable that nothing binds, at its place within a goal if there is one.
func (r *Rule) unbound(slot int, within *syntax.Term) error {
	at := r.Slots[slot].First
	if within != nil {
		for v := range within.Variables() {
			if variableName(v) == variableName(at) {
				at = v
				break
			}
		}
	}
	what := "rule"
	if r.Asked() {
		what = "goal"
	}
	return r.Source.Errorf(at.Span, "unsafe %s: nothing gives %s a value", what, at.Name).
		WithHint(`bind it with a goal that is not a test and not under \+, in every alternative`)
}
