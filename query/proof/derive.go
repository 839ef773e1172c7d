package proof

import (
	"slices"

	"procreason/query/logic"
	"procreason/query/tuple"
)

// checkedFacts is how many facts one search explores before it stops asking the engine which premises hold.
// Asking keeps a short search off false trails, but may cost a walk of the whole graph for each fact.
const checkedFacts = 64

// derive chooses a derivation for a fact, or returns nil if only an aggregate gives it.
//
// Within a recursive component a derivation could lead back to its own conclusion. So the search goes backward breadth
// first, and accepts a derivation only once each of its recursive premises has one.
func (pr *Prover) derive(f *fact) *instance {
	if f.predicate.Component == nil {
		if f.because == nil {
			pr.explore(f, true)
		}
		return f.because
	}
	pr.enqueue(f)
	for explored := 0; f.because == nil && len(pr.unexplored) > 0; explored++ {
		var next *fact
		if last := len(pr.urgent) - 1; last >= 0 {
			next, pr.urgent = pr.urgent[last], pr.urgent[:last]
		} else {
			next, pr.unexplored = pr.unexplored[0], pr.unexplored[1:]
		}
		if !next.explored {
			pr.explore(next, explored < checkedFacts)
		}
	}
	return f.because
}

func (pr *Prover) enqueue(f *fact) {
	if !f.queued {
		f.queued, pr.unexplored = true, append(pr.unexplored, f)
	}
}

// explore looks at a fact's derivations until it finds one that can be accepted.
func (pr *Prover) explore(f *fact, checked bool) {
	p, following := f.predicate, false
	f.explored = true
	// Rules that do not recurse go first: if one gives the fact, no other fact need be explored.
	for _, r := range slices.Concat(p.SplitRules()) {
		if len(r.Aggregates) > 0 {
			continue
		}
		planned := pr.planner.Witness(r, logic.All(p.Arity))
		if !checked {
			planned = pr.planner.Assuming(p, r)
		}
		forks := recursiveCalls(p, planned.Rule) > 1
		pr.m.Solve(planned, len(planned.Steps), f.row, func(slots []tuple.Value) bool {
			open := pr.consider(&instance{Rule: r, slots: slices.Clone(slots), head: f})
			// If a fact has several derivations, a long search follows the first to its end. Breadth first, it would try
			// every combination of them.
			if !checked && !following && len(open) > 0 && forks {
				following, pr.urgent = true, append(pr.urgent, open...)
			}
			return f.because == nil
		})
		if f.because != nil {
			return
		}
	}
}

func recursiveCalls(p *logic.Predicate, r *logic.Rule) (n int) {
	for i := range r.Body {
		if p.Recursive(&r.Body[i]) {
			n++
		}
	}
	return n
}

// consider accepts a derivation, or returns the premises that it must wait for.
func (pr *Prover) consider(in *instance) (open []*fact) {
	pr.m.Borrow(factSize)
	for i := range in.Body {
		if l := &in.Body[i]; in.head.predicate.Recursive(l) {
			if premise := pr.fact(l.Predicate, values(in.slots, l.Args)); premise.because == nil {
				open, premise.waiting = append(open, premise), append(premise.waiting, in)
				pr.enqueue(premise)
			}
		}
	}
	if in.pending = len(open); in.pending == 0 {
		accept(in)
	}
	return open
}

// accept settles a fact, and then each fact that was waiting only for those just settled.
func accept(because *instance) {
	because.head.because = because
	for settled := []*fact{because.head}; len(settled) > 0; settled = settled[1:] {
		for _, in := range settled[0].waiting {
			if in.pending--; in.pending == 0 && in.head.because == nil {
				in.head.because, settled = in, append(settled, in.head)
			}
		}
	}
}

// pool returns the rules whose aggregates give a fact, or nil.
func (pr *Prover) pool(f *fact) []*logic.Rule {
	for _, pool := range f.predicate.Pools {
		if len(pool.Rules) == len(f.predicate.Rules) || len(pr.matching(pool, logic.All(pool.Arity), f.row)) > 0 {
			return pool.Rules
		}
	}
	return nil
}
