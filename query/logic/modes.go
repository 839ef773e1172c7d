package logic

import (
	"fmt"
	"slices"
	"strings"

	"procreason/query/syntax"
)

// Bound says, by slot, which have a value at some point in a body.
type Bound []bool

// Given returns what is bound when a rule starts: its constants, and the head's columns that the caller supplies.
func (r *Rule) Given(mask Mask) Bound {
	bound := make(Bound, len(r.Slots))
	for i, slot := range r.Slots {
		bound[i] = slot.Name == ""
	}
	for c, slot := range r.Head {
		if mask.Has(c) && slot != NoSlot {
			bound[slot] = true
		}
	}
	return bound
}

// Mask returns the positions of the slots that are bound.
func (b Bound) Mask(slots []int) Mask {
	var mask Mask
	for i, slot := range slots {
		if b[slot] {
			mask |= 1 << i
		}
	}
	return mask
}

// Add marks what a literal binds.
func (b Bound) Add(l *Literal) {
	if l.Kind != Negate {
		for _, slot := range l.Args {
			b[slot] = true
		}
	}
}

// missing returns the first of the slots that should have a value and has none, or NoSlot.
func (r *Rule) missing(slots []int, bound Bound) int {
	for _, slot := range slots {
		if slot != NoSlot && !bound[slot] && !r.Slots[slot].Local {
			return slot
		}
	}
	return NoSlot
}

// Ready reports whether a literal can run.
func (r *Rule) Ready(l *Literal, bound Bound) bool {
	switch l.Kind {
	case Call:
		return l.Predicate.Accepts(bound.Mask(l.Args))
	case Negate:
		return r.missing(l.Args, bound) == NoSlot && l.Predicate.Accepts(bound.Mask(l.Args))
	case Unify:
		return bound[l.Args[0]] || bound[l.Args[1]]
	case Assign:
		return r.missing(l.Args[1:], bound) == NoSlot
	}
	return r.missing(l.Args, bound) == NoSlot
}

// Accepts reports whether the predicate can be called with just these columns bound.
func (p *Predicate) Accepts(mask Mask) bool {
	switch {
	case p.Kind == Computed:
		return p.Primitive.Inputs()&^mask == 0
	case p.Kind != Derived:
		return true
	}
	mask &^= p.Results
	if known, ok := p.accepts[mask]; ok {
		return known
	}
	if p.accepts == nil {
		p.accepts = map[Mask]bool{}
	}
	p.accepts[mask] = true // a recursive call may assume it
	if slices.ContainsFunc(p.Rules, func(r *Rule) bool { return !r.Safe(mask) }) {
		if p.Component != nil {
			p.Component.forgetAssumptions()
		}
		p.accepts[mask] = false
	}
	return p.accepts[mask]
}

// forgetAssumptions drops the answers that may have rested on one that has proved wrong.
func (c *Component) forgetAssumptions() {
	for _, member := range c.Members {
		for mask, accepted := range member.accepts {
			if accepted {
				delete(member.accepts, mask)
			}
		}
	}
}

// Safe reports whether, with these columns given, the body can run in some order and binds the whole head.
func (r *Rule) Safe(mask Mask) bool {
	bound, stuck := r.saturate(mask)
	return len(stuck) == 0 && r.missing(r.Outputs(), bound) == NoSlot
}

// Outputs returns the slots that the head and its aggregates read.
func (r *Rule) Outputs() []int {
	slots := Pick(r.Grouping(), r.Head)
	for _, a := range r.Aggregates {
		slots = append(slots, a.Value, a.Item)
	}
	return slots
}

// saturate runs every literal that can run, and returns the others.
func (r *Rule) saturate(mask Mask) (Bound, []*Literal) {
	bound := r.Given(mask)
	waiting := make([]*Literal, len(r.Body))
	for i := range r.Body {
		waiting[i] = &r.Body[i]
	}
	for before := -1; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(l *Literal) bool {
			ready := r.Ready(l, bound)
			if ready {
				bound.Add(l)
			}
			return ready
		})
	}
	return bound, waiting
}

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
	needed := All(callee.Arity) &^ given
	for _, c := range slices.Backward(needed.Columns()) {
		if callee.Accepts(given | needed&^(1<<c)) {
			needed &^= 1 << c
		}
	}
	var names []string
	for _, slot := range Pick(needed, l.Args) {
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
	return r.Source.Errorf(at.Span, "unsafe rule: nothing gives %s a value", at.Name).
		WithHint(`bind it with a goal that is not a test and not under \+, in every alternative`)
}
