package tuple

// Numbering numbers distinct keys in the order in which they come.
type Numbering struct {
	// Keys holds the keys by number.
	Keys *Set
	// These serve in place of the hash table of Keys once Spare has been called. For a key k below the limit, direct[k]
	// is its number + 1, or 0 if it is new. Other keys go in others, and numbers holds the same for each row of that
	// set.
	direct, numbers []uint32
	others          *Set
}

// NewNumbering returns an empty numbering of keys with at least one column.
func NewNumbering(width int, budget Budget) *Numbering {
	return &Numbering{Keys: NewSet(width, budget)}
}

// Spare makes the numbering keep the keys below a limit in an array, which is quicker than its hash table: with a limit
// of 1000, the number of key 7 is in slot 7. The numbering must be empty, and of one column.
func (n *Numbering) Spare(limit int) {
	n.direct, n.others = Make[uint32](n.Keys.budget, limit), NewSet(1, n.Keys.budget)
}

// Insert returns a key's number, and whether it is new.
func (n *Numbering) Insert(key []Value) (number int, added bool) {
	var held *uint32
	switch {
	case key[0] < Value(len(n.direct)):
		held = &n.direct[key[0]]
	case n.others == nil:
		return n.Keys.Insert(key)
	default:
		i, added := n.others.Insert(key)
		if added {
			n.numbers = append(Grow(n.Keys.budget, n.numbers, 1), 0)
		}
		held = &n.numbers[i]
	}
	if added = *held == 0; added {
		n.Keys.Append(key)
		*held = n.Keys.rows
	}
	return int(*held) - 1, added
}

// Reset forgets all keys, and keeps the memory.
func (n *Numbering) Reset() {
	if n.others != nil {
		for _, v := range n.Keys.Cells {
			if v < Value(len(n.direct)) {
				n.direct[v] = 0
			}
		}
		n.others.Reset()
		n.numbers = n.numbers[:0]
	}
	n.Keys.Reset()
}
