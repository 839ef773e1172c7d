package tuple

import "math/bits"

// Index finds the rows of a finished relation by some of their columns, the key. The rows with one key are a group, and
// lie side by side. It is safe for concurrent use.
type Index struct {
	cells   []Value  // the rows, with those of one key side by side
	starts  []uint32 // by group, the offset of its rows in cells
	columns []int
	// slots is a hash table of the groups. The bits of a slot within mask hold a group's number + 1, and the other bits
	// part of its key's hash. slots is nil if the keys are single values that lie close together: the group of key k is
	// then k - least.
	slots []uint32
	mask  uint32
	least Value
}

// NewIndex indexes rows on one or more columns. The rows of a key keep their order.
func NewIndex(cells []Value, width int, columns []int, budget Budget) *Index {
	var r Room
	x := r.Index(cells, width, columns, budget)
	budget.Spend(-4 * (len(r.groups) + len(r.firsts))) // only needed to build it
	return x
}

// Room is the memory for one index after another.
type Room struct {
	groups, slots, firsts, starts []uint32
	cells                         []Value
}

// Index is NewIndex, and makes the room's earlier index invalid.
func (r *Room) Index(cells []Value, width int, columns []int, budget Budget) *Index {
	x := &Index{cells: cells, columns: columns}
	groups := remake(budget, &r.groups, len(cells)/width)
	count := x.numberDensely(groups, width)
	if count == 0 {
		count = x.numberByHash(groups, width, r, budget)
	}
	x.arrange(groups, count, width, r, budget)
	return x
}

// remake is Make in the memory of an earlier slice, if that is large enough.
func remake[T any](budget Budget, kept *[]T, n int) []T {
	switch {
	case *kept == nil:
		*kept = Make[T](budget, n)
	case len(*kept) < n:
		*kept = Make[T](budget, n+n/4)
	default:
		clear((*kept)[:n])
	}
	return (*kept)[:n]
}

// Project fills a key with some columns of a row, and returns it.
func Project(key, row []Value, columns []int) []Value {
	for i, c := range columns {
		key[i] = row[c]
	}
	return key
}

// numberDensely fills groups with the group of each row, as its key minus the least key, and returns the number of
// groups. It returns 0 if the keys are too far apart for that.
func (x *Index) numberDensely(groups []uint32, width int) int {
	if len(x.columns) != 1 || len(groups) == 0 {
		return 0
	}
	keys := x.cells[x.columns[0]:]
	least, most := keys[0], keys[0]
	for i := range groups {
		least, most = min(least, keys[i*width]), max(most, keys[i*width])
	}
	if most-least > Value(16*len(groups)) {
		return 0
	}
	for i := range groups {
		groups[i] = uint32(keys[i*width] - least)
	}
	x.least = least
	return int(most-least) + 1
}

// numberByHash is numberDensely for any keys. It leaves in starts the offset of each group's first row, which probe
// compares keys with, until arrange puts the rows in order.
func (x *Index) numberByHash(groups []uint32, width int, r *Room, budget Budget) int {
	x.mask = 1<<bits.Len(uint(len(groups)*3/2)) - 1
	x.slots, x.starts = remake(budget, &r.slots, int(x.mask)+1), remake(budget, &r.firsts, len(groups))[:0]
	key := make([]Value, len(x.columns))
	for i := range groups {
		h := hash(Project(key, x.cells[i*width:], x.columns))
		g, free := x.probe(key, h)
		if g < 0 {
			g, x.starts = len(x.starts), append(x.starts, uint32(i*width))
			x.slots[free] = h&^x.mask | uint32(g+1)
		}
		groups[i] = uint32(g)
	}
	return len(x.starts)
}

// probe returns the group of a key, or -1 and the free slot for it.
func (x *Index) probe(key []Value, h uint32) (group int, free uint32) {
search:
	for i := h & x.mask; ; i = (i + 1) & x.mask {
		slot := x.slots[i]
		if slot == 0 {
			return -1, i
		}
		if (slot^h)&^x.mask != 0 {
			continue
		}
		group = int(slot&x.mask) - 1
		row := x.cells[x.starts[group]:]
		for n, c := range x.columns {
			if row[c] != key[n] {
				continue search
			}
		}
		return group, i
	}
}

// arrange puts the rows of each group side by side, with a counting sort.
func (x *Index) arrange(groups []uint32, count, width int, r *Room, budget Budget) {
	starts := remake(budget, &r.starts, count+2)
	sorted := true
	for i, g := range groups {
		starts[g+2] += uint32(width)
		sorted = sorted && (i == 0 || groups[i-1] <= g)
	}
	for g := 2; g < len(starts); g++ {
		starts[g] += starts[g-1]
	}
	if sorted {
		x.starts = starts[1:]
		return
	}
	arranged := remake(budget, &r.cells, len(x.cells))
	for i, g := range groups {
		copyRow(arranged[starts[g+1]:], x.cells[i*width:(i+1)*width])
		starts[g+1] += uint32(width)
	}
	x.cells, x.starts = arranged, starts[:count+1]
}

// Lookup returns the rows with a key, flat.
func (x *Index) Lookup(key []Value) []Value {
	g := uint64(key[0] - x.least)
	if x.slots != nil {
		found, _ := x.probe(key, hash(key))
		g = uint64(found)
	}
	if g >= uint64(len(x.starts)-1) {
		return nil
	}
	return x.cells[x.starts[g]:x.starts[g+1]]
}

// Direct is a quicker Lookup for a key of one column. If it reports false, call Lookup.
func (x *Index) Direct(key Value) ([]Value, bool) {
	if g := uint64(key - x.least); x.slots == nil && g < uint64(len(x.starts)-1) {
		return x.cells[x.starts[g]:x.starts[g+1]], true
	}
	return nil, false
}

// Rows returns all the rows, with those of one key side by side.
func (x *Index) Rows() []Value { return x.cells }

// Groups returns the number of groups, some of which may be empty.
func (x *Index) Groups() int { return len(x.starts) - 1 }

// Group returns the rows of one group, which share a key.
func (x *Index) Group(g int) []Value { return x.cells[x.starts[g]:x.starts[g+1]] }
