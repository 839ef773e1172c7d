package query

import (
	"slices"

	"procreason/graph"
	"procreason/query/eval"
	"procreason/query/tuple"
)

// rank returns the distinct values in the standard order, and each cell's place among them. For the cells b a b, that
// is a b and 1 0 1.
func rank(m *eval.Machine, cells []tuple.Value) (sorted []tuple.Value, ranks []uint32) {
	values, codes, ordered := distinct(m, cells)
	if ordered {
		return values, codes
	}
	m.Borrow(24 * len(values))
	order := make([]uint32, len(values))
	for code := range order {
		order[code] = uint32(code)
	}
	order = mergeRuns(order, func(a, b uint32) bool {
		m.Tick(1)
		return m.Compare(values[a], values[b]) < 0
	})
	sorted, places := make([]tuple.Value, len(values)), make([]uint32, len(values))
	for place, code := range order {
		sorted[place], places[code] = values[code], uint32(place)
	}
	for i, code := range codes {
		codes[i] = places[code]
	}
	return sorted, codes
}

// mergeRuns is a merge sort that starts from the stretches that are already in order. Stored terms in the order of
// their IDs are mostly a few long stretches, so it takes about linear time.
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

// distinct returns the different values of the cells, and for each cell the index of its value. Stored terms come first
// and in the order of their IDs, unless the IDs are too sparse for an array. ordered reports that this is already the
// standard order, so that no sort is needed.
func distinct(m *eval.Machine, cells []tuple.Value) (values []tuple.Value, codes []uint32, ordered bool) {
	codes = tuple.Make[uint32](m.Borrow, len(cells))
	var ids tuple.Value
	for _, v := range cells {
		if v < tuple.Value(graph.MaxID) {
			ids = max(ids, v+1)
		}
	}
	if ids > tuple.Value(64*len(cells)) {
		ids = 0
	}
	byID, count := tuple.Make[uint32](nil, int(ids)), 0
	for _, v := range cells {
		if v < ids {
			count, byID[v] = count+1-int(byID[v]), 1
		}
	}
	values = tuple.Make[tuple.Value](nil, count)[:0]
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
	ordered = others.Len() == 0 && count > 0 && m.OrdersByID(values[0], values[count-1])
	return append(values, others.Cells...), codes, ordered
}
