package graph

import (
	"math/bits"
	"slices"
)

// sorter sorts rows, and keeps the room that this takes for the next time.
type sorter struct{ spare []ID }

// mostSpare is the most cells that are sorted by way of a second copy. Tests lower it.
var mostSpare = 1 << 20

// sort orders rows by their first few columns. Rows that agree on those keep their order or, in a very large table,
// are ordered by the other columns.
func (s *sorter) sort(r rows, columns int) {
	n, sorted := r.len(), 1
	for sorted < n && slices.Compare(r.row(sorted - 1)[:columns], r.row(sorted)[:columns]) <= 0 {
		sorted++
	}
	switch {
	case sorted >= n:
	case n <= 48:
		r.insertionSort(columns, sorted)
	case len(r.cells) > mostSpare:
		for _, part := range r.partition() {
			s.sort(part, r.width)
		}
	default:
		s.spare = slices.Grow(s.spare[:0], len(r.cells))[:len(r.cells)]
		r.radixSort(columns, s.spare)
	}
}

// varying returns the bits in which the values of a column differ.
func (r rows) varying(column int) (differing ID) {
	for i := column; i < len(r.cells); i += r.width {
		differing |= r.cells[i] ^ r.cells[column]
	}
	return differing
}

// partition deals rows that are not all the same into parts, in place, by the first eight bits in which they differ.
func (r rows) partition() (parts []rows) {
	column, differing := 0, r.varying(0)
	for ; differing == 0; differing = r.varying(column) {
		column++
	}
	shift := max(0, bits.Len32(uint32(differing))-8)
	var next, ends [256]int
	for i := column; i < len(r.cells); i += r.width {
		ends[byte(r.cells[i]>>shift)] += r.width
	}
	for digit := 1; digit < len(ends); digit++ {
		next[digit] = ends[digit-1]
		ends[digit] += ends[digit-1]
	}
	start := 0
	for digit, end := range ends {
		for next[digit] < end {
			row := r.cells[next[digit]:][:r.width]
			place := &next[byte(row[column]>>shift)]
			other := r.cells[*place:][:r.width]
			for c := range row {
				row[c], other[c] = other[c], row[c]
			}
			*place += r.width
		}
		parts, start = append(parts, rows{r.width, r.cells[start:end]}), end
	}
	return parts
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
		varying := rows{r.width, from}.varying(c)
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

// sortedOrder returns the positions of the terms in dictionary order.
// It sorts by eight bytes at a time, so that long shared prefixes are not compared again and again.
func sortedOrder(terms []Term) []ID {
	const width = 3 // eight bytes of a term, then its position
	all := rows{width, make([]ID, width*len(terms))}
	for i, t := range terms {
		all.cells[width*i], all.cells[width*i+2] = ID(t.Kind), ID(i)
	}
	var sorter sorter
	var refine func(r rows, depth int)
	refine = func(r rows, depth int) {
		sorter.sort(r, 2)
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
