package logic

import "slices"

// Bound says which of a rule's slots, that is, its variables and constants, have a value at some point in its body.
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
	case p.Kind != Derived || p.acceptsAny:
		return true
	}
	mask &^= p.Results
	if mask != 0 && p.Accepts(0) {
		return true
	}
	if known, ok := p.accepts[mask]; ok {
		return known
	}
	if len(p.accepts) >= maxModes {
		for fewer, accepted := range p.accepts {
			if accepted && fewer&^mask == 0 {
				return true
			}
		}
		return false
	}
	if p.accepts == nil {
		p.accepts = map[Mask]bool{}
	}
	p.accepts[mask] = true // a recursive call may assume it
	accepted := !slices.ContainsFunc(p.Rules, func(r *Rule) bool { return !r.Safe(mask) })
	if !accepted && p.Component != nil {
		p.Component.forgetAssumptions()
	}
	p.accepts[mask] = accepted
	p.acceptsAny = accepted && mask == 0 && p.linked && p.Component == nil
	return accepted
}

// maxModes bounds the sets of columns that are checked for one predicate. A wide one has too many to try them all.
const maxModes = 1024

// Needed returns those of some columns that a call cannot do without, beside the given ones.
func (p *Predicate) Needed(given, columns Mask) Mask {
	for _, c := range slices.Backward(columns.Columns()) {
		if p.Accepts(given | columns&^(1<<c)) {
			columns &^= 1 << c
		}
	}
	return columns
}

// forgetAssumptions drops what Accepts has remembered. While it checks a recursive predicate it assumes that the
// recursive calls are accepted, and answers that rested on a wrong assumption must be worked out again.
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
