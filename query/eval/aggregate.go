package eval

import (
	"cmp"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// pool aggregates the bindings of rules that have the same aggregates.
type pool struct {
	// frame is the first rule's.
	*frame
	groups *tuple.Numbering
	// tallies holds one tally for each group and aggregate, and samples the values of those that need them all.
	tallies []tally
	samples []sample
	answers *tuple.Set
	// alone says that nothing else adds to the answers, so that no row need be looked for there.
	alone bool
	// latest is the rule that last looked up a group in this call.
	latest *frame
	// grouping lists the columns that no aggregate fills. The rest is scratch space.
	grouping []int
	row      []tuple.Value
	gathered []offer
}

type tally struct {
	count int
	// best is the least or greatest value. For other aggregates, it is the number + 1 of the latest sample.
	best tuple.Value
}

// offer is what one binding contributes to an aggregate.
type offer struct{ Value, Item tuple.Value }

type sample struct {
	offer
	earlier tuple.Value
}

func (m *Machine) pool(of *plan.Procedure, rules []*plan.Rule, answers *tuple.Set) func(key []tuple.Value) {
	p := &pool{answers: answers, row: make([]tuple.Value, answers.Width), grouping: rules[0].Grouping().Columns()}
	p.alone = len(of.Seeds) == 0 && len(of.Pools) == 1
	p.groups = tuple.NewNumbering(max(1, len(p.grouping)), m.Spend)
	if of.Key == 0 && len(p.grouping) == 1 && rules[0].Scanned() > m.store.ids()/16 {
		p.groups.Spare(m.store.ids())
	}
	var seeds []func(key []tuple.Value)
	var always [][]tuple.Value
	for _, r := range rules {
		f := m.newFrame(r, nil)
		p.frame = cmp.Or(p.frame, f)
		seeds = append(seeds, f.seed(p.collector(f)))
		if r.Ungrouped() {
			always = append(always, tuple.Project(make([]tuple.Value, p.groups.Keys.Width), f.slots, logic.Pick(r.Grouping(), r.Head)))
		}
	}
	return func(key []tuple.Value) {
		p.groups.Reset()
		p.tallies, p.samples, p.latest = p.tallies[:0], p.samples[:0], nil
		for _, group := range always {
			p.number(group)
		}
		for _, seed := range seeds {
			seed(key)
		}
		answers.Reserve(p.groups.Keys.Len() * answers.Width)
		for g := range p.groups.Keys.Len() {
			p.finish(g)
		}
	}
}

// number returns the number of a group, and makes its tallies if it is new.
func (p *pool) number(key []tuple.Value) int {
	g, added := p.groups.Insert(key)
	if n := len(p.Aggregates); added {
		p.tallies = tuple.Grow(p.m.Spend, p.tallies, n, 16)[:len(p.tallies)+n]
		clear(p.tallies[g*n:])
	}
	return g
}

func (p *pool) collector(f *frame) func() bool {
	keySlots, key := logic.Pick(f.Grouping(), f.Head), make([]tuple.Value, p.groups.Keys.Width)
	if p.groups.Spares() && len(f.Aggregates) == 1 {
		a, key := &f.Aggregates[0], f.slots[keySlots[0]:][:1]
		return func() bool {
			g, known := p.groups.Direct(key[0])
			if !known {
				g = p.number(key)
			}
			if t := &p.tallies[g]; a.Function == logic.Count {
				t.count++
			} else {
				p.add(a.Function, t, offer{f.slots[a.Value], f.slots[a.Item]})
			}
			return true
		}
	}
	var tallies []tally
	return func() bool {
		// Bindings of one group often come together.
		same := p.latest == f
		for i, slot := range keySlots {
			same, key[i] = same && key[i] == f.slots[slot], f.slots[slot]
		}
		if !same {
			g := p.number(key)
			tallies, p.latest = p.tallies[g*len(f.Aggregates):], f
		}
		for i := range f.Aggregates {
			a := &f.Aggregates[i]
			p.add(a.Function, &tallies[i], offer{f.slots[a.Value], f.slots[a.Item]})
		}
		return true
	}
}

func (p *pool) add(function logic.AggregateFunction, t *tally, s offer) {
	switch t.count++; function {
	case logic.Count:
	case logic.Min:
		if t.count == 1 || p.m.Compare(s.Value, t.best) < 0 {
			t.best = s.Value
		}
	case logic.Max:
		if t.count == 1 || p.m.Compare(s.Value, t.best) > 0 {
			t.best = s.Value
		}
	default:
		p.samples = append(tuple.Grow(p.m.Spend, p.samples, 1, 24), sample{s, t.best})
		t.best = tuple.Value(len(p.samples))
	}
}

// finish adds a group's rows to the answers.
func (p *pool) finish(g int) {
	for i, c := range p.grouping {
		p.row[c] = p.groups.Keys.Row(g)[i]
	}
	tallies := p.tallies[g*len(p.Aggregates):]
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
		p.choose(a, p.gather(a, tallies[selecting]))
	case p.alone:
		p.answers.Append(p.row)
	default:
		p.answers.Insert(p.row)
	}
}

// choose adds a row for each of the best items. Texts are slow to compare, so only a tie that decides is put in order.
func (p *pool) choose(a logic.Aggregate, samples []offer) {
	chosen := map[tuple.Value]bool{}
	for len(samples) > 0 && len(chosen) < a.Keep {
		tied := 1
		for tied < len(samples) && samples[tied].Value == samples[0].Value {
			tied++
		}
		if len(chosen)+tied > a.Keep {
			slices.SortFunc(samples[:tied], func(x, y offer) int { return p.m.Compare(x.Item, y.Item) })
		}
		for _, s := range samples[:tied] {
			if len(chosen) < a.Keep {
				p.row[a.Column], chosen[s.Item] = s.Item, true
				p.answers.Insert(p.row)
			}
		}
		samples = samples[tied:]
	}
}

// gather returns a tally's samples in order. Summing in that order makes a float independent of how its terms were found.
func (p *pool) gather(a logic.Aggregate, t tally) []offer {
	p.gathered = tuple.Grow(p.m.Spend, p.gathered[:0], t.count, 16)
	for n := t.best; n > 0; n = p.samples[n-1].earlier {
		p.gathered = append(p.gathered, p.samples[n-1].offer)
	}
	slices.SortFunc(p.gathered, func(x, y offer) int { return p.m.Prefer(a.Function, x.Value, y.Value) })
	return p.gathered
}

// Prefer orders the values of an aggregate, those that it would keep first.
func (m *Machine) Prefer(function logic.AggregateFunction, x, y tuple.Value) int {
	m.Tick(1)
	switch function {
	case logic.CountDistinct:
		return cmp.Compare(x, y)
	case logic.Max, logic.Top, logic.TopMean:
		x, y = y, x
	}
	return m.Compare(x, y)
}

func (p *pool) result(a logic.Aggregate, t tally) (tuple.Value, bool) {
	switch a.Function {
	case logic.Count:
		return tuple.Int(int64(t.count))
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
	samples := p.gather(a, t)
	if a.Function == logic.TopMean {
		samples = samples[:min(a.Keep, len(samples))]
	}
	total := arith.Int(0)
	for _, s := range samples {
		n := p.m.Number(s.Value)
		if total = arith.Add(total, n); n.Kind == arith.Undefined || total.Kind == arith.Undefined {
			if l := &p.Body[0]; !p.m.warned[l] {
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
