package tuple

// Index finds the rows of a finished relation by some of their columns. It is safe for concurrent use.
type Index struct {
	cells  []Value  // the rows, with those of one key side by side
	starts []uint32 // by group, the offset of its rows in cells
	// keys numbers the groups. It is nil if the keys are close enough together to be their own numbers, from least.
	keys  *Set
	least Value
}

// NewIndex indexes rows on one or more columns. The rows of a key keep their order.
func NewIndex(cells []Value, width int, columns []int, budget Budget) *Index {
	x := &Index{cells: cells}
	groups := Make[uint32](budget, len(cells)/width)
	count := x.numberDensely(groups, width, columns)
	if count == 0 {
		x.keys = NewSet(len(columns), budget)
		key := make([]Value, len(columns))
		for i := range groups {
			n, _ := x.keys.Insert(Project(key, cells[i*width:], columns))
			groups[i] = uint32(n)
		}
		count = x.keys.Len()
	}
	x.arrange(groups, count, width, budget)
	return x
}

// Project fills a key with some columns of a row, and returns it.
func Project(key, row []Value, columns []int) []Value {
	for i, c := range columns {
		key[i] = row[c]
	}
	return key
}

// numberDensely returns the number of groups, or 0 if the keys need hashing.
func (x *Index) numberDensely(groups []uint32, width int, columns []int) int {
	if len(columns) != 1 || len(groups) == 0 {
		return 0
	}
	keys := x.cells[columns[0]:]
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

// arrange sorts the rows by group, by counting.
func (x *Index) arrange(groups []uint32, count, width int, budget Budget) {
	starts := Make[uint32](budget, count+2)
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
	arranged := Make[Value](budget, len(x.cells))
	for i, g := range groups {
		copyRow(arranged[starts[g+1]:], x.cells[i*width:(i+1)*width])
		starts[g+1] += uint32(width)
	}
	x.cells, x.starts = arranged, starts[:count+1]
}

// Lookup returns the rows with a key, flat.
func (x *Index) Lookup(key []Value) []Value {
	g := uint64(key[0] - x.least)
	if x.keys != nil {
		g = uint64(x.keys.Find(key))
	}
	if g >= uint64(len(x.starts)-1) {
		return nil
	}
	return x.cells[x.starts[g]:x.starts[g+1]]
}

// Direct is a quicker Lookup for a key of one column. It reports false if it cannot tell.
func (x *Index) Direct(key Value) ([]Value, bool) {
	if g := uint64(key - x.least); x.keys == nil && g < uint64(len(x.starts)-1) {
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

// Chains indexes a set that is still growing.
type Chains struct {
	set     *Set
	columns []int
	keys    *Set
	key     []Value
	latest  []int32 // by key, its latest row
	earlier []int32 // by row, the row before it with the same key, or -1
}

// NewChains returns an index on one or more columns of a set.
func NewChains(set *Set, columns []int) *Chains {
	return &Chains{set: set, columns: columns, keys: NewSet(len(columns), set.budget), key: make([]Value, len(columns))}
}

// Reset must follow a Reset of the set.
func (c *Chains) Reset() {
	c.keys.Reset()
	c.latest, c.earlier = c.latest[:0], c.earlier[:0]
}

// Collect appends the rows that have a key, latest first.
func (c *Chains) Collect(rows, key []Value) []Value {
	for n := len(c.earlier); n < c.set.Len(); n++ {
		k, added := c.keys.Insert(Project(c.key, c.set.Row(n), c.columns))
		if added {
			c.latest = append(Grow(c.set.budget, c.latest, 1), -1)
		}
		c.earlier = append(Grow(c.set.budget, c.earlier, 1), c.latest[k])
		c.latest[k] = int32(n)
	}
	if k := c.keys.Find(key); k >= 0 {
		for n := c.latest[k]; n >= 0; n = c.earlier[n] {
			rows = append(rows, c.set.Row(int(n))...)
		}
	}
	return rows
}
