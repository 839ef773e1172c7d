package plan

import (
	"slices"

	"procreason/query/logic"
)

// Walk describes loops that only follow edges: each replaces the value in one column by its neighbours in a relation.
type Walk struct {
	Column int
	Edges  []Edge
}

// Edge is a lookup by one column, whose rows have the neighbour in column To.
type Edge struct {
	Procedure *Procedure
	To, Width int
}

// walk returns the Walk that a partitioned procedure's loops amount to, or nil.
func (p *Procedure) walk() *Walk {
	varying := (logic.All(p.Predicate.Arity) &^ p.Pivot).Columns()
	if len(varying) != 1 {
		return nil
	}
	w := &Walk{Column: varying[0]}
	for _, r := range p.Loops {
		if len(r.Entry.Check) > 0 || len(r.Steps) != 1 {
			return nil
		}
		s := &r.Steps[0]
		to := slices.Index(s.Args, r.Head[w.Column])
		if s.Kind != logic.Call || s.Given.Len() != 1 || len(s.Check) > 0 || to < 0 || s.Given.Has(to) ||
			logic.Pick(s.Given, s.Args)[0] != r.Entry.Set[w.Column].Slot {
			return nil
		}
		w.Edges = append(w.Edges, Edge{s.Procedure, to, s.Predicate.Width()})
	}
	return w
}

// scans reports whether a procedure that is not recursive suits the Scan method.
func (p *Procedure) scans() bool {
	if p.Key != 0 || len(p.Seeds) != 1 || len(p.Pools) > 0 {
		return false
	}
	r := p.Seeds[0]
	return r.Scanned() > 0 && slices.Contains(r.Head, r.Steps[0].Args[0])
}

// shortenPool finds the shortcuts for some rules that aggregate together.
func (p *Procedure) shortenPool(pool []*Rule) {
	for _, r := range pool {
		last := &r.Steps[len(r.Steps)-1]
		r.CountsLast = len(r.Aggregates) == 1 && r.Aggregates[0].Function == logic.Count && last.Kind == logic.Call &&
			len(last.Check) == 0 && !slices.ContainsFunc(last.Set, func(c Cell) bool { return slices.Contains(r.Head, c.Slot) })
	}
	if r := pool[0]; p.Key == 0 && len(pool) == 1 && r.Scanned() > 0 && r.Grouping().Len() == 1 {
		if column := slices.Index(r.Steps[0].Args, logic.Pick(r.Grouping(), r.Head)[0]); column >= 0 {
			r.ScanOrder = 1 << column
		}
	}
}

// Scanned returns the number of rows of the stored relation that a rule starts by reading whole, or 0.
func (r *Rule) Scanned() int {
	if len(r.Steps) == 0 {
		return 0
	}
	s := &r.Steps[0]
	if s.Kind != logic.Call || s.Procedure.Predicate.Kind != logic.Stored || s.Given != 0 || len(s.Args) == 0 {
		return 0
	}
	return s.Procedure.Predicate.Relation.Len()
}

// separable reports whether several machines can run the rules at once: they only read the store and test identity,
// so they make no new symbols, give no warnings, and need no memos of the run.
func separable(rules []*Rule) bool {
	for _, r := range rules {
		for _, s := range r.Steps {
			if s.Kind == logic.Assign || s.Kind == logic.Compare || s.Procedure != nil && s.Procedure.Predicate.Kind != logic.Stored {
				return false
			}
		}
	}
	return true
}
