// Package stored reads the facts about a node straight from a snapshot, where a query would cost more than the reading.
package stored

import (
	"iter"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
)

// Match yields the stored facts that have a value in a column. The slice is reused.
func Match(v *graph.Snapshot, p *vocab.Predicate, column int, value graph.Term) iter.Seq[[]graph.Term] {
	return func(yield func([]graph.Term) bool) {
		fact := make([]graph.Term, len(p.Args))
		for tuple := range slices.Chunk(Tuples(v, p, column, value), len(fact)) {
			for i, id := range tuple {
				fact[i] = v.Term(id)
			}
			if !yield(fact) {
				return
			}
		}
	}
}

// Tuples is Match as IDs, flat, for a caller that spells only a few of many.
func Tuples(v *graph.Snapshot, p *vocab.Predicate, column int, value graph.Term) []graph.ID {
	relation := v.Relation(graph.KeyOf(p))
	if relation == nil {
		return nil
	}
	if id, ok := v.Lookup(value); ok {
		return relation.Match(column, id)
	}
	return nil
}

// About returns a function that gives the tuples of a predicate that start with a node, flat.
func About(v *graph.Snapshot, p *vocab.Predicate) func(node graph.ID) []graph.ID {
	relation := v.Relation(graph.KeyOf(p))
	return func(node graph.ID) []graph.ID {
		if relation == nil {
			return nil
		}
		return relation.Match(0, node)
	}
}

// Value returns what a binary predicate says of a node, or the zero Term.
func Value(v *graph.Snapshot, p *vocab.Predicate, node graph.Term) graph.Term {
	for fact := range Match(v, p, 0, node) {
		return fact[1]
	}
	return graph.Term{}
}

// Copy adds to a batch all that a snapshot holds of some predicates.
func Copy(v *graph.Snapshot, b *graph.Batch, predicates ...*vocab.Predicate) {
	for _, p := range predicates {
		relation, args := v.Relation(graph.KeyOf(p)), make([]graph.Term, len(p.Args))
		if relation == nil {
			continue
		}
		for tuple := range slices.Chunk(relation.All(), len(args)) {
			for i, id := range tuple {
				args[i] = v.Term(id)
			}
			b.Add(p, args...)
		}
	}
}

// ValuesIn maps the first argument of each fact of a predicate in a batch to its second.
func ValuesIn(b *graph.Batch, p *vocab.Predicate) map[graph.Term]graph.Term {
	values := map[graph.Term]graph.Term{}
	for fact := range b.FactsOf(graph.KeyOf(p)) {
		values[fact.Args[0]] = fact.Args[1]
	}
	return values
}
