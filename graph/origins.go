package graph

import (
	"iter"
	"slices"
)

// Origin is where a fact was read.
type Origin struct {
	// Source names the file or built-in source that was read.
	Source string
	// Line is 0 if it is unknown.
	Line int
	// Label is the fact's own label, if that file gave it one.
	Label string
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
		count := 1 // the one fact that a predicate with no arguments can have takes no cells
		if arity > 0 {
			count = len(tuples) / arity
		}
		for n := range count {
			if tuple := tuples[n*arity:][:arity]; !yield(tuple, r.Origins(tuple)) {
				return
			}
		}
	}
}

// scan yields every tuple in order, with the parts of sources that hold it. It caches nothing, and each step
// overwrites both slices of the step before.
func (r *Relation) scan() iter.Seq2[[]ID, []*Source] {
	return func(yield func([]ID, []*Source) bool) {
		arity := r.key.Arity
		cursors := make([]rowCursor, len(r.tables))
		for i, t := range r.tables {
			cursors[i] = rowCursor{table: t, block: rows{width: arity + 2}}
		}
		tuple, holders := make([]ID, arity), []*Source{}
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
			holders = holders[:0]
			for i := range cursors {
				for c := &cursors[i]; c.row() != nil && slices.Equal(c.row()[:arity], tuple); c.at += c.block.width {
					holders = append(holders, &c.table.segment.Sources[c.row()[arity]].Source)
				}
			}
			if !yield(tuple, holders) {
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
