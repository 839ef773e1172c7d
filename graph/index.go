package graph

import "slices"

// encodeTable emits the blocks for sorted rows, and returns their description.
// It leaves the rows in disorder, and emit must not keep a block.
func encodeTable(key Key, r rows, sources int, sorter *sorter, emit func(block rows)) tableInfo {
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
	info.addIndex(r, r.width, emit)
	for c := 1; c < min(key.Arity, maxIndexes); c++ {
		// This turns the columns of one index into those of the next. The columns from c on are in order already.
		for row := range slices.Chunk(r.cells, r.width) {
			row[0], row[c] = row[c], row[0]
		}
		sorter.sort(r, c)
		info.addIndex(r, info.width(c), emit)
	}
	return info
}

// addIndex emits the blocks of one index: the first few columns of some sorted rows.
func (t *tableInfo) addIndex(r rows, width int, emit func(rows)) {
	t.Indexes = append(t.Indexes, indexInfo{Least: r.cells[0], Most: r.row(t.Rows - 1)[0], Distinct: r.distinct(1)})
	var block []ID
	emitRows := func(from, to, step int) {
		block = block[:0]
		for i := from; i < to; i += step {
			block = append(block, r.row(i)[:width]...)
		}
		emit(rows{width, block})
	}
	emitRows(0, t.Rows, rowsPerBlock)
	for from := 0; from < t.Rows; from += rowsPerBlock {
		emitRows(from, min(t.Rows, from+rowsPerBlock), 1)
	}
}
