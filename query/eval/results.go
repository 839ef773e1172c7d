package eval

import (
	"cmp"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/logic"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// finish adds a group's rows to the answers. p.row must already hold the values of the grouping columns.
func (p *pool) finish(tallies []tally) {
	selecting := -1
	for i, a := range p.Aggregates {
		var ok bool
		if a.Selects() {
			selecting = i
		} else if p.row[a.Column], ok = p.result(a, tallies[i]); !ok {
			return
		}
	}
	switch {
	case selecting >= 0:
		a := p.Aggregates[selecting]
		p.choose(a, tallies[selecting])
	case p.alone:
		p.answers.Append(p.row)
	default:
		p.answers.Insert(p.row)
	}
}

// choose adds a row for each of the a.Keep best items. Items with equal values are sorted only if not all of them fit,
// because comparing texts is slow.
func (p *pool) choose(a logic.Aggregate, t tally) {
	// The best a.Keep samples are enough, unless an item stands in several of them.
	for most := a.Keep; ; most = t.count {
		p.chosen.Reset()
		samples := p.best(a, t, most)
		all := len(samples) == t.count
		for len(samples) > 0 && p.chosen.Len() < a.Keep {
			tied := 1
			for tied < len(samples) && samples[tied].Value == samples[0].Value {
				tied++
			}
			if p.chosen.Len()+tied > a.Keep {
				slices.SortFunc(samples[:tied], func(x, y offer) int { return p.m.Compare(x.Item, y.Item) })
			}
			for _, s := range samples[:tied] {
				if p.row[a.Column] = s.Item; p.chosen.Len() < a.Keep {
					p.chosen.Insert(p.row[a.Column:][:1])
					p.answers.Insert(p.row)
				}
			}
			samples = samples[tied:]
		}
		if all || p.chosen.Len() == a.Keep {
			return
		}
	}
}

// gather returns a tally's samples, sorted. A sum of floats depends on the order of adding, so sorting makes it the
// same however the rule's body was ordered.
func (p *pool) gather(a logic.Aggregate, t tally) []offer { return p.best(a, t, t.count) }

// best is like gather, but may leave out the samples that are worse than so many others.
func (p *pool) best(a logic.Aggregate, t tally, most int) []offer {
	prefer := func(x, y offer) int { return p.m.Prefer(a.Function, x.Value, y.Value) }
	found := tuple.Grow(p.budget, p.gathered[:0], t.count)
	// Whenever the samples have doubled, the worse ones go. The first bar of those that stay are good enough.
	bar, full := 0, 2*min(most, t.count)
	for n := t.best; n > 0; n = p.samples[n-1].earlier {
		s := p.samples[n-1].offer
		if bar > 0 && prefer(s, found[bar-1]) > 0 {
			continue
		}
		if found = append(found, s); len(found) == full {
			slices.SortFunc(found, prefer)
			bar, found = most, withTies(found, most)
			full = 2 * len(found)
		}
	}
	if p.gathered = found; len(found) > 1 {
		slices.SortFunc(found, prefer)
	}
	return withTies(found, most)
}

// withTies returns the first n of some sorted samples, and those that have the same value as the last of them.
func withTies(samples []offer, n int) []offer {
	for 0 < n && n < len(samples) && samples[n].Value == samples[n-1].Value {
		n++
	}
	return samples[:min(n, len(samples))]
}

// Prefer compares two values so that the one that an aggregate prefers comes first: the greater for max, the less for
// min.
func (m *Machine) Prefer(function logic.AggregateFunction, x, y tuple.Value) int {
	m.Tick(1)
	switch function {
	case logic.CountDistinct:
		return cmp.Compare(x, y)
	case logic.Max, logic.Top, logic.TopMean:
		if !x.IsSymbol() && !y.IsSymbol() || !m.IsNaN(x) && !m.IsNaN(y) { // NaN stays last, so that it never wins
			x, y = y, x
		}
	}
	return m.Compare(x, y)
}

func (p *pool) result(a logic.Aggregate, t tally) (tuple.Value, bool) {
	switch a.Function {
	case logic.Count:
		return p.m.numberValue(arith.Int(int64(t.count))), true
	case logic.Min, logic.Max:
		return t.best, t.count > 0
	case logic.CountDistinct:
		return tuple.Int(int64(len(slices.Compact(p.gather(a, t)))))
	case logic.Collect:
		var items []graph.Term
		for _, s := range slices.Compact(p.gather(a, t)) {
			items = append(items, p.m.Term(s.Value))
		}
		return p.m.Value(syntax.ListOf(items)), true
	}
	count := t.count
	if a.Function == logic.TopMean {
		count = min(a.Keep, count)
	}
	samples := p.best(a, t, count)[:count]
	total := arith.Int(0)
	for _, s := range samples {
		n := p.m.Number(s.Value)
		if total = arith.Add(total, n); n.Kind == arith.Undefined || total.Kind == arith.Undefined {
			if l := &p.Body[0]; !p.m.warned[culprit{goal: l}] {
				p.warn(l, p.Clause.Head.Args[a.Column].Span,
					fmt.Sprintf("%s cannot add %s, so that group gives no row", a.Function, syntax.Spell(p.m.Term(s.Value))))
			}
			return 0, false
		}
	}
	if a.Function != logic.Sum {
		total = arith.Float(total.Float / float64(len(samples)))
	}
	return p.m.numberValue(total), total.Kind != arith.Undefined
}
