package plan

import (
	"cmp"
	"math"
	"slices"

	"procreason/graph"
	"procreason/query/logic"
)

// Planner makes and keeps procedures. It is not safe for concurrent use; the procedures never change, and are.
type Planner struct {
	disabled   Optimisation
	procedures map[call]*Procedure
	witnesses  map[witness]*Rule
	statistics map[*logic.Predicate]statistics
}

// call is a predicate with the columns that a caller has bound.
type call struct {
	predicate *logic.Predicate
	given     logic.Mask
}

// NewPlanner returns a planner that does without some optimisations.
func NewPlanner(disabled Optimisation) *Planner {
	return &Planner{
		disabled: disabled, procedures: map[call]*Procedure{},
		witnesses: map[witness]*Rule{}, statistics: map[*logic.Predicate]statistics{},
	}
}

func (pl *Planner) uses(o Optimisation) bool { return pl.disabled&o == 0 }

// Goal plans a predicate that nothing else calls. The plan is not kept, so a long-lived planner does not grow.
func (pl *Planner) Goal(p *logic.Predicate) *Procedure { return pl.plan(p, 0) }

// Procedure plans a call that the predicate accepts.
func (pl *Planner) Procedure(p *logic.Predicate, given logic.Mask) *Procedure {
	c := call{p, given}
	proc := pl.procedures[c]
	if proc == nil {
		if proc = pl.plan(p, given); proc.Key != given {
			proc = indexed(proc, given, proc.Rows*math.Pow(selectivity, float64((given&^proc.Key).Len())))
		}
		pl.procedures[c] = proc
	}
	return proc
}

// Costs are in units of about one row matched in memory.
const (
	lookupCost    = 2
	seekCost      = 4
	callCost      = 6
	primitiveCost = 30
	// selectivity is the share of rows that is taken to pass a test about which nothing is known.
	selectivity = 0.3
)

func (pl *Planner) plan(p *logic.Predicate, given logic.Mask) *Procedure {
	switch {
	case p.Kind == logic.Computed && given != p.Primitive.Inputs():
		return pl.Procedure(p, p.Primitive.Inputs())
	case p.Kind == logic.Computed:
		e := Estimate{Rows: 3, Cost: primitiveCost}
		if given == logic.All(p.Arity) {
			e.Rows = selectivity
		}
		return &Procedure{Predicate: p, Key: given, Method: Invoke, Estimate: e}
	case p.Kind != logic.Derived:
		return pl.facts(p, given)
	case given&p.Results != 0:
		return pl.Procedure(p, given&^p.Results)
	case pl.uses(Pruning) && renames(p):
		return pl.Procedure(p.Rules[0].Body[0].Predicate, given)
	case given != 0 && !pl.uses(GoalDirection) && p.Accepts(0):
		return pl.Procedure(p, 0)
	case p.Component != nil:
		return pl.recursive(p, given)
	}
	return pl.narrowest(pl.derive(p, given))
}

// sharing is the number of calls that are taken to agree in a part of their key.
const sharing = 8

// narrowest drops a column from a costly procedure's key if that column saves little. All the calls that differ
// only there are then served by one evaluation and an index.
func (pl *Planner) narrowest(direct *Procedure) *Procedure {
	p := direct.Predicate
	if direct.Cost < 100 || p.Endless {
		return direct
	}
	for _, c := range slices.Backward(direct.Key.Columns()) {
		if fewer := direct.Key &^ (1 << c); p.Accepts(fewer) {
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
		proc.Pools = append(proc.Pools, rules)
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

// statistics describes a relation of facts.
type statistics struct {
	rows     float64
	distinct []float64 // by column
}

// inputRows is the size that a run's input relation is taken to have.
const inputRows = 8

func (pl *Planner) measure(p *logic.Predicate) statistics {
	if s, ok := pl.statistics[p]; ok {
		return s
	}
	s := statistics{distinct: make([]float64, p.Arity)}
	switch p.Kind {
	case logic.Stored:
		s.rows = float64(p.Relation.Len())
		for c := range s.distinct {
			s.distinct[c] = float64(p.Relation.Distinct(c))
		}
	case logic.Input:
		s.rows = inputRows
		for c := range s.distinct {
			s.distinct[c] = inputRows / 2
		}
	default:
		s.count(p)
	}
	pl.statistics[p] = s
	return s
}

// count measures listed facts. It tells values apart only in the first few thousand.
func (s *statistics) count(p *logic.Predicate) {
	const sample = 4096
	type cell struct {
		column int
		value  graph.Term
	}
	seen := map[cell]bool{}
	for _, batch := range p.Batches {
		for fact := range batch.FactsOf(p.Key) {
			if s.rows++; s.rows > sample {
				continue
			}
			for c, arg := range fact.Args {
				if !seen[cell{c, arg}] {
					seen[cell{c, arg}] = true
					s.distinct[c]++
				}
			}
		}
	}
	for c, n := range s.distinct {
		if n > sample/50 {
			s.distinct[c] *= max(1, s.rows/sample)
		}
	}
}

func (pl *Planner) facts(p *logic.Predicate, given logic.Mask) *Procedure {
	s := pl.measure(p)
	if given == 0 {
		return &Procedure{Predicate: p, Method: Read, Estimate: Estimate{Rows: s.rows, Cost: 1 + s.rows/4}}
	}
	columns := given.Columns()
	lead := slices.MaxFunc(columns, func(a, b int) int { return int(s.distinct[a] - s.distinct[b]) })
	// Columns are seldom independent, so all but the best count for less.
	rows := s.rows / max(1, s.distinct[lead])
	for _, c := range columns {
		if c != lead {
			rows /= math.Sqrt(max(1, s.distinct[c]))
		}
	}
	if given == logic.All(p.Arity) {
		rows = min(rows, 0.5)
	}
	if p.Kind != logic.Stored {
		return indexed(pl.Procedure(p, 0), given, rows)
	}
	return &Procedure{Predicate: p, Key: given, Method: Seek, Lead: lead, Estimate: Estimate{Rows: rows, Cost: seekCost}}
}
