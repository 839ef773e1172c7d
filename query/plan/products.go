package plan

import (
	"slices"

	"procreason/query/logic"
)

// connected keeps, of the literals that may come next, those that use a variable which is already bound, if any does.
//
// It is for the body of a recursive rule, where sizes are mere guesses and a product of two relations is costly.
// In plus(A, B, S) :- next(B0, B), plus(A, B0, S0), next(S0, S), with only S given, to read next(B0, B) first would
// ask about every pair of B0 and S0. There may be far more such questions than the whole relation has rows.
func connected(choices []int, r *logic.Rule, bound logic.Bound) []int {
	apart := func(i int) bool { return !usesBound(r, &r.Body[i], bound) }
	if slices.ContainsFunc(choices, func(i int) bool { return !apart(i) }) {
		return slices.DeleteFunc(choices, apart)
	}
	return choices
}

// firstJoined keeps the written order, but lets a call wait if it would pair each of its rows with each row so far.
// So step(A), step(B), needs(A, B) runs as step(A), needs(A, B), step(B).
func firstJoined(choices []int, r *logic.Rule, bound logic.Bound) []int {
	first := max(0, slices.IndexFunc(choices, func(i int) bool {
		l := &r.Body[i]
		return l.Kind != logic.Call || bound.Mask(l.Args) == logic.All(len(l.Args)) || usesBound(r, l, bound) || feedsComputing(r, l, bound)
	}))
	return choices[first:min(first+1, len(choices))]
}

// usesBound reports whether a literal has a variable that is already bound.
func usesBound(r *logic.Rule, l *logic.Literal, bound logic.Bound) bool {
	return slices.ContainsFunc(l.Args, func(slot int) bool { return bound[slot] && r.Slots[slot].Name != "" })
}

// feedsComputing reports whether a call binds a variable of a sum or a primitive. Its product may then be meant, to make
// the key of a later call, as in step(N, Scene), offset(D), M is N + D, step(M, Scene).
func feedsComputing(r *logic.Rule, call *logic.Literal, bound logic.Bound) bool {
	return slices.ContainsFunc(r.Body, func(l logic.Literal) bool {
		computes := l.Kind == logic.Assign || l.Predicate != nil && l.Predicate.Kind == logic.Computed
		return computes && slices.ContainsFunc(l.Args, func(slot int) bool { return !bound[slot] && slices.Contains(call.Args, slot) })
	})
}
