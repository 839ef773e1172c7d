package tuple

// Chains indexes a set that is still growing. It links each row to the previous one with the same key.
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

// Reset empties the index. Call it whenever the set is reset.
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
