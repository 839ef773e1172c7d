// Package factstore is all that the rule engine knows about stored facts: one interface, which OfSnapshot implements
// for the Badger store and OfCayley for any Cayley graph.
package factstore

import "procreason/graph"

// Store is a set of facts that does not change while it is in use. It is safe for concurrent use.
// A read that cannot be completed returns an error, never a part of its result.
//
// Facts travel as rows of IDs. A term has one ID, which is above 0 and below graph.MaxID.
type Store interface {
	// Predicates lists the predicates that have facts.
	Predicates() ([]graph.PredicateInfo, error)
	// Relation returns a predicate's facts, or nil if it has none.
	Relation(key graph.Key) (Relation, error)
	// Lookup returns a term's ID, or 0 if it has none. It gives the same answer each time.
	Lookup(term graph.Term) (graph.ID, error)
	// Term returns the term with an ID.
	Term(id graph.ID) (graph.Term, error)
}

// Relation is the distinct facts of one predicate. Its rows come flat: the facts edge(1, 2) and edge(1, 3) are
// [1 2 1 3]. They are sorted by ID, column by column, and callers must not change them.
type Relation interface {
	// Len returns the number of facts.
	Len() int
	// Distinct estimates the number of different values in a column, for the planner.
	Distinct(column int) int
	// All returns every row.
	All() ([]graph.ID, error)
	// Match returns the rows that have a value in a column.
	Match(column int, value graph.ID) ([]graph.ID, error)
	// Count returns the number of rows that Match would.
	Count(column int, value graph.ID) (int, error)
	// Origins says where a fact was stated, for its proof.
	Origins(row []graph.ID) ([]graph.Origin, error)
}

// Shortcuts is an optional part of a Store. It tells the engine about terms without reading them, which changes no result.
type Shortcuts interface {
	// HighestID returns the highest ID in use, so that an array can stand in for a hash table.
	HighestID() graph.ID
	// SkipToNumber returns the index of the first ID that may stand for a number, or len(ids). It is always safe to say 0.
	SkipToNumber(ids []graph.ID) int
	// InOrder reports whether the IDs from a to b stand for no numbers, and are in the order of their terms' kinds and
	// texts. It is always safe to say false.
	InOrder(a, b graph.ID) bool
}

// Drawer is an optional part of a Relation, which gives some rows of Match without reading the others.
type Drawer interface {
	// Draw returns about so many of the rows, and the same ones each time.
	Draw(column int, value graph.ID, most int) ([]graph.ID, error)
}

// Draw is Drawer's method for any relation with so many columns.
func Draw(r Relation, arity, column int, value graph.ID, most int) ([]graph.ID, error) {
	if s, ok := r.(Drawer); ok {
		return s.Draw(column, value, most)
	}
	all, err := r.Match(column, value)
	return graph.DrawFrom(all, arity, most), err
}

// Trimmer is an optional part of a Store that keeps what it has read. The engine calls Trim after each run.
type Trimmer interface{ Trim() }

// SourceFilter is an optional part of a Store. With it, a rule file hides the facts that were once ingested from it.
type SourceFilter interface {
	// Without returns the facts of all other sources, under the same IDs.
	Without(sources []string) Store
}
