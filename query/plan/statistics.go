package plan

import (
	"math"
	"slices"

	"procreason/graph"
	"procreason/query/logic"
)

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
	// Columns are seldom independent, so only the one that narrows the rows most is counted in full.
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
