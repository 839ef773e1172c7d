package query

import (
	"math/bits"
	"slices"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/eval"
	"procreason/query/tuple"
)

// Rows holds a goal's answers. A goal with no variables has one empty row if it holds.
type Rows struct {
	symbols *eval.Symbols
	width   int
	count   int
	// values holds the distinct values in the standard order. cells holds the rows, with each value as its index in
	// values.
	values []tuple.Value
	cells  []uint32
	// reversible counts the values whose order a descending key turns round. That leaves out NaN, which stays last.
	reversible uint32
	// terms holds the term of each value that is a symbol.
	terms []graph.Term
}

// Len returns the number of rows.
func (r *Rows) Len() int { return r.count }

// Term returns a cell.
func (r *Rows) Term(row, column int) graph.Term { return r.Distinct(r.Code(row, column)) }

// Float returns a cell's number, if it is one.
func (r *Rows) Float(row, column int) (float64, bool) {
	code := r.Code(row, column)
	if v := r.values[code]; !v.IsSymbol() {
		return r.symbols.Number(v).Float, true
	}
	n := arith.Of(r.terms[code])
	return n.Float, n.Kind != arith.Undefined
}

// Code returns a number for a cell's term, from 0 to Codes() - 1. Equal terms have the same code, so a caller can
// format each term once.
func (r *Rows) Code(row, column int) int { return int(r.cells[row*r.width+column]) }

// Codes returns the number of distinct terms.
func (r *Rows) Codes() int { return len(r.values) }

// Distinct returns the term with a code.
func (r *Rows) Distinct(code int) graph.Term {
	if v := r.values[code]; !v.IsSymbol() {
		return r.symbols.Term(v) // a number, which needs no read
	}
	return r.terms[code]
}

// readTerms reads the rows' terms now, so that a damaged store fails the query and cannot leave a cell empty.
// It first drops the values that only the rows beyond the limit hold.
func (r *Rows) readTerms() {
	if kept := r.cells[:r.count*r.width]; len(kept) < len(r.cells) {
		codes := slices.Compact(slices.Sorted(slices.Values(kept)))
		for i, code := range kept {
			place, _ := slices.BinarySearch(codes, code)
			kept[i] = uint32(place)
		}
		values := make([]tuple.Value, len(codes))
		for place, code := range codes {
			values[place] = r.values[code]
		}
		r.values, r.cells = values, kept
	}
	r.terms = tuple.Make[graph.Term](nil, len(r.values))
	for code, v := range r.values {
		if v.IsSymbol() {
			r.terms[code] = r.symbols.Term(v)
		}
	}
}

// sortRows sorts the distinct values once, and then the rows by those values' ranks, without comparing terms again.
func sortRows(m *eval.Machine, g *Goal, cells []tuple.Value) *Rows {
	r := &Rows{symbols: m.Symbols, width: len(g.Columns), count: g.count(cells)}
	if r.width > 0 {
		r.values, r.cells = rank(m, cells)
		if r.reversible = uint32(len(r.values)); r.reversible > 0 && m.IsNaN(r.values[r.reversible-1]) {
			r.reversible--
		}
		r.sort(m, g.fullOrder())
	}
	return r
}

// sort puts the rows in order of the first key, and then sorts each run of rows that tie in it.
func (r *Rows) sort(m *eval.Machine, order []sortKey) {
	first, width := order[0], r.width
	for at := width; at < len(r.cells); at += width {
		if r.place(r.cells[at-width:], first) > r.place(r.cells[at:], first) {
			r.countingSort(m, first)
			break
		}
	}
	ties := tieSorter{Rows: r, order: order[1:], bits: bits.Len(uint(len(r.values)))}
	for cells := r.cells; len(cells) > 0; {
		end := width
		for end < len(cells) && cells[end+first.column] == cells[first.column] {
			end += width
		}
		if end > width {
			ties.sort(cells[:end])
			m.Tick(end)
		}
		cells = cells[end:]
	}
}

func (r *Rows) countingSort(m *eval.Machine, key sortKey) {
	starts := tuple.Make[uint32](m.Borrow, len(r.values)+1)
	for at := 0; at < len(r.cells); at += r.width {
		starts[r.place(r.cells[at:], key)+1] += uint32(r.width)
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := tuple.Make[uint32](m.Borrow, len(r.cells))
	for at := 0; at < len(r.cells); at += r.width {
		start := &starts[r.place(r.cells[at:], key)]
		for c, code := range r.cells[at : at+r.width] {
			sorted[int(*start)+c] = code
		}
		*start += uint32(r.width)
	}
	r.cells = sorted
}

// place returns a row's rank under a key.
func (r *Rows) place(row []uint32, key sortKey) uint32 {
	if key.descending && row[key.column] < r.reversible {
		return r.reversible - 1 - row[key.column]
	}
	return row[key.column]
}

// tieSorter sorts rows that differ only in the columns of its keys.
type tieSorter struct {
	*Rows
	order  []sortKey
	bits   int
	packed []uint64
}

// fewTies is the number of rows up to which an insertion sort is used, if only one column is left to sort by.
const fewTies = 16

func (s *tieSorter) sort(cells []uint32) {
	if key, width := s.order[0], s.width; len(s.order) == 1 && !key.descending && len(cells) <= fewTies*width {
		for i := key.column + width; i < len(cells); i += width {
			code, j := cells[i], i
			for ; j >= width && cells[j-width] > code; j -= width {
				cells[j] = cells[j-width]
			}
			cells[j] = code
		}
		return
	}
	if s.bits*len(s.order) > 64 {
		rows := slices.Collect(slices.Chunk(slices.Clone(cells), s.width))
		slices.SortFunc(rows, s.compare)
		for i, row := range rows {
			copy(cells[i*s.width:], row)
		}
		return
	}
	s.packed = s.packed[:0]
	for at := 0; at < len(cells); at += s.width {
		var word uint64
		for _, key := range s.order {
			word = word<<s.bits | uint64(s.place(cells[at:], key))
		}
		s.packed = append(s.packed, word)
	}
	slices.Sort(s.packed)
	for i, word := range s.packed {
		row := cells[i*s.width:]
		for k := len(s.order) - 1; k >= 0; k-- {
			key := s.order[k]
			row[key.column] = uint32(word & (1<<s.bits - 1))
			row[key.column], word = s.place(row, key), word>>s.bits
		}
	}
}

func (s *tieSorter) compare(a, b []uint32) int {
	for _, key := range s.order {
		if x, y := s.place(a, key), s.place(b, key); x != y {
			return int(x) - int(y)
		}
	}
	return 0
}
