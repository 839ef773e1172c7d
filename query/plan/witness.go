package plan

import (
	"slices"

	"procreason/query/logic"
)

type witness struct {
	rule    *logic.Rule
	given   logic.Mask
	assumed bool
}

// Witness plans the search for a rule's bindings that derive a head with the given columns. It follows the body as
// written, as far as that is not wasteful, so that a reader can follow it too.
func (pl *Planner) Witness(r *logic.Rule, given logic.Mask) *Rule {
	key, known := witness{rule: r, given: given}, pl.plans(r.Asked()).witnesses
	if known[key] != nil {
		return known[key]
	}
	searched, bound := stepwise(r), r.Given(0)
	planned := &Rule{Rule: searched, Entry: match(logic.Pick(given, r.Head), 0, bound)}
	best, _ := pl.order(searched, bound, nil)
	if written := pl.asWritten(searched, bound); written.total() < 5*best.total()+200 {
		best = written
	}
	pl.arrange(planned, best.literals, bound, nil)
	planned.shareTables(bound)
	planned.Rule = r
	for step, i := range best.literals {
		planned.Steps[step].Literal = &r.Body[i]
	}
	known[key] = planned
	return planned
}

func (pl *Planner) asWritten(r *logic.Rule, bound logic.Bound) (o ordering) {
	o.start(bound)
	for range r.Body {
		next := -1
		for i := range slices.Backward(r.Body) {
			if !o.done.has(i) && r.Ready(&r.Body[i], o.bound) {
				next = i
			}
		}
		o.become(pl.extend(r, &o, next, nil), r)
	}
	return o
}

// Assuming is Witness for a head with all its columns given, deep in a long proof. Each recursive call may walk the
// whole graph, so it leaves those out where it can, and the caller must prove them. A call that has to stay gets as many
// bound arguments as possible.
func (pl *Planner) Assuming(p *logic.Predicate, r *logic.Rule) *Rule {
	key, known := witness{rule: r, assumed: true}, pl.plans(r.Asked()).witnesses
	if known[key] != nil {
		return known[key]
	}
	r = stepwise(r)
	rest, assumed := rewritten(r, r.Head), []int(nil)
	for _, l := range r.Body {
		if p.Recursive(&l) {
			assumed = append(assumed, l.Args...)
		} else {
			rest.Body = append(rest.Body, l)
		}
	}
	bound := r.Given(0)
	planned := &Rule{Rule: rest, Entry: match(r.Head, 0, bound)}
	o, ok := pl.order(rest, bound, nil)
	if !ok || p.Endless || slices.ContainsFunc(assumed, func(slot int) bool { return !o.bound[slot] }) {
		planned.Rule = r
		o, _ = pl.order(r, bound, p.Component)
	}
	pl.arrange(planned, o.literals, bound, nil)
	planned.shareTables(bound)
	known[key] = planned
	return planned
}

// shareTables answers a recursive test from the tables that an earlier call with fewer arguments has filled.
// Tables of its own would hold a copy of those for each value that is tested. Bound holds all the rule's slots.
func (r *Rule) shareTables(bound logic.Bound) {
	for i := range r.Steps {
		s := &r.Steps[i]
		if s.Kind != logic.Call || s.Procedure.Method != Extend || s.Given != logic.All(len(s.Args)) || s.Predicate.Endless {
			continue
		}
		for _, earlier := range r.Steps[:i] {
			if earlier.Predicate == s.Predicate && earlier.Given != s.Given {
				s.Procedure = indexed(earlier.Procedure, s.Given, selectivity)
				s.Pattern = match(s.Args, s.Procedure.Exact(), bound)
			}
		}
	}
}

// stepwise narrows p(X, Z) :- p(X, Y), p(Y, Z) to the bindings where p(X, Y) is a single edge. Those derive all that
// the rule does, and spare a search through every way to cut a path in two. It returns any other rule as it is.
func stepwise(r *logic.Rule) *logic.Rule {
	if len(r.Body) != 2 {
		return r
	}
	p := r.Body[0].Predicate
	if p == nil || p != r.Body[1].Predicate || p.Component == nil || len(p.Component.Members) > 1 {
		return r
	}
	exits, recursive := p.SplitRules()
	edges := closed(p, exits, recursive)
	if edges == nil || recursive[0] != r {
		return r
	}
	narrowed := rewritten(r, r.Head, r.Body)
	first := slices.IndexFunc(r.Body, func(l logic.Literal) bool { return l.Args[0] == r.Head[0] })
	narrowed.Body[first].Predicate = edges
	return narrowed
}
