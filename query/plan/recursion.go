package plan

import (
	"slices"

	"procreason/graph"
	"procreason/query/logic"
)

// fixpoint builds a recursive procedure from rules over its working tables.
type fixpoint struct {
	*Planner
	*Procedure
	// failed is set once a rule has turned out to need more bindings than it gets.
	failed bool
}

func (pl *Planner) fixpoint(p *logic.Predicate, key logic.Mask, method Method, technique string) *fixpoint {
	f := &fixpoint{Planner: pl, Procedure: &Procedure{Predicate: p, Key: key, Method: method, Technique: technique}}
	f.table(p.Name, p.Arity)
	return f
}

func (f *fixpoint) table(name string, arity int) *logic.Predicate {
	t := &logic.Predicate{Key: graph.Key{Name: name, Arity: arity}, Kind: logic.Temporary}
	f.Tables = append(f.Tables, t)
	return t
}

// rewritten returns a rule with the slots and place of another.
func rewritten(r *logic.Rule, head []int, body ...[]logic.Literal) *logic.Rule {
	changed := *r
	changed.Head, changed.Body = head, slices.Concat(body...)
	return &changed
}

func reads(table *logic.Predicate, args []int) []logic.Literal {
	return []logic.Literal{{Kind: logic.Call, Predicate: table, Args: args}}
}

func without(body []logic.Literal, i int) []logic.Literal { return slices.Concat(body[:i], body[i+1:]) }

// addSeed adds a rule that runs at the start of each call, with the key's values in the entry slots.
func (f *fixpoint) addSeed(target *logic.Predicate, r *logic.Rule, entry []int) Estimate {
	return f.addPlanned(&f.Seeds, f.rule(r, entry, f.Tables), target, 0)
}

// addLoops adds a rule once for each table that it reads, to run on the new rows of that table: the semi-naive method.
func (f *fixpoint) addLoops(target *logic.Predicate, r *logic.Rule) (e Estimate) {
	for i, l := range r.Body {
		if delta := slices.Index(f.Tables, l.Predicate); delta >= 0 {
			e.add(f.addPlanned(&f.Loops, f.rule(rewritten(r, r.Head, without(r.Body, i)), l.Args, f.Tables), target, delta))
		}
	}
	return e
}

func (f *fixpoint) addPlanned(rules *[]*Rule, r *Rule, target *logic.Predicate, delta int) Estimate {
	if r == nil {
		f.failed = true
		return Estimate{}
	}
	r.Target, r.Delta, r.Distinct = slices.Index(f.Tables, target), delta, false
	*rules = append(*rules, r)
	f.Setup += r.Setup
	return r.Estimate
}

func (pl *Planner) recursive(p *logic.Predicate, given logic.Mask) *Procedure {
	if pl.uses(LinearRecursion) {
		if proc := pl.linear(p, given); proc != nil {
			return proc
		}
	}
	if given == 0 {
		if f := pl.bottomUp(p); !f.failed {
			return f.Procedure
		}
	}
	return pl.magic(p, given)
}

// DepthGuess is how many times larger than its first round a recursive relation is taken to grow.
const DepthGuess = 10

// bottomUp computes all of a component.
func (pl *Planner) bottomUp(p *logic.Predicate) *fixpoint {
	f := pl.fixpoint(p, 0, Derive, "semi-naive")
	tables := map[*logic.Predicate]*logic.Predicate{p: f.Tables[0]}
	for _, member := range p.Component.Members {
		if member != p {
			tables[member] = f.table(member.Name, member.Arity)
		}
	}
	for _, member := range p.Component.Members {
		for _, r := range member.Rules {
			r = rewritten(r, r.Head, r.Body)
			recursive := false
			for i, l := range r.Body {
				if table := tables[l.Predicate]; table != nil {
					r.Body[i].Predicate, recursive = table, true
				}
			}
			if recursive {
				f.addLoops(tables[member], r)
			} else {
				f.Rows += DepthGuess * f.addSeed(tables[member], r, nil).Rows
			}
		}
	}
	f.Cost = callCost * (1 + f.Rows)
	return f
}
