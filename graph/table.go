package graph

import (
	"bytes"
	"iter"
	"sync/atomic"
)

const (
	rowsPerBlock = 2048
	// maxIndexes bounds the copies of a very wide predicate; its later columns are searched by scanning.
	maxIndexes = 8
)

// tableInfo describes one predicate's rows in one segment.
//
// There is an index for each argument. Index c holds every row, sorted, with argument c moved to the front: the fact
// trip(ann, rome, 3) is (ann, rome, 3, source, line) in index 0, and (rome, ann, 3, source) in index 1.
// The first block of an index lists the first row of each of its other blocks, which are all full but for the last.
// In format 2, erased rows left gaps at the ends of blocks, and are still included in the counts here.
type tableInfo struct {
	Key        Key
	FirstBlock int
	// Rows counts a tuple once for each source that holds it; Tuples counts it once.
	Rows, Tuples int
	Indexes      []indexInfo
	Sources      []ID
	cache        []atomic.Pointer[packedRows]
}

type indexInfo struct {
	Least, Most ID
	Distinct    int
}

func (t *tableInfo) blocksPerIndex() int { return 1 + (t.Rows+rowsPerBlock-1)/rowsPerBlock }

// width returns the number of columns in index c.
func (t *tableInfo) width(c int) int { return t.Key.Arity + 2 - min(c, 1) }

// position says where index c keeps a column of the tuple.
func position(column, c int) int {
	switch {
	case column == c:
		return 0
	case column < c:
		return column + 1
	}
	return column
}

// table reads one predicate's rows in one segment, as far as a snapshot shows their sources.
type table struct {
	*tableInfo
	segment *segment
	// hidden marks the sources to leave out, by number. It is nil if the table holds none of them.
	hidden []bool
}

// plain reports whether no row is hidden and no tuple has two sources, so that counting rows counts tuples.
func (t *table) plain() bool { return t.hidden == nil && t.Rows == t.Tuples }

func (t *table) block(c, n int) *packedRows {
	n += c * t.blocksPerIndex()
	return cachedBlock(&t.cache[n], t.segment, t.FirstBlock+n, func(data []byte) (*packedRows, int) {
		b := openPackedRows(bytes.Clone(data))
		return b, len(data) + 2*b.count*t.Key.Arity // about two bytes for each decoded value
	})
}

// span returns the range of rows in index c that start with the key.
func (t *table) span(c int, key []ID) (from, to int) {
	if len(key) > 0 && (key[0] < t.Indexes[c].Least || key[0] > t.Indexes[c].Most) {
		return 0, 0
	}
	firsts := t.block(c, 0)
	if firsts == nil {
		return 0, 0
	}
	bound := func(past bool) int {
		if n := firsts.search(key, past); n > 0 {
			if b := t.block(c, n); b != nil {
				return (n-1)*rowsPerBlock + b.search(key, past)
			}
		}
		return 0
	}
	from = bound(false)
	return from, max(from, bound(true))
}

// read returns a range of index c's visible rows with their columns back in order, cut to a width.
func (t *table) read(c, from, to, width int) rows {
	if t.hidden != nil && width == t.Key.Arity {
		wide := t.read(c, from, to, width+1)
		for i := range wide.len() {
			copy(wide.cells[i*width:], wide.row(i)[:width])
		}
		return rows{width, wide.cells[:wide.len()*width]}
	}
	r := rows{width, make([]ID, 0, (to-from)*width)}
	for at := from; at < to; at += rowsPerBlock - at%rowsPerBlock {
		b := t.block(c, 1+at/rowsPerBlock)
		if b == nil {
			return rows{width: width}
		}
		first := at % rowsPerBlock
		r = b.appendTo(r, c, first, min(b.count, first+to-at))
	}
	return r.without(t.Key.Arity, t.hidden)
}

// scan yields the visible rows of index c as read does, block by block. It caches nothing, and reuses the rows' memory.
func (t *table) scan(c, width int) iter.Seq[rows] {
	return func(yield func(rows) bool) {
		r := rows{width: width}
		for n := 1; n < t.blocksPerIndex(); n++ {
			if r = t.readBlock(c, n, r); !yield(r) {
				return
			}
		}
	}
}

// readBlock returns the visible rows of the nth block of index c, in the memory of some other rows.
func (t *table) readBlock(c, n int, reuse rows) rows {
	reuse.cells = reuse.cells[:0]
	t.segment.read(t.FirstBlock+c*t.blocksPerIndex()+n, func(data []byte) {
		b := openPackedRows(data)
		reuse = b.appendTo(reuse, c, 0, b.count)
	})
	return reuse.without(t.Key.Arity, t.hidden)
}

// tuples returns the distinct visible tuples in a range of index c.
func (t *table) tuples(c, from, to int) []ID {
	r := t.read(c, from, to, t.Key.Arity)
	if t.Rows != t.Tuples {
		r = r.unique(r.width)
	}
	return r.cells
}

// stored returns a range of the visible rows with their sources and lines.
func (t *table) stored(from, to int) rows { return t.read(0, from, to, t.Key.Arity+2) }
