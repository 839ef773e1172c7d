package graph

import "slices"

// rows is a flat table of numbers. Stored rows hold a tuple, then its source's number, then its line.
type rows struct {
	width int
	cells []ID
}

func (r rows) len() int       { return len(r.cells) / r.width }
func (r rows) row(i int) []ID { return r.cells[i*r.width : (i+1)*r.width] }

// join returns the rows followed by more, and may share memory with either.
func (r rows) join(cells []ID) rows {
	if len(r.cells) == 0 {
		return rows{r.width, cells}
	}
	return rows{r.width, append(r.cells, cells...)}
}

// without drops, in place, the rows whose value in a column is marked. The marks may be nil.
func (r rows) without(column int, marks []bool) rows {
	if marks == nil {
		return r
	}
	kept := 0
	for i := 0; i < len(r.cells); i += r.width {
		if marks[r.cells[i+column]] {
			continue
		}
		if kept != i {
			copy(r.cells[kept:], r.cells[i:i+r.width])
		}
		kept += r.width
	}
	return rows{r.width, r.cells[:kept]}
}

// renumber replaces each value in the first few columns by its entry in a list.
func (r rows) renumber(columns int, numbers []ID) {
	for row := range slices.Chunk(r.cells, r.width) {
		for c, n := range row[:columns] {
			row[c] = numbers[n]
		}
	}
}

// sort orders the rows by their first few columns, and keeps the order of rows that agree on those.
func (r rows) sort(columns int) { r.sortWith(columns, nil) }

// sortWith is sort with spare room, which it uses if there is enough.
func (r rows) sortWith(columns int, spare []ID) {
	n, sorted := r.len(), 1
	for sorted < n && slices.Compare(r.row(sorted - 1)[:columns], r.row(sorted)[:columns]) <= 0 {
		sorted++
	}
	switch {
	case sorted >= n:
	case n <= 48:
		r.insertionSort(columns, sorted)
	default:
		r.radixSort(columns, slices.Grow(spare[:0], len(r.cells))[:len(r.cells)])
	}
}

func (r rows) insertionSort(columns, sorted int) {
	for i := sorted; i < r.len(); i++ {
		for j := i; j > 0 && slices.Compare(r.row(j - 1)[:columns], r.row(j)[:columns]) > 0; j-- {
			a, b := r.row(j-1), r.row(j)
			for c := range a {
				a[c], b[c] = b[c], a[c]
			}
		}
	}
}

func (r rows) radixSort(columns int, to []ID) {
	digitBits := 11
	if r.len() < 4096 {
		digitBits = 8
	}
	mask := ID(1)<<digitBits - 1
	from, starts := r.cells, make([]int, mask+1)
	for c := columns - 1; c >= 0; c-- {
		var varying ID
		for i := c; i < len(from); i += r.width {
			varying |= from[i] ^ from[c]
		}
		for shift := 0; varying>>shift != 0; shift += digitBits {
			if varying>>shift&mask == 0 {
				continue
			}
			clear(starts)
			for i := c; i < len(from); i += r.width {
				starts[from[i]>>shift&mask] += r.width
			}
			total := 0
			for digit, size := range starts {
				starts[digit], total = total, total+size
			}
			for i := 0; i < len(from); i += r.width {
				row := from[i : i+r.width]
				start := &starts[row[c]>>shift&mask]
				target := to[*start:][:len(row)]
				for j, cell := range row { //nolint:staticcheck // a call to copy costs more than these few cells
					target[j] = cell
				}
				*start += r.width
			}
			from, to = to, from
		}
	}
	if &from[0] != &r.cells[0] {
		copy(r.cells, from)
	}
}

// unique keeps the first of each run of rows that agree on their first few columns.
func (r rows) unique(columns int) rows {
	kept := min(1, r.len())
	for i, n := 1, r.len(); i < n; i++ {
		if row := r.row(i); !slices.Equal(row[:columns], r.row(kept - 1)[:columns]) {
			if kept != i {
				copy(r.row(kept), row)
			}
			kept++
		}
	}
	return rows{r.width, r.cells[:kept*r.width]}
}

// distinct counts the different values in the first few columns of sorted rows.
func (r rows) distinct(columns int) int {
	count := min(1, r.len())
	for i, n := 1, r.len(); i < n; i++ {
		if !slices.Equal(r.row(i)[:columns], r.row(i - 1)[:columns]) {
			count++
		}
	}
	return count
}

// union merges two sorted lists of distinct tuples.
func union(a, b []ID, arity int) []ID {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	out := make([]ID, 0, len(a)+len(b))
	for ; len(b) > 0; b = b[arity:] {
		before := 0
		for before < len(a) && (a[before] < b[0] || slices.Compare(a[before:before+arity], b[:arity]) < 0) {
			before += arity
		}
		out, a = append(out, a[:before]...), a[before:]
		if len(a) == 0 || !slices.Equal(a[:arity], b[:arity]) {
			out = append(out, b[:arity]...)
		}
	}
	return append(out, a...)
}

// sortedOrder returns the positions of the terms in dictionary order.
// It sorts by eight bytes at a time, so that long shared prefixes are not compared again and again.
func sortedOrder(terms []Term) []ID {
	const width = 3 // eight bytes of a term, then its position
	all := rows{width, make([]ID, width*len(terms))}
	for i, t := range terms {
		all.cells[width*i], all.cells[width*i+2] = ID(t.Kind), ID(i)
	}
	var refine func(r rows, depth int)
	refine = func(r rows, depth int) {
		r.sort(2)
		for start, n := 0, r.len(); start < n; {
			end := start + 1
			for end < n && slices.Equal(r.row(start)[:2], r.row(end)[:2]) {
				end++
			}
			tied := rows{width, r.cells[start*width : end*width]}
			start = end
			if tied.len() > 1 && loadBytes(tied, terms, depth) {
				refine(tied, depth+7)
			}
		}
	}
	refine(all, 0)
	order := make([]ID, len(terms))
	for i := range order {
		order[i] = all.cells[width*i+2]
	}
	return order
}

// loadBytes puts into each row seven bytes of its term and how many of them exist. It reports whether any did.
func loadBytes(r rows, terms []Term, depth int) (found bool) {
	for i := range r.len() {
		row := r.row(i)
		text := terms[row[2]].Text
		text = text[min(depth, len(text)):min(depth+7, len(text))]
		chunk := uint64(len(text))
		for j := range len(text) {
			chunk |= uint64(text[j]) << (56 - 8*j)
		}
		row[0], row[1] = ID(chunk>>32), ID(chunk)
		found = found || chunk != 0
	}
	return found
}
