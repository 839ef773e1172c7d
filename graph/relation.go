package graph

import (
	"iter"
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

// Origin is where a fact was read.
type Origin struct {
	// Source names the file or built-in source that was read.
	Source string
	// Line is 0 if it is unknown.
	Line int
	// Label is the fact's own label, if that file gave it one.
	Label string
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

// Distinct estimates the number of different values in a column. It never errs low.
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

// Sample returns the first few tuples of Match, and the number of them all. It is quick on a hub.
func (r *Relation) Sample(column int, value ID, limit int) (tuples []ID, count int) {
	var holder *table
	var from, to, holders int
	if column < maxIndexes {
		for _, t := range r.tables {
			if first, last := t.span(column, []ID{value}); first < last {
				holder, from, to, holders = t, first, last, holders+1
			}
		}
		if holders == 0 {
			return nil, 0
		}
	}
	if holders == 1 && holder.plain() {
		return holder.tuples(column, from, from+min(limit, to-from)), to - from
	}
	tuples = r.Match(column, value)
	count = len(tuples) / r.key.Arity
	return tuples[:min(limit, count)*r.key.Arity], count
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

// Origins returns where each source that holds a tuple first states it, oldest source first.
func (r *Relation) Origins(tuple []ID) []Origin {
	var origins []Origin
	for _, t := range r.tables {
		for row := range slices.Chunk(t.stored(t.span(0, tuple)).cells, len(tuple)+2) {
			origins = append(origins, t.origin(row))
		}
	}
	return origins
}

func (t *table) origin(row []ID) Origin {
	source, line := &t.segment.Sources[row[t.Key.Arity]], int(row[t.Key.Arity+1])
	if source.File != "" {
		return Origin{Source: source.File, Line: line, Label: source.Name}
	}
	return Origin{Source: source.Name, Line: line}
}

// withOrigins yields each of some tuples with its origins.
func (r *Relation) withOrigins(tuples []ID) iter.Seq2[[]ID, []Origin] {
	return func(yield func([]ID, []Origin) bool) {
		arity := r.key.Arity
		for n := range max(len(tuples), 1-arity) / max(1, arity) { // a fact with no arguments takes no cells
			if tuple := tuples[n*arity:][:arity]; !yield(tuple, r.Origins(tuple)) {
				return
			}
		}
	}
}

// scan yields every tuple in order with its origins. It caches nothing, and reuses the memory of both.
func (r *Relation) scan() iter.Seq2[[]ID, []Origin] {
	return func(yield func([]ID, []Origin) bool) {
		arity := r.key.Arity
		cursors := make([]rowCursor, len(r.tables))
		for i, t := range r.tables {
			cursors[i] = rowCursor{table: t, block: rows{width: arity + 2}}
		}
		tuple, origins := make([]ID, arity), []Origin{}
		for {
			var least []ID
			for i := range cursors {
				if row := cursors[i].row(); row != nil && (least == nil || slices.Compare(row[:arity], least) < 0) {
					least = row[:arity]
				}
			}
			if least == nil {
				return
			}
			copy(tuple, least)
			origins = origins[:0]
			for i := range cursors {
				for c := &cursors[i]; c.row() != nil && slices.Equal(c.row()[:arity], tuple); c.at += c.block.width {
					origins = append(origins, c.table.origin(c.row()))
				}
			}
			if !yield(tuple, origins) {
				return
			}
		}
	}
}

// rowCursor steps through the visible rows of a table.
type rowCursor struct {
	table      *table
	block      rows
	number, at int // of the block, and of the row's first cell
}

// row returns the row at the cursor, or nil at the end.
func (c *rowCursor) row() []ID {
	for c.at == len(c.block.cells) {
		if c.number+1 == c.table.blocksPerIndex() {
			return nil
		}
		c.number, c.at, c.block = c.number+1, 0, c.table.readBlock(0, c.number+1, c.block)
	}
	return c.block.cells[c.at:][:c.block.width]
}
