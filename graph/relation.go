package graph

import (
	"slices"
	"sync"
)

// Relation is the set of one predicate's tuples, whatever the number of sources that hold each.
// Tuples come flat, Arity IDs each, sorted by ID column by column. Callers must not change them.
type Relation struct {
	key    Key
	tables []*table
	count  int // -1 if it has to be counted
	once   sync.Once
	all    []ID
}

// Key returns the relation's predicate.
func (r *Relation) Key() Key { return r.key }

// Len returns the number of tuples.
func (r *Relation) Len() int {
	switch {
	case r.count >= 0:
		return r.count
	case r.key.Arity == 0:
		return 1
	}
	return len(r.All()) / r.key.Arity
}

// Distinct estimates the number of different values in a column. The estimate is never too low.
func (r *Relation) Distinct(column int) int {
	if column >= maxIndexes {
		return r.Len()
	}
	n := 0
	for _, t := range r.tables {
		n += t.Indexes[column].Distinct
	}
	return min(n, r.Len())
}

// All returns every tuple, and keeps them for the next call.
func (r *Relation) All() []ID {
	r.once.Do(func() {
		if r.key.Arity == 0 {
			return
		}
		for _, t := range slices.Backward(r.tables) {
			r.all = union(t.tuples(0, 0, t.Rows), r.all, r.key.Arity)
		}
	})
	return r.all
}

// Match returns the tuples with a value in a column. It reads only the blocks that hold them.
func (r *Relation) Match(column int, value ID) []ID {
	var found []ID
	if column >= maxIndexes {
		for tuple := range slices.Chunk(r.All(), r.key.Arity) {
			if tuple[column] == value {
				found = append(found, tuple...)
			}
		}
		return found
	}
	for _, t := range slices.Backward(r.tables) {
		if from, to := t.span(column, []ID{value}); from < to {
			found = union(t.tuples(column, from, to), found, r.key.Arity)
		}
	}
	return found
}

// Has reports whether the relation holds a tuple.
func (r *Relation) Has(tuple []ID) bool {
	for _, t := range r.tables {
		if from, to := t.span(0, tuple); from < to && (t.hidden == nil || t.stored(from, to).len() > 0) {
			return true
		}
	}
	return false
}
