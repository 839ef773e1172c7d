package plan

import (
	"slices"

	"procreason/query/logic"
)

// linearRules describes a predicate that calls itself at most once in each rule, and never by way of another predicate.
type linearRules struct {
	predicate *logic.Predicate
	exits     []*logic.Rule
	steps     []linearStep
	// pivot holds the columns that every step passes on unchanged, and idle those of them that no step looks at.
	// In path(X, Z) :- path(X, Y), edge(Y, Z), the column of X is both.
	pivot, idle logic.Mask
}

// linearStep is a recursive rule, split into its recursive call's arguments and the rest of its body.
type linearStep struct {
	*logic.Rule
	inner []int
	rest  []logic.Literal
}

// linearForms returns the ways to read a predicate as linear. A transitive closure has two: it can grow at either end.
func linearForms(p *logic.Predicate) (forms []*linearRules) {
	if len(p.Component.Members) > 1 {
		return nil
	}
	exits, recursive := p.SplitRules()
	variants := [][]*logic.Rule{recursive}
	if edges := closed(p, exits, recursive); edges != nil {
		variants = nil
		for i := range 2 {
			r := rewritten(recursive[0], recursive[0].Head, recursive[0].Body)
			r.Body[i].Predicate, r.Body[1-i].Predicate = p, edges
			r.Body[0].Term, r.Body[1].Term = nil, nil
			variants = append(variants, []*logic.Rule{r})
		}
	}
	for _, rules := range variants {
		a := &linearRules{predicate: p, exits: exits, pivot: logic.All(p.Arity), idle: logic.All(p.Arity)}
		for _, r := range rules {
			i := selfCall(p, r.Body)
			step := linearStep{r, r.Body[i].Args, without(r.Body, i)}
			if selfCall(p, step.rest) >= 0 {
				return nil
			}
			a.addStep(step)
		}
		forms = append(forms, a)
	}
	return forms
}

// closed returns the relation of which a predicate is the transitive closure, or nil.
func closed(p *logic.Predicate, exits, recursive []*logic.Rule) *logic.Predicate {
	edges := &logic.Predicate{Key: p.Key, Rules: exits, PerRun: p.PerRun, Endless: p.Endless}
	if renames(edges) {
		edges = exits[0].Body[0].Predicate
	}
	other := func(l logic.Literal) bool { return l.Kind != logic.Call || l.Predicate != p && l.Predicate != edges }
	if len(recursive) != 1 || slices.ContainsFunc(recursive[0].Body, other) || !composes(recursive[0]) || !edges.Accepts(0) {
		return nil
	}
	return edges
}

func selfCall(p *logic.Predicate, body []logic.Literal) int {
	return slices.IndexFunc(body, func(l logic.Literal) bool { return l.Predicate == p })
}

// composes recognises the shape p(X, Z) :- q(X, Y), r(Y, Z), given two calls of the head's arity.
func composes(r *logic.Rule) bool {
	if len(r.Head) != 2 || len(r.Body) != 2 || len(r.Slots) != 3 {
		return false
	}
	first, second := r.Body[0].Args, r.Body[1].Args
	if first[0] != r.Head[0] {
		first, second = second, first
	}
	x, y, z := r.Head[0], first[1], r.Head[1]
	return first[0] == x && second[0] == y && second[1] == z && x != y && y != z && x != z && !slices.Contains(r.Given(0), true)
}

func (a *linearRules) addStep(s linearStep) {
	a.steps = append(a.steps, s)
	uses := make([]int, len(s.Slots))
	for _, l := range slices.Concat(s.Body, reads(nil, s.Head)) {
		for _, slot := range l.Args {
			uses[slot]++
		}
	}
	for c, slot := range s.Head {
		if slot != s.inner[c] {
			a.pivot &^= 1 << c
		}
		if slot != s.inner[c] || uses[slot] != 2 {
			a.idle &^= 1 << c
		}
	}
}

// linear returns the cheapest special evaluation of a linear predicate, or nil if there is none.
func (pl *Planner) linear(p *logic.Predicate, given logic.Mask) *Procedure {
	var candidates []*fixpoint
	for _, a := range linearForms(p) {
		if key := given & a.pivot; key != 0 || given == 0 && a.pivot != 0 {
			candidates = append(candidates, pl.forward(a, key))
		}
		if given&^a.pivot != 0 && given|a.idle == logic.All(p.Arity) {
			candidates = append(candidates, pl.factored(a, given))
		}
	}
	var best *Procedure
	for _, f := range candidates {
		if !f.failed && (best == nil || f.Cost < best.Cost) {
			best = f.Procedure
		}
	}
	return best
}

// reach guesses how many rows one row leads to, when each gives rise to fanout more.
func reach(fanout float64) float64 { return DepthGuess * max(1, min(fanout*fanout*fanout, 1e4)) }

// forward starts from the exits, which are the rules that do not recurse, and applies the steps until nothing is new.
// A step keeps the pivot columns, so path(a, Z) needs only the rows that start from a. If no pivot column is given, it
// takes one value of them at a time, which keeps the working table small enough for the processor's cache.
func (pl *Planner) forward(a *linearRules, key logic.Mask) *fixpoint {
	p := a.predicate
	f := pl.fixpoint(p, key, Derive, "key kept through the recursion")
	answers, starts := f.Tables[0], f.Tables[0]
	if key == 0 {
		f.Method, f.Technique, f.Pivot = Partition, "partitioned", a.pivot
		starts = f.table("first_"+p.Name, p.Arity)
	}
	var first, step Estimate
	for _, r := range a.exits {
		first.add(f.addSeed(starts, r, logic.Pick(key, r.Head)))
	}
	for _, seed := range f.Seeds {
		seed.Distinct = key == 0 // repeats are dropped when a partition is filled
	}
	for _, s := range a.steps {
		step.add(f.addLoops(answers, rewritten(s.Rule, s.Head, reads(answers, s.inner), s.rest)))
	}
	if f.Rows = first.Rows * reach(step.Rows); key == 0 {
		f.Rows, f.Walk, f.Parallel = first.Rows*DepthGuess, f.walk(), pl.uses(Parallelism) && separable(f.Loops)
	}
	f.Cost = callCost + first.Cost + f.Rows*step.Cost
	return f
}

// factored answers a call such as path(a, Z), with the rule path(X, Z) :- edge(X, Y), path(Y, Z), in two stages. It finds
// every Y that a leads to, and then applies the exits to each. So it never builds the rows of path(Y, Z) for those Y.
// That is right when the steps hand back the unbound columns untouched (Naughton's factoring).
func (pl *Planner) factored(a *linearRules, key logic.Mask) *fixpoint {
	p := a.predicate
	f := pl.fixpoint(p, key, Derive, "factored")
	reached := f.table("reached_"+p.Name, 2*key.Len()) // the call's key, then one that it leads to
	start, origin := withOrigin(&logic.Rule{}, key)
	f.addSeed(reached, rewritten(start, slices.Concat(origin, origin)), origin)
	var exit, step Estimate
	for _, s := range a.steps {
		r, origin := withOrigin(s.Rule, key)
		from, to := logic.Pick(key, s.Head), logic.Pick(key, s.inner)
		// A step that computes its next key might never stop, though the predicate is finite.
		f.failed = f.failed || !rewritten(r, logic.Pick(key&^a.pivot, s.inner), s.rest).Safe(0)
		step.add(f.addLoops(reached, rewritten(r, slices.Concat(origin, to), reads(reached, slices.Concat(origin, from)), s.rest)))
	}
	for _, e := range a.exits {
		r, origin := withOrigin(e, key)
		head := slices.Clone(r.Head)
		for i, c := range key.Columns() {
			head[c] = origin[i]
		}
		exit.add(f.addLoops(f.Tables[0], rewritten(r, head, reads(reached, slices.Concat(origin, logic.Pick(key, e.Head))), e.Body)))
	}
	keys := reach(step.Rows)
	f.Rows, f.Cost = keys*exit.Rows, callCost+keys*(step.Cost+exit.Cost)
	if key == logic.All(p.Arity) {
		f.Rows = 0.5
	}
	return f
}

// withOrigin returns a rule with a new slot for each column of a key.
func withOrigin(r *logic.Rule, key logic.Mask) (*logic.Rule, []int) {
	wider := *r
	var origin []int
	for range key.Len() {
		origin, wider.Slots = append(origin, len(wider.Slots)), append(slices.Clip(wider.Slots), logic.Slot{Name: "Key"})
	}
	return &wider, origin
}
