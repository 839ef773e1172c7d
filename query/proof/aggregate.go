package proof

import (
	"cmp"
	"math"
	"slices"

	"procreason/query/logic"
	"procreason/query/tuple"
)

// aggregate explains a fact by the bindings that its aggregates ranged over.
func (pr *Prover) aggregate(f *fact) {
	rules := pr.pool(f)
	first := rules[0].Aggregates[0]
	var bindings []*instance
	for _, r := range rules {
		pr.solve(r, r.Grouping(), f.row, func(slots []tuple.Value) bool {
			if in := (&instance{Rule: r, slots: slots}); len(r.Aggregates) > 1 || decisive(in, f.row) {
				pr.m.Borrow(factSize)
				in.slots, bindings = slices.Clone(slots), append(bindings, in)
			}
			return true
		})
	}
	slices.SortStableFunc(bindings, pr.compare)
	if first.Function == logic.TopMean && len(rules[0].Aggregates) == 1 {
		bindings = bindings[:min(first.Keep, len(bindings))]
	}
	n := f.node
	n.Kind, n.Rule, n.Omitted = Aggregate, describe(rules[0]), max(0, len(bindings)-pr.contributions)
	if len(bindings) > 0 {
		n.Rule = describe(bindings[0].Rule)
	}
	for _, in := range bindings[:len(bindings)-n.Omitted] {
		c := Contribution{Premises: pr.premises(in, f.depth+1)}
		for _, a := range in.Aggregates {
			c.Values = append(c.Values, pr.m.Term(in.slots[a.Value]))
		}
		n.Contributions = append(n.Contributions, c)
	}
}

// decisive reports whether a binding bears on the result: an aggregate that picks a value rests on those that have it.
func decisive(in *instance, row []tuple.Value) bool {
	a := in.Aggregates[0]
	picks := a.Selects() || a.Function == logic.Min || a.Function == logic.Max
	return !picks || in.slots[a.Item] == row[a.Column]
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
