package plan

import (
	"slices"

	"procreason/query/logic"
)

// magicSets rewrites a component so that bottom-up evaluation derives only what a call needs. Each call within the
// component gets a table of the keys that are wanted, and a table of answers (Beeri and Ramakrishnan's
// supplementary magic sets). Calls to lower components stay calls, so negation and aggregates stay stratified.
type magicSets struct {
	*fixpoint
	tables  map[call]demand
	pending []call
}

type demand struct{ wanted, answers *logic.Predicate }

func (pl *Planner) magic(p *logic.Predicate, given logic.Mask) *Procedure {
	m := &magicSets{fixpoint: pl.fixpoint(p, given, Extend, "magic sets"), tables: map[call]demand{}}
	root := m.demand(call{p, given})
	start := logic.Bridge(root.wanted)
	m.addSeed(root.wanted, rewritten(start, start.Head), start.Head)
	for ; len(m.pending) > 0; m.pending = m.pending[1:] {
		for _, r := range m.pending[0].predicate.Rules {
			m.rewrite(m.pending[0], r)
		}
	}
	m.Rows, m.Cost = 2*DepthGuess, 50*DepthGuess
	if given == logic.All(p.Arity) {
		m.Rows = 0.5
	}
	return m.Procedure
}

func (m *magicSets) demand(c call) demand {
	d, ok := m.tables[c]
	if !ok {
		if d.answers = m.Tables[0]; len(m.tables) > 0 {
			d.answers = m.table(c.predicate.Name, c.predicate.Arity)
		}
		d.wanted = m.table("wanted_"+c.predicate.Name, c.given.Len())
		m.tables[c], m.pending = d, append(m.pending, c)
	}
	return d
}

func (m *magicSets) rewrite(c call, r *logic.Rule) {
	bound := r.Given(c.given)
	o, _ := m.order(r, bound, c.predicate.Component)
	// finite marks the variables whose values come from facts. Only those are passed to a recursive call, since computed
	// values could lead to ever new calls.
	finite := slices.Clone(bound)
	body := reads(m.tables[c].wanted, logic.Pick(c.given, r.Head))
	for n, i := range o.literals {
		l := r.Body[i]
		if c.predicate.Recursive(&l) {
			if len(body) > 1 {
				live := liveSlots(r, bound, o.literals[n:])
				partial := m.table("partial_"+c.predicate.Name, len(live))
				m.addLoops(partial, rewritten(r, live, body))
				body = reads(partial, live)
			}
			given := finite.Mask(l.Args)
			if !l.Predicate.Accepts(given) {
				given = bound.Mask(l.Args)
			}
			if len(m.tables) > plannedModes*len(c.predicate.Component.Members) {
				given = l.Predicate.Needed(0, given)
			}
			callee := m.demand(call{l.Predicate, given})
			m.addLoops(callee.wanted, rewritten(r, logic.Pick(given, l.Args), body))
			l.Predicate = callee.answers
		}
		if l.Kind == logic.Call && l.Predicate.Accepts(0) || l.Kind == logic.Unify && finite.Mask(l.Args) != 0 {
			finite.Add(&l)
		}
		bound.Add(&l)
		body = append(body, l)
	}
	m.addLoops(m.tables[c].answers, rewritten(r, r.Head, body))
}

// liveSlots returns the bound variables that the head or the remaining literals use.
func liveSlots(r *logic.Rule, bound logic.Bound, remaining []int) []int {
	live := slices.Clone(r.Head)
	for _, i := range remaining {
		live = append(live, r.Body[i].Args...)
	}
	slices.Sort(live)
	return slices.DeleteFunc(slices.Compact(live), func(slot int) bool { return !bound[slot] || r.Slots[slot].Name == "" })
}
