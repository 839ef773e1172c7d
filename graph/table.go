package graph

import (
	"slices"
	"sync/atomic"
)

const (
	rowsPerBlock = 2048
	// maxIndexes bounds the copies of a very wide predicate; its later columns are searched by scanning.
	maxIndexes = 8
)

// tableInfo describes one predicate's rows in one segment.
//
// Index c holds every row with column c moved to the front, sorted. The source follows the tuple, and in index 0 the
// line follows that. An index is a block that lists each block's first row, then full blocks but for the last.
type tableInfo struct {
	Key        Key
	FirstBlock int
	// Rows counts a tuple once for each source that holds it; Tuples counts it once.
	Rows, Tuples int
	Indexes      []indexInfo
	Sources      []ID
}

type indexInfo struct {
	Least, Most ID
	Distinct    int
}

func (t *tableInfo) blocksPerIndex() int { return 1 + (t.Rows+rowsPerBlock-1)/rowsPerBlock }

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

// encodeTable returns the description and blocks for sorted rows.
func encodeTable(key Key, r rows, sources int) (tableInfo, [][]byte) {
	info := tableInfo{Key: key, Rows: r.len(), Tuples: r.distinct(key.Arity)}
	present := make([]bool, sources)
	for i := key.Arity; i < len(r.cells); i += r.width {
		present[r.cells[i]] = true
	}
	for source, ok := range present {
		if ok {
			info.Sources = append(info.Sources, ID(source))
		}
	}
	blocks := info.addIndex(nil, r)
	if key.Arity < 2 {
		return info, blocks
	}
	moved := rows{key.Arity + 1, make([]ID, info.Rows*(key.Arity+1))}
	for c := 1; c < min(key.Arity, maxIndexes); c++ {
		for i := range info.Rows {
			from, to := r.row(i), moved.row(i)
			for column := range to {
				to[position(column, c)] = from[column]
			}
		}
		moved.sort(1)
		blocks = info.addIndex(blocks, moved)
	}
	return info, blocks
}

func (t *tableInfo) addIndex(blocks [][]byte, r rows) [][]byte {
	t.Indexes = append(t.Indexes, indexInfo{Least: r.cells[0], Most: r.row(r.len() - 1)[0], Distinct: r.distinct(1)})
	firsts := rows{width: r.width}
	for i := 0; i < r.len(); i += rowsPerBlock {
		firsts.cells = append(firsts.cells, r.row(i)...)
	}
	blocks = append(blocks, packRows(firsts))
	for chunk := range slices.Chunk(r.cells, rowsPerBlock*r.width) {
		blocks = append(blocks, packRows(rows{r.width, chunk}))
	}
	return blocks
}

// table reads one predicate's rows in one segment, as far as a snapshot shows their sources.
type table struct {
	*tableInfo
	segment *segment
	blocks  []atomic.Pointer[packedRows]
	// hidden marks the sources to leave out, by number. It is nil if the table holds none of them.
	hidden []bool
}

// plain reports whether each row is a visible tuple of its own.
func (t *table) plain() bool { return t.hidden == nil && t.Rows == t.Tuples }

// uncached returns the table for a single pass, whose blocks go when it does.
func (t table) uncached() *table {
	t.blocks = make([]atomic.Pointer[packedRows], len(t.blocks))
	return &t
}

func (t *table) block(c, n int) *packedRows {
	n += c * t.blocksPerIndex()
	return cachedBlock(&t.blocks[n], t.segment, t.FirstBlock+n, openPackedRows)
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
	r := rows{width, make([]ID, (to-from)*width)}
	for at := from; at < to; {
		b := t.block(c, 1+at/rowsPerBlock)
		if b == nil {
			return rows{width: width}
		}
		first := at % rowsPerBlock
		last := min(b.count, first+to-at)
		for column := range width {
			b.columns[position(column, c)].unpack(r.cells[(at-from)*width+column:], width, first, last)
		}
		at += last - first
	}
	if t.hidden == nil {
		return r
	}
	visible := r.cells[:0]
	for row := range slices.Chunk(r.cells, width) {
		if !t.hidden[row[t.Key.Arity]] {
			visible = append(visible, row...)
		}
	}
	return rows{width, visible}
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
