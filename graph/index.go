package graph

import "slices"

// encodeTable emits the blocks for sorted rows, and returns their description.
// emit must not keep a block. spare is memory that it may use for sorting, and may be nil.
func encodeTable(key Key, r rows, sources int, spare []ID, emit func(block rows)) tableInfo {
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
	info.addIndex(r, r.width, emit, func(block []ID, i int) []ID { return append(block, r.row(i)...) })
	if key.Arity < 2 {
		return info
	}
	// Only a column's values and the rows' numbers are sorted, which takes less time and room than whole rows would.
	var sorter sorter
	if len(spare) >= 4*info.Rows {
		sorter.spare = spare[2*info.Rows:]
	}
	order := rows{2, slices.Grow(spare[:0], 2*info.Rows)[:2*info.Rows]}
	for c := 1; c < min(key.Arity, maxIndexes); c++ {
		for i := range info.Rows {
			order.cells[2*i], order.cells[2*i+1] = r.cells[i*r.width+c], ID(i)
		}
		sorter.sort(order, 1)
		info.addIndex(order, info.width(c), emit, func(block []ID, i int) []ID {
			row := r.row(int(order.cells[2*i+1]))
			block = append(block, row[c])
			for column, id := range row[:key.Arity+1] {
				if column != c {
					block = append(block, id)
				}
			}
			return block
		})
	}
	return info
}

// addIndex emits the blocks of one index. The first column of keys holds the values that the index is sorted by, and
// appendRow appends the ith row of the index to a block.
func (t *tableInfo) addIndex(keys rows, width int, emit func(rows), appendRow func(block []ID, i int) []ID) {
	t.Indexes = append(t.Indexes, indexInfo{Least: keys.cells[0], Most: keys.row(t.Rows - 1)[0], Distinct: keys.distinct(1)})
	var block []ID
	emitRows := func(from, to, step int) {
		block = block[:0]
		for i := from; i < to; i += step {
			block = appendRow(block, i)
		}
		emit(rows{width, block})
	}
	emitRows(0, t.Rows, rowsPerBlock)
	for from := 0; from < t.Rows; from += rowsPerBlock {
		emitRows(from, min(t.Rows, from+rowsPerBlock), 1)
	}
}
