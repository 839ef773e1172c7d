package tuple

import "math/bits"

// Set is a list of rows that only grows. It is divided into groups, and the rows of a group are distinct. A procedure
// keeps the answers to each of its calls as one group.
//
// A hash table finds the rows of the latest group only. A slot that points to a row of an earlier group counts as
// empty, so starting a group clears nothing. A small group uses only the first few slots, which stay in the processor's
// cache.
type Set struct {
	// Cells holds the rows, Width values each. Slices of it stay valid until Reset.
	Cells []Value
	Width int

	rows, base uint32   // the number of rows, and of rows before the latest group
	slots      []uint64 // the high half of each is a row's hash, and the low half its number + 1
	mask, used uint32   // the last slot that this group may use, and the last that any has used since Reset
	budget     Budget
}

const firstSlots = 64

// NewSet returns an empty set of rows with at least one column.
func NewSet(width int, budget Budget) *Set {
	budget.Spend(8 * firstSlots)
	return &Set{Width: width, slots: make([]uint64, firstSlots), mask: firstSlots - 1, used: firstSlots - 1, budget: budget}
}

// Len returns the number of rows in all groups.
func (s *Set) Len() int { return int(s.rows) }

// Row returns a row by its number.
func (s *Set) Row(n int) []Value { return s.Cells[n*s.Width : (n+1)*s.Width] }

// Begin starts a new group. It gets as many slots as the last group had, or the least number if that one left most of
// them empty.
func (s *Set) Begin() {
	if size := s.rows - s.base; size > 0 && 8*size < s.mask {
		s.mask = firstSlots - 1
	}
	s.base = s.rows
}

// Reset empties the set and keeps its memory.
func (s *Set) Reset() {
	if s.rows > 0 {
		clear(s.slots[:s.used+1])
		s.Begin()
		s.Cells, s.rows, s.base, s.used = s.Cells[:0], 0, 0, s.mask
	}
}

// neighbours makes rows such as (a, 16) to (a, 23), which differ only slightly in their last column, hash to adjacent
// slots. Counters and IDs often come in order, and in a large table adjacent slots save misses in the processor's
// cache.
const neighbours = 8

const hashSeed = 0x243F6A8885A308D3

func hash(row []Value) uint32 {
	h, last := uint64(hashSeed), row[len(row)-1]
	for _, v := range row[:len(row)-1] {
		h = mix(h, v)
	}
	h = mix(h, last/neighbours)
	return uint32(h^h>>32) + uint32(last%neighbours)
}

func mix(h uint64, v Value) uint64 {
	high, low := bits.Mul64(h^uint64(v), 0x9E3779B97F4A7C15)
	return high ^ low
}

// probe returns the number of a row in the latest group, or -1 and the free slot for it.
func (s *Set) probe(row []Value, h uint32) (n int, free uint32) {
search:
	for i := h & s.mask; ; i = (i + 1) & s.mask {
		slot := s.slots[i]
		if uint32(slot) <= s.base {
			return -1, i
		}
		if uint32(slot>>32) != h {
			continue
		}
		n = int(uint32(slot)) - 1
		held := s.Cells[n*len(row):][:len(row)]
		for c, v := range row {
			if held[c] != v {
				continue search
			}
		}
		return n, i
	}
}

// Find returns the number of a row in the latest group, or -1.
func (s *Set) Find(row []Value) int {
	n, _ := s.probe(row, hash(row))
	return n
}

// Insert adds a row unless the latest group holds it, and returns its number.
func (s *Set) Insert(row []Value) (n int, added bool) {
	h := hash(row)
	n, free := s.probe(row, h)
	if n >= 0 {
		return n, false
	}
	s.Append(row)
	s.slots[free] = uint64(h)<<32 | uint64(s.rows)
	if 2*(s.rows-s.base) > s.mask {
		s.rehash()
	}
	return int(s.rows) - 1, true
}

// Append adds a row without looking for it. A group is filled by Insert or by Append, never by both.
func (s *Set) Append(row []Value) { copyRow(s.extend(len(row)), row) }

func copyRow(to, row []Value) {
	for c, v := range row { //nolint:staticcheck // rows are too short for copy to pay
		to[c] = v
	}
}

// AppendFrom is Append for some columns of a wider row.
func (s *Set) AppendFrom(row []Value, columns []int) { Project(s.extend(s.Width), row, columns) }

func (s *Set) extend(width int) []Value {
	end := len(s.Cells)
	if end+width > cap(s.Cells) {
		s.Reserve(width)
	}
	s.Cells = s.Cells[:end+width]
	s.rows++
	return s.Cells[end:]
}

// AppendAll is Append for many rows.
func (s *Set) AppendAll(cells []Value) {
	s.Reserve(len(cells))
	s.Cells, s.rows = append(s.Cells, cells...), s.rows+uint32(len(cells)/s.Width)
}

// Reserve makes room for so many more cells.
func (s *Set) Reserve(cells int) { s.Cells = Grow(s.budget, s.Cells, cells) }

func (s *Set) rehash() {
	old := s.slots[:s.mask+1]
	size := 2 * len(old)
	if size <= 1<<16 {
		size *= 2
	}
	s.mask = uint32(size - 1)
	s.used = max(s.used, s.mask)
	if size > len(s.slots) {
		s.budget.Spend(-8 * len(s.slots))
		s.slots = Make[uint64](s.budget, size)
		for _, slot := range old {
			if uint32(slot) > s.base {
				s.place(slot)
			}
		}
		return
	}
	clear(old)
	for n := s.base; n < s.rows; n++ {
		s.place(uint64(hash(s.Row(int(n))))<<32 | uint64(n+1))
	}
}

func (s *Set) place(slot uint64) {
	i := uint32(slot>>32) & s.mask
	for uint32(s.slots[i]) > s.base {
		i = (i + 1) & s.mask
	}
	s.slots[i] = slot
}
