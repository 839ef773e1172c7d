package graph

import "slices"

// EdgeGroup is the facts of one predicate that have a node in one column.
// For a binary predicate, column 0 gives the edges out of the node and column 1 the edges into it.
type EdgeGroup struct {
	Key    Key
	Column int
	// Count is the number of all such facts, and Tuples holds the first few, flat.
	Count  int
	Tuples []ID
}

// Edges returns the facts that mention a node, by predicate and column, with at most limit tuples in each group.
// A fact that has the node in several columns stands only under the first.
func (v *Snapshot) Edges(node ID, limit int) []EdgeGroup {
	var groups []EdgeGroup
	v.eachEdgeGroup(node, limit, func(g EdgeGroup) bool {
		if n := len(groups); n > 0 && groups[n-1].Key == g.Key {
			g = withoutRepeats(v.Relation(g.Key), g, node, limit)
		}
		if g.Count > 0 {
			groups = append(groups, g)
		}
		return true
	})
	return groups
}

func withoutRepeats(r *Relation, g EdgeGroup, node ID, limit int) EdgeGroup {
	if g.Key.Arity == 2 && !r.Has([]ID{node, node}) {
		return g // so a hub is not read whole
	}
	g.Tuples, g.Count = nil, 0
	for tuple := range slices.Chunk(r.Match(g.Column, node), g.Key.Arity) {
		if slices.Index(tuple, node) != g.Column {
			continue
		}
		if g.Count++; g.Count <= limit {
			g.Tuples = append(g.Tuples, tuple...)
		}
	}
	return g
}

func (v *Snapshot) eachEdgeGroup(node ID, limit int, yield func(EdgeGroup) bool) {
	for _, p := range v.generation.Predicates {
		r := v.Relation(p.Key)
		for column := 0; r != nil && column < p.Key.Arity; column++ {
			if tuples, count := r.Sample(column, node, limit); count > 0 && !yield(EdgeGroup{p.Key, column, count, tuples}) {
				return
			}
		}
	}
}
