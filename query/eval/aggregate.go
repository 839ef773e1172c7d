package eval

import (
	"cmp"
	"slices"

	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/tuple"
)

// pool computes the aggregates of one or more rules with the same head. For children(P, count(X)), it sorts the
// bindings of the body into a group for each P, and keeps a tally for each group.
type pool struct {
	// compiledRule is that of the first rule. All the rules have the same aggregates.
	*compiledRule
	groups *tuple.Numbering
	// tallies holds one tally for each group and aggregate. samples holds the values for the aggregates that need to
	// see them all, such as sum and collect.
	tallies []tally
	samples []sample
	answers *tuple.Set
	budget  tuple.Budget
	// alone is set if no other rule adds to the answers. A new row then cannot be a repeat, and is added without a
	// search.
	alone bool
	// latest is the rule that last looked up a group in this call. Only it may assume that its group is still the same.
	latest *compiledRule
	// grouping lists the columns that no aggregate fills. row, gathered and chosen are buffers, reused for each group.
	grouping []int
	row      []tuple.Value
	gathered []offer
	chosen   *tuple.Set
}

type tally struct {
	count int
	// best is the least or greatest value so far, for min and max. For other aggregates it starts a list of the group's
	// samples: it is the index + 1 of the latest, whose field earlier leads on in the same way.
	best tuple.Value
}

// offer is what one binding contributes to an aggregate.
type offer struct{ Value, Item tuple.Value }

type sample struct {
	offer
	earlier tuple.Value
}

func (m *Machine) pool(of *plan.Procedure, rules []*plan.Rule, answers *tuple.Set) func(key []tuple.Value) {
	p := &pool{budget: m.budget(of), answers: answers, row: make([]tuple.Value, answers.Width), grouping: rules[0].Grouping().Columns()}
	p.alone = len(of.Seeds) == 0 && len(of.Pools) == 1
	if slices.ContainsFunc(rules[0].Aggregates, func(a logic.Aggregate) bool { return a.Selects() }) {
		p.chosen = tuple.NewSet(1, p.budget)
	}
	if rules[0].ScanOrder != 0 {
		return p.scan(m.compileRule(rules[0], nil))
	}
	p.groups = tuple.NewNumbering(max(1, len(p.grouping)), p.budget)
	if of.Key == 0 && len(p.grouping) == 1 && rules[0].Scanned() > m.store.ids()/16 {
		p.groups.Spare(m.store.ids())
	}
	var seeds []func(key []tuple.Value)
	var always [][]tuple.Value
	for _, r := range rules {
		f := m.compileRule(r, nil)
		p.compiledRule = cmp.Or(p.compiledRule, f)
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
			for i, c := range p.grouping {
				p.row[c] = p.groups.Keys.Row(g)[i]
			}
			p.finish(p.tallies[g*len(p.Aggregates):])
		}
	}
}

// scan aggregates a rule that reads a stored relation and groups by one of its columns. It takes the rows in the order
// of that column, so each group is finished before the next begins, and no table of groups is needed.
func (p *pool) scan(f *compiledRule) func(key []tuple.Value) {
	p.compiledRule, p.tallies = f, make([]tally, len(f.Aggregates))
	first, tallies, column := &f.Steps[0], p.tallies, f.ScanOrder.Columns()[0]
	stored, width := first.Procedure.Predicate, len(first.Args)
	body := f.steps(f.Steps[1:], func() bool {
		p.collect(f, tallies)
		return true
	})
	onlyCounts := len(f.Steps) == 1 && len(first.Check) == 0 && len(tallies) == 1 && f.Aggregates[0].Function == logic.Count
	return func([]tuple.Value) {
		f.enter()
		rows := p.m.store.all(stored)
		if column > 0 {
			rows = p.m.store.index(stored, f.ScanOrder).Rows()
		}
		p.answers.Reserve(min(stored.Relation.Distinct(column)*p.answers.Width, p.m.limit/32))
		for at := 0; at < len(rows); {
			start, key, count := at, rows[at+column], 0
			for ; at < len(rows) && rows[at+column] == key; at += width {
				count++
			}
			p.row[p.grouping[0]] = key
			if p.m.Tick(count); onlyCounts && p.alone {
				p.row[f.Aggregates[0].Column], _ = tuple.Int(int64(count))
				p.answers.Append(p.row)
				continue
			}
			clear(tallies)
			for p.samples = p.samples[:0]; start < at; start += width {
				if first.Matches(rows[start:], f.slots) {
					body()
				}
			}
			if tallies[0].count > 0 {
				p.finish(tallies)
			}
		}
	}
}

// number returns the number of a group, and makes its tallies if it is new.
func (p *pool) number(key []tuple.Value) int {
	g, added := p.groups.Insert(key)
	if n := len(p.Aggregates); added {
		p.tallies = tuple.Grow(p.budget, p.tallies, n)[:len(p.tallies)+n]
		clear(p.tallies[g*n:])
	}
	return g
}

// collector compiles a rule's body, to add each binding to its group.
func (p *pool) collector(f *compiledRule) func() bool {
	group := p.groupFinder(f)
	if !f.CountsLast {
		return f.steps(f.Steps, func() bool {
			p.collect(f, group())
			return true
		})
	}
	last := len(f.Steps) - 1
	count := f.counter(&f.Steps[last])
	return f.steps(f.Steps[:last], func() bool {
		if n := count(); n > 0 {
			group()[0].count += n
		}
		return true
	})
}

// groupFinder returns a function that gives the tallies for a rule's current binding.
func (p *pool) groupFinder(f *compiledRule) func() []tally {
	keySlots, key := logic.Pick(f.Grouping(), f.Head), make([]tuple.Value, p.groups.Keys.Width)
	var tallies []tally
	return func() []tally {
		// Bindings of one group often follow each other, and then the group need not be looked up again.
		same := p.latest == f
		for i, slot := range keySlots {
			same, key[i] = same && key[i] == f.slots[slot], f.slots[slot]
		}
		if !same {
			g := p.number(key)
			tallies, p.latest = p.tallies[g*len(f.Aggregates):], f
		}
		return tallies
	}
}

// counter compiles a call to give only the number of its rows. Those of a stored relation are not read.
func (f *compiledRule) counter(s *plan.Step) func() int {
	m, p := f.m, s.Procedure
	switch {
	case p.Method == plan.Seek:
		byLead, slot := m.seeker(p), &f.slots[s.Args[p.Lead]]
		return func() int { return byLead.count(*slot) }
	case p.Method == plan.Read && p.Predicate.Kind == logic.Stored:
		return p.Predicate.Relation.Len
	}
	find, keySlots, key := m.procedure(p), logic.Pick(s.Given, s.Args), make([]tuple.Value, s.Given.Len())
	return func() int { return len(find(tuple.Project(key, f.slots, keySlots))) / p.Predicate.Width() }
}

// collect adds a rule's current binding to a group's tallies.
func (p *pool) collect(f *compiledRule, tallies []tally) {
	for i := range f.Aggregates {
		a := &f.Aggregates[i]
		p.add(a.Function, &tallies[i], offer{f.slots[a.Value], f.slots[a.Item]})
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
		if t.count == 1 || p.m.Prefer(function, s.Value, t.best) < 0 {
			t.best = s.Value
		}
	default:
		p.samples = append(tuple.Grow(p.budget, p.samples, 1), sample{s, t.best})
		t.best = tuple.Value(len(p.samples))
	}
}
