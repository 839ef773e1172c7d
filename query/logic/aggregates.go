package logic

import (
	"slices"

	"procreason/graph"
	"procreason/query/syntax"
)

const aggregateNames = "count(X), count_distinct(X), sum(X), min(X), max(X), mean(X), list(X), top_mean(K, X), top(K, Score, Item) and bottom(K, Score, Item)"

// isAggregate reports whether a term has the name and the arity of an aggregate: max(X) is one, and max(X, Y) is arithmetic.
func isAggregate(arg *syntax.Term) bool {
	if !arg.Aggregate {
		return false
	}
	switch AggregateFunction(arg.Name) {
	case TopMean:
		return len(arg.Args) == 2
	case Top, Bottom:
		return len(arg.Args) == 3
	}
	return len(arg.Args) == 1
}

// Selects reports whether the aggregate gives several rows for a group.
func (a Aggregate) Selects() bool { return a.Function == Top || a.Function == Bottom }

func (t *translator) aggregate(column int, term *syntax.Term) (err error) {
	a := Aggregate{Column: column, Function: AggregateFunction(term.Name)}
	args := term.Args
	if len(args) > 1 {
		k, _ := args[0].Ground()
		keep, ok := k.Int()
		if !ok || keep < 1 {
			return t.Source.Errorf(args[0].Span, "%s must be told how many values to keep", term.Name).WithHint("write a whole number from 1 up")
		}
		a.Keep, args = int(min(keep, 1<<30)), args[1:]
	}
	if a.Selects() && slices.ContainsFunc(t.Aggregates, Aggregate.Selects) {
		return t.Source.Errorf(term.Span, "a head can hold only one top or bottom").WithHint("select the items here, and join them to the rest in another rule")
	}
	if a.Function == Count && args[0].Name == "_" {
		a.Value = t.constant(graph.Int(1))
	} else if a.Value, err = t.aggregated(&args[0]); err != nil {
		return err
	}
	if a.Item = a.Value; a.Selects() {
		a.Item, err = t.argument(&args[1])
	}
	t.Aggregates, t.counted = append(t.Aggregates, a), true
	return err
}

// aggregated returns the slot for an aggregate's argument, and adds the goal that computes it if it is arithmetic.
func (t *translator) aggregated(arg *syntax.Term) (slot int, err error) {
	if arg.Kind != syntax.Compound {
		return t.argument(arg)
	}
	result := syntax.Term{Kind: syntax.Variable, Name: "_", Span: syntax.Span{Start: arg.Start - 1, End: arg.End}}
	goal := &syntax.Term{Kind: syntax.Compound, Name: "is", Args: []syntax.Term{result, *arg}, Span: arg.Span}
	return t.variable(&goal.Args[0]), t.goal(goal)
}

// findPools groups a predicate's rules that have the same aggregates, such as two rules with sum. Each group, or pool,
// gives one result. A recursive predicate gets a plain rule that calls each pool, so that the rules which recurse have
// no aggregates.
func (p *Predicate) findPools() {
	for _, r := range p.Rules {
		if len(r.Aggregates) == 0 {
			continue
		}
		i := slices.IndexFunc(p.Pools, func(pool *Predicate) bool { return r.poolsWith(pool.Rules[0]) })
		if i < 0 {
			pool := &Predicate{Key: p.Key, PerRun: p.PerRun, Endless: p.Endless, linked: true}
			pool.Pools = []*Predicate{pool}
			i, p.Pools = len(p.Pools), append(p.Pools, pool)
		}
		pool := p.Pools[i]
		pool.Rules = append(pool.Rules, r)
		if pool.Results |= All(p.Arity) &^ r.Grouping(); r.Ungrouped() {
			pool.Results = All(p.Arity)
		}
		p.Results |= pool.Results
	}
	if p.Component != nil {
		p.Rules = slices.DeleteFunc(p.Rules, func(r *Rule) bool { return len(r.Aggregates) > 0 })
		for _, pool := range p.Pools {
			p.Rules = append(p.Rules, Bridge(pool))
		}
		p.Pools, p.Results = nil, 0
	}
}
