package plan

import (
	"cmp"
	"slices"

	"procreason/query/logic"
)

// ordering is the start of an order for a body.
type ordering struct {
	literals []int
	bound    logic.Bound
	done     string // a byte for each literal; orderings with the same can be compared
	Estimate
}

// within holds the predicates whose procedures are being planned, and which can only be guessed at.
type within = *logic.Component

// beamWidth is the number of orderings kept at each length. It makes the search exact up to five calls.
const beamWidth = 12

// order returns the cheapest order that it finds for a body, or false if the body cannot run from these bindings.
func (pl *Planner) order(r *logic.Rule, bound logic.Bound, open within) (ordering, bool) {
	beam := []ordering{{bound: bound, done: string(make([]byte, len(r.Body))), Estimate: Estimate{Rows: 1}}}
	for range r.Body {
		var longer []ordering
		for _, o := range beam {
			for _, next := range pl.choices(r, o) {
				longer = append(longer, pl.extend(r, o, next, open))
			}
		}
		if len(longer) == 0 {
			return ordering{}, false
		}
		slices.SortStableFunc(longer, func(a, b ordering) int { return cmp.Compare(a.total(), b.total()) })
		beam = beam[:0]
		for _, o := range longer {
			same := func(kept ordering) bool { return kept.done == o.done }
			if len(beam) < max(1, min(beamWidth, 100/len(r.Body))) && !slices.ContainsFunc(beam, same) {
				beam = append(beam, o)
			}
		}
	}
	return beam[0], true
}

func (o ordering) total() float64 { return o.Cost + o.Setup + o.Rows }

// choices returns the literals that may come next. Tests go first, so that they guard the arithmetic that follows.
// A sum that only the head needs goes last, and any other as soon as it can.
func (pl *Planner) choices(r *logic.Rule, o ordering) []int {
	for i := range r.Body {
		if l := &r.Body[i]; o.done[i] == 0 && testsKind(l) && r.Ready(l, o.bound) {
			return []int{i}
		}
	}
	var calls, sums, last []int
	for i := range r.Body {
		switch l := &r.Body[i]; {
		case o.done[i] != 0 || !r.Ready(l, o.bound):
		case l.Predicate == nil && l.Kind != logic.Assign:
			return []int{i}
		case l.Kind != logic.Assign:
			calls = append(calls, i)
		case o.bound[l.Args[0]] || usedElsewhere(r, i):
			sums = append(sums, i)
		default:
			last = append(last, i)
		}
	}
	if len(sums) > 0 {
		calls = slices.DeleteFunc(calls, func(i int) bool {
			l := &r.Body[i]
			return l.Kind == logic.Call && o.bound.Mask(l.Args) != logic.All(len(l.Args))
		})
	}
	if len(calls) > 0 && pl.uses(JoinOrder) {
		return calls
	}
	ready := slices.Concat(calls, sums, last)
	return ready[:min(1, len(ready))]
}

// testsKind reports whether a literal asks if a value is a number, which guards comparisons too.
func testsKind(l *logic.Literal) bool {
	p := l.Predicate
	return p != nil && p.Kind == logic.Computed && (p.Name == "number" || p.Name == "integer" || p.Name == "float")
}

// usedElsewhere reports whether another literal mentions the target of an assignment.
func usedElsewhere(r *logic.Rule, assignment int) bool {
	for i := range r.Body {
		if i != assignment && slices.Contains(r.Body[i].Args, r.Body[assignment].Args[0]) {
			return true
		}
	}
	return false
}

func (pl *Planner) extend(r *logic.Rule, o ordering, next int, open within) ordering {
	l := &r.Body[next]
	e := pl.estimate(l, o.bound.Mask(l.Args), open)
	longer := ordering{
		literals: append(slices.Clip(o.literals), next),
		bound:    slices.Clone(o.bound),
		done:     o.done[:next] + "x" + o.done[next+1:],
	}
	longer.bound.Add(l)
	longer.Estimate = o.then(e)
	return longer
}

// then returns the estimate for some steps and one more.
func (e Estimate) then(step Estimate) Estimate {
	calls := max(e.Rows, 0.2) // even where no rows are expected, what follows must be fit for the few that come
	return Estimate{Rows: min(calls*step.Rows, 1e30), Cost: min(e.Cost+calls*step.Cost, 1e40), Setup: min(e.Setup+step.Setup, 1e40)}
}

// estimate predicts one run of a literal.
func (pl *Planner) estimate(l *logic.Literal, given logic.Mask, open within) Estimate {
	tests := given == logic.All(len(l.Args))
	var e Estimate
	switch p := l.Predicate; {
	case p == nil && tests && l.Kind != logic.Differ:
		return Estimate{Rows: selectivity, Cost: 0.5}
	case p == nil:
		return Estimate{Rows: 1, Cost: 0.5}
	case p.Kind == logic.Temporary && tests:
		return Estimate{Rows: selectivity, Cost: lookupCost}
	case p.Kind == logic.Temporary || open != nil && p.Component == open:
		if e = (Estimate{Rows: 3, Cost: 10}); given == 0 {
			e = Estimate{Rows: 1e7, Cost: 1e7}
		}
	default:
		proc := pl.Procedure(p, given)
		if e = proc.Estimate; proc.Key == 0 {
			e.Setup, e.Cost = e.Setup+e.Cost, 1
		}
		e.Cost += e.Rows
	}
	if l.Kind == logic.Negate {
		e.Rows = 0.7
	}
	return e
}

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
	for _, i := range literals {
		l := &r.Body[i]
		s := Step{Literal: l, Given: bound.Mask(l.Args), Table: slices.Index(tables, l.Predicate)}
		exact := s.Given
		if l.Predicate != nil && s.Table < 0 {
			s.Procedure = pl.Procedure(l.Predicate, s.Given)
			exact = s.Procedure.exact()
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
