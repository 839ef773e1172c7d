package proof

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"procreason/query/logic"
	"procreason/query/tuple"
)

// aggregate explains a fact by the bindings that its aggregates ranged over.
func (pr *Prover) aggregate(f *fact) {
	rules := pr.pool(f)
	bindings, total := pr.weightiest(rules, f.row)
	if first := rules[0].Aggregates[0]; first.Function == logic.TopMean && len(rules[0].Aggregates) == 1 {
		bindings, total = bindings[:min(first.Keep, len(bindings))], min(first.Keep, total)
	}
	n := f.node
	n.Kind, n.Rule, n.Omitted = Aggregate, describe(rules[0]), total-len(bindings)
	if len(bindings) > 0 {
		n.Rule = describe(bindings[0].Rule)
	}
	for _, in := range bindings {
		c := Contribution{Premises: pr.premises(in, f.depth+1)}
		for _, a := range in.Aggregates {
			c.Values = append(c.Values, pr.m.Term(in.slots[a.Value]))
		}
		n.Contributions = append(n.Contributions, c)
	}
}

// weightiest returns the bindings that add most to an aggregate, in order, and the number of all its bindings. It keeps
// no others, as they may be millions.
func (pr *Prover) weightiest(rules []*logic.Rule, row []tuple.Value) (kept []*instance, total int) {
	const huge = 100_000 // to find even the first of so many, a whole stored relation would be read
	counted := largeCount(rules[0], row)
	if r := rules[0]; counted > huge && r.Grouping() == 0 && r.Body[0].Predicate != nil && r.Body[0].Predicate.Kind == logic.Stored {
		return nil, counted
	}
	for _, r := range rules {
		in := &instance{Rule: r}
		planned := pr.planner.Witness(r, r.Grouping())
		pr.m.Solve(planned, len(planned.Steps), logic.Pick(r.Grouping(), row), func(slots []tuple.Value) bool {
			if in.slots = slots; !decisive(in, row) {
				return true
			}
			total++
			place := len(kept)
			if place > 0 && pr.compare(in, kept[place-1]) < 0 {
				place = sort.Search(place, func(i int) bool { return pr.compare(in, kept[i]) < 0 })
			}
			if place < pr.contributions {
				kept = slices.Insert(kept[:min(len(kept), pr.contributions-1)], place, &instance{Rule: r, slots: slices.Clone(slots)})
			}
			return counted == 0 || total < pr.contributions
		})
	}
	pr.m.Borrow(factSize * len(kept))
	return kept, max(total, counted)
}

// largeCount returns the result of a rule that only counts, if it is large, or else 0. Its bindings all weigh the same,
// so the first that are found will do.
func largeCount(r *logic.Rule, row []tuple.Value) int {
	const large = 1000
	a := r.Aggregates[0]
	if result := row[a.Column]; len(r.Aggregates) == 1 && a.Function == logic.Count && result.IsInt() && result.Int() > large {
		return int(result.Int())
	}
	return 0
}

// decisive reports whether a binding bears on the result: an aggregate that picks a value rests on those that have it.
func decisive(in *instance, row []tuple.Value) bool {
	return slices.ContainsFunc(in.Aggregates, func(a logic.Aggregate) bool {
		isItsMax := func(other logic.Aggregate) bool { return other.Function == logic.Max && other.Value == a.Value }
		if a.Function == logic.Top && a.Keep == 1 && slices.ContainsFunc(in.Aggregates, isItsMax) {
			return false // the binding with the greatest score explains both
		}
		picks := a.Selects() || a.Function == logic.Min || a.Function == logic.Max
		return !picks || in.slots[a.Item] == row[a.Column]
	})
}

// compare puts first the bindings that weigh most.
func (pr *Prover) compare(x, y *instance) int {
	a, b := x.slots[x.Aggregates[0].Value], y.slots[y.Aggregates[0].Value]
	switch function := x.Aggregates[0].Function; function {
	case logic.Sum, logic.Mean:
		return cmp.Compare(math.Abs(pr.m.Number(b).Float), math.Abs(pr.m.Number(a).Float))
	case logic.CountDistinct:
		return pr.m.Compare(a, b)
	default:
		return pr.m.Prefer(function, a, b)
	}
}
