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

// without drops, in place, each row whose value n in a column has marks[n] set, such as the rows of hidden sources.
// Nil marks drop nothing.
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

// renumber replaces each value n in the first few columns by numbers[n].
func (r rows) renumber(columns int, numbers []ID) {
	for row := range slices.Chunk(r.cells, r.width) {
		for c, n := range row[:columns] {
			row[c] = numbers[n]
		}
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
