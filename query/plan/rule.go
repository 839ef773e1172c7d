package plan

import (
	"slices"

	"procreason/query/logic"
)

// rule plans a body that starts from a row of values for some slots. It returns nil if those are too few.
func (pl *Planner) rule(r *logic.Rule, entry []int, tables []*logic.Predicate) *Rule {
	bound := r.Given(0)
	planned := &Rule{Rule: r, Entry: match(entry, 0, bound)}
	o, ok := pl.order(r, bound, nil)
	if !ok || slices.ContainsFunc(r.Outputs(), func(slot int) bool { return !o.bound[slot] }) {
		return nil
	}
	pl.arrange(planned, o.literals, bound, tables)
	if len(r.Aggregates) == 0 && pl.uses(Pruning) {
		planned.prune()
	}
	planned.Rows = 1
	for i := range planned.Steps {
		s := &planned.Steps[i]
		if (s.Once || s.Decides) && s.each.Rows > 1 {
			s.each.Rows, s.each.Cost = 1, s.each.Cost-s.each.Rows+1
		}
		planned.Estimate = planned.then(s.each)
		s.Rows = planned.Rows
	}
	planned.Cost += planned.Rows
	return planned
}

// arrange makes a step of each literal in turn.
func (pl *Planner) arrange(r *Rule, literals []int, bound logic.Bound, tables []*logic.Predicate) {
	r.Steps = make([]Step, 0, len(literals))
	for _, i := range literals {
		l := &r.Body[i]
		s := Step{Literal: l, Given: bound.Mask(l.Args), Table: slices.Index(tables, l.Predicate)}
		exact := s.Given
		if l.Predicate != nil && s.Table < 0 {
			s.Procedure = pl.Procedure(l.Predicate, s.Given)
			exact = s.Procedure.Exact()
		}
		if s.each = pl.estimate(l, s.Given, nil); l.Predicate != nil {
			s.Pattern = match(l.Args, exact, slices.Clone(bound))
		}
		bound.Add(l)
		r.Steps = append(r.Steps, s)
	}
}

// prune finds the steps at which one solution is enough, and whether the rule can derive a row twice.
func (r *Rule) prune() {
	inHead, used := make([]bool, len(r.Slots)), make([]bool, len(r.Slots))
	for _, slot := range r.Head {
		inHead[slot], used[slot] = true, true
	}
	r.Distinct = true
	decides := true
	for i := len(r.Steps) - 1; i >= 0; i-- {
		s := &r.Steps[i]
		s.Once = true
		shown := true
		for position, slot := range s.Args {
			if s.Kind != logic.Negate && !s.Given.Has(position) && (s.Kind != logic.Assign || position == 0) {
				s.Once, decides, shown = s.Once && !used[slot], decides && !inHead[slot], shown && inHead[slot]
			}
		}
		s.Decides = decides
		if s.Kind == logic.Call && !s.Once && !decides && !shown {
			r.Distinct = false
		}
		for _, slot := range s.Args {
			used[slot] = true
		}
	}
}
