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
	// values holds the distinct values in the standard order, and cells each row as places in it.
	values []tuple.Value
	cells  []uint32
}

// Len returns the number of rows.
func (r *Rows) Len() int { return r.count }

// Term returns a cell.
func (r *Rows) Term(row, column int) graph.Term { return r.Distinct(r.Code(row, column)) }

// Float returns a cell's number, if it is one.
func (r *Rows) Float(row, column int) (float64, bool) {
	n := r.symbols.Number(r.values[r.Code(row, column)])
	return n.Float, n.Kind != arith.Undefined
}

// Code numbers a cell's term below Codes, so that a caller can format each term once.
func (r *Rows) Code(row, column int) int { return int(r.cells[row*r.width+column]) }

// Codes returns the number of distinct terms.
func (r *Rows) Codes() int { return len(r.values) }

// Distinct returns the term with a code.
func (r *Rows) Distinct(code int) graph.Term { return r.symbols.Term(r.values[code]) }

// sortRows sorts the distinct values once, and then the rows by those values' ranks, without comparing terms again.
func sortRows(m *eval.Machine, g *Goal, cells []tuple.Value) *Rows {
	r := &Rows{symbols: m.Symbols, width: len(g.Columns), count: g.count(cells)}
	if r.width > 0 {
		r.values, r.cells = rank(m, cells)
		r.sort(m, g.fullOrder())
	}
	return r
}

// rank returns the distinct values in the standard order, and each cell's place among them.
func rank(m *eval.Machine, cells []tuple.Value) (sorted []tuple.Value, ranks []uint32) {
	values, codes := distinct(m, cells)
	m.Borrow(24 * len(values))
	order := make([]uint32, len(values))
	for code := range order {
		order[code] = uint32(code)
	}
	order = mergeRuns(order, func(a, b uint32) bool {
		m.Tick(1)
		return m.Compare(values[a], values[b]) < 0
	})
	if slices.IsSorted(order) {
		return values, codes
	}
	sorted, places := make([]tuple.Value, len(values)), make([]uint32, len(values))
	for place, code := range order {
		sorted[place], places[code] = values[code], uint32(place)
	}
	for i, code := range codes {
		codes[i] = places[code]
	}
	return sorted, codes
}

// mergeRuns sorts in linear time what consists of a few sorted runs, as the IDs of a few segments do.
func mergeRuns(items []uint32, less func(a, b uint32) bool) []uint32 {
	starts := []int{0}
	for i := 1; i < len(items); i++ {
		if less(items[i], items[i-1]) {
			starts = append(starts, i)
		}
	}
	var spare []uint32
	for len(starts) > 1 {
		spare = slices.Grow(spare[:0], len(items))
		bounds := append(slices.Clone(starts), len(items), len(items))
		for i, n := 0, len(starts); i < n; i += 2 {
			left, right := items[bounds[i]:bounds[i+1]], items[bounds[i+1]:bounds[i+2]]
			for starts = append(starts[:i/2], bounds[i]); len(left) > 0 && len(right) > 0; {
				if less(right[0], left[0]) {
					spare, right = append(spare, right[0]), right[1:]
				} else {
					spare, left = append(spare, left[0]), left[1:]
				}
			}
			spare = append(append(spare, left...), right...)
		}
		items, spare = spare, items
	}
	return items
}

// distinct numbers the values of the cells. Where it can, it numbers stored terms in the order of their IDs,
// which is nearly the standard order already.
func distinct(m *eval.Machine, cells []tuple.Value) (values []tuple.Value, codes []uint32) {
	m.Borrow(8 * len(cells))
	codes = make([]uint32, len(cells))
	var ids tuple.Value
	for _, v := range cells {
		if v < tuple.Value(graph.MaxID) {
			ids = max(ids, v+1)
		}
	}
	if ids > tuple.Value(64*len(cells)) {
		ids = 0
	}
	byID := make([]uint32, ids)
	for _, v := range cells {
		if v < ids {
			byID[v] = 1
		}
	}
	values = make([]tuple.Value, 0, min(len(cells), len(byID)))
	for id, present := range byID {
		if present != 0 {
			byID[id], values = uint32(len(values)), append(values, tuple.Value(id))
		}
	}
	others := tuple.NewSet(1, m.Borrow)
	for i, v := range cells {
		if v < ids {
			codes[i] = byID[v]
		} else {
			n, _ := others.Insert(cells[i : i+1])
			codes[i] = uint32(len(values) + n)
		}
	}
	return append(values, others.Cells...), codes
}

// sort puts the rows in order of the first key by counting, and then sorts each run of rows that tie in it.
func (r *Rows) sort(m *eval.Machine, order []sortKey) {
	first := order[0]
	ends := make([]uint32, len(r.values)+1)
	for at := 0; at < len(r.cells); at += r.width {
		ends[r.place(r.cells[at:], first)+1] += uint32(r.width)
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	sorted := make([]uint32, len(r.cells))
	for at := 0; at < len(r.cells); at += r.width {
		end := &ends[r.place(r.cells[at:], first)]
		for c, code := range r.cells[at : at+r.width] {
			sorted[int(*end)+c] = code
		}
		*end += uint32(r.width)
	}
	r.cells = sorted
	ties := tieSorter{Rows: r, order: order[1:], bits: bits.Len(uint(len(r.values)))}
	start := uint32(0)
	for _, end := range ends[:len(r.values)] {
		if int(end-start) > r.width {
			ties.sort(sorted[start:end])
			m.Tick(int(end - start))
		}
		start = end
	}
}

// place returns a row's rank under a key.
func (r *Rows) place(row []uint32, key sortKey) uint32 {
	if key.descending {
		return uint32(len(r.values)-1) - row[key.column]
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

func (s *tieSorter) sort(cells []uint32) {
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
