package plan

import (
	"cmp"
	"math"
	"slices"

	"procreason/query/logic"
)

// Planner makes and keeps procedures. It is not safe for concurrent use. Its procedures are, since they never change.
type Planner struct {
	disabled   Optimisation
	statistics map[*logic.Predicate]statistics
	// A goal's planner shares the plans for the program, and keeps those for the goal to itself.
	program, goal plans
}

type plans struct {
	modes     map[*logic.Predicate]*modes
	witnesses map[witness]*Rule
}

// modes holds a predicate's procedures, each for the columns that a caller has bound.
type modes struct {
	given      []logic.Mask
	procedures []*Procedure
	// begun also counts those that are still being planned.
	begun int
}

func (m *modes) find(given logic.Mask) *Procedure {
	if i := slices.Index(m.given, given); i >= 0 {
		return m.procedures[i]
	}
	return nil
}

func newPlans() plans { return plans{map[*logic.Predicate]*modes{}, map[witness]*Rule{}} }

func (pl *Planner) plans(asked bool) plans {
	if asked {
		return pl.goal
	}
	return pl.program
}

func (pl *Planner) modes(p *logic.Predicate) *modes {
	known := pl.plans(p.Asked()).modes
	m := known[p]
	if m == nil {
		m = new(modes)
		known[p] = m
	}
	return m
}

// call is a predicate with the columns that a caller has bound.
type call struct {
	predicate *logic.Predicate
	given     logic.Mask
}

// NewPlanner returns a planner that does without some optimisations.
func NewPlanner(disabled Optimisation) *Planner {
	return &Planner{disabled: disabled, statistics: map[*logic.Predicate]statistics{}, program: newPlans()}
}

// ForGoal returns the planner for one goal, so that a long-lived planner does not grow. The two count as one for locking.
func (pl *Planner) ForGoal() *Planner {
	own := *pl
	own.goal = newPlans()
	return &own
}

func (pl *Planner) uses(o Optimisation) bool { return pl.disabled&o == 0 }

// Procedure plans a call that the predicate accepts.
func (pl *Planner) Procedure(p *logic.Predicate, given logic.Mask) *Procedure {
	known := pl.modes(p)
	proc := known.find(given)
	if proc == nil {
		known.begun++
		if proc = pl.plan(p, given); proc.Key != given {
			proc = indexed(proc, given, proc.Rows*math.Pow(selectivity, float64((given&^proc.Key).Len())))
		}
		known.given, known.procedures = append(known.given, given), append(known.procedures, proc)
	}
	return proc
}

// A mode is a choice of the arguments that are bound, and a predicate with many arguments has too many to plan them all.
// Once it has triedModes plans, no more are made just to compare costs. Once it has plannedModes, a call passes only
// the arguments that the predicate cannot do without.
const triedModes, plannedModes = 128, 512

// mayTry reports whether a call may be planned to learn its cost.
func (pl *Planner) mayTry(p *logic.Predicate, given logic.Mask) bool {
	known := pl.modes(p)
	return known.begun < triedModes || known.find(given) != nil
}

// Costs are in units of about one row matched in memory.
const (
	lookupCost    = 2
	seekCost      = 4
	callCost      = 6
	primitiveCost = 30
	primitiveRows = 3
	// selectivity is the share of rows that is taken to pass a test about which nothing is known.
	selectivity = 0.3
)

func (pl *Planner) plan(p *logic.Predicate, given logic.Mask) *Procedure {
	switch {
	case p.Kind == logic.Computed && given != p.Primitive.Inputs():
		return pl.Procedure(p, p.Primitive.Inputs())
	case p.Kind == logic.Computed:
		e := Estimate{Rows: primitiveRows, Cost: primitiveCost}
		if given == logic.All(p.Arity) {
			e.Rows = selectivity
		} else if p.Primitive.Single {
			e.Rows = 1
		}
		return &Procedure{Predicate: p, Key: given, Method: Invoke, Estimate: e}
	case p.Kind != logic.Derived:
		return pl.facts(p, given)
	case pl.keepsBy(p, given):
		return pl.kept(p, given)
	case given&p.Results != 0:
		return pl.Procedure(p, given&^p.Results)
	case pl.uses(Pruning) && renames(p):
		return pl.Procedure(p.Rules[0].Body[0].Predicate, given)
	case given != 0 && !pl.uses(GoalDirection) && p.Accepts(0):
		return pl.Procedure(p, 0)
	case pl.modes(p).begun > plannedModes && p.Needed(0, given) != given:
		return pl.Procedure(p, p.Needed(0, given))
	case p.Component != nil:
		proc := pl.recursive(p, given)
		if given != 0 && p.Accepts(0) {
			proc.Unbound = pl.Procedure(p, 0)
		}
		return proc
	}
	return pl.narrowest(pl.derive(p, given))
}

// keepsBy reports whether a call is to be served as the predicate's memo directive asks. An endless predicate may need its whole key.
func (pl *Planner) keepsBy(p *logic.Predicate, given logic.Mask) bool {
	key := p.MemoKey
	return key != 0 && key&^given == 0 && key&p.Results == 0 && !p.Endless && p.Component == nil && pl.uses(GoalDirection) && p.Accepts(key)
}

// kept plans a predicate that has a memo directive, with only the directive's columns bound. Most calls find their rows
// already worked out, so callers count it as cheap as a primitive.
func (pl *Planner) kept(p *logic.Predicate, given logic.Mask) *Procedure {
	if given != p.MemoKey {
		return pl.Procedure(p, p.MemoKey)
	}
	proc := pl.derive(p, given)
	proc.Estimate = Estimate{Rows: min(proc.Rows, primitiveRows), Cost: min(proc.Cost, primitiveCost)}
	return proc
}

// sharing is a guess at how many calls differ in only one of their bound arguments, and so could share an evaluation.
const sharing = 8

// narrowest drops a column from a costly procedure's key if that column saves little. All the calls that differ
// only there are then served by one evaluation and an index.
func (pl *Planner) narrowest(direct *Procedure) *Procedure {
	p := direct.Predicate
	if direct.Cost < 100 || p.Endless {
		return direct
	}
	for _, c := range slices.Backward(direct.Key.Columns()) {
		if fewer := direct.Key &^ (1 << c); pl.mayTry(p, fewer) && p.Accepts(fewer) {
			if wide := pl.Procedure(p, fewer); wide.evaluation().Cost < sharing/2*direct.Cost {
				return indexed(wide, direct.Key, direct.Rows)
			}
		}
	}
	return direct
}

// evaluation returns the procedure that finds the rows which this one returns.
func (p *Procedure) evaluation() *Procedure { return cmp.Or(p.Whole, p) }

// renames reports whether a predicate is just another name for one that is defined elsewhere.
func renames(p *logic.Predicate) bool {
	if len(p.Rules) != 1 || len(p.Rules[0].Body) != 1 || p.Component != nil {
		return false
	}
	r := p.Rules[0]
	return r.Body[0].Kind == logic.Call && slices.Equal(r.Head, r.Body[0].Args) &&
		len(match(r.Head, 0, r.Given(0)).Check) == 0
}

func indexed(whole *Procedure, given logic.Mask, rows float64) *Procedure {
	whole = whole.evaluation()
	e := Estimate{Rows: rows, Cost: lookupCost + whole.Cost/2, Setup: whole.Setup}
	if whole.Key == 0 {
		e.Cost, e.Setup = lookupCost, whole.Setup+whole.Cost
	}
	return &Procedure{Predicate: whole.Predicate, Key: given, Method: Index, Whole: whole, Estimate: e}
}

func (pl *Planner) derive(p *logic.Predicate, given logic.Mask) *Procedure {
	proc := &Procedure{Predicate: p, Key: given, Method: Derive, Tables: []*logic.Predicate{p}}
	proc.Cost = callCost
	for _, r := range p.Rules {
		if len(r.Aggregates) == 0 {
			planned := pl.rule(r, logic.Pick(given, r.Head), nil)
			planned.Distinct = planned.Distinct && len(p.Rules) == 1
			proc.Seeds = append(proc.Seeds, planned)
			proc.add(planned.Estimate)
		}
	}
	for _, pool := range p.Pools {
		var rules []*Rule
		for _, r := range pool.Rules {
			planned := pl.rule(r, logic.Pick(given, r.Head), nil)
			planned.Rows = min(planned.Rows, math.Pow(planned.Rows, 0.8))
			rules = append(rules, planned)
			proc.add(planned.Estimate)
		}
		if proc.Pools = append(proc.Pools, rules); pl.uses(Pruning) {
			proc.shortenPool(rules)
		}
	}
	if given|p.Results == logic.All(p.Arity) {
		proc.Rows = min(proc.Rows, 1)
	}
	if pl.uses(Pruning) && proc.scans() {
		proc.Method, proc.Parallel = Scan, pl.uses(Parallelism) && separable(proc.Seeds)
	}
	return proc
}

func (e *Estimate) add(other Estimate) {
	e.Rows, e.Cost, e.Setup = e.Rows+other.Rows, e.Cost+other.Cost, e.Setup+other.Setup
}
