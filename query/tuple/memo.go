package tuple

import (
	"slices"
	"unsafe"
)

// Memo remembers, for each key, which range of some slice holds its rows. The range stands in the hash table itself,
// and so does a key of one column, so that most searches read only one place in memory.
type Memo struct {
	slots []memoSlot
	// wide holds the keys in order, if they have several columns.
	wide []Value
	// Keys are numbered from 1, also across resets. A slot whose number is not above base counts as empty.
	latest, base uint32
	// Keys up to old were there at the last call of Age. revisited counts those that have been found since they were old.
	old       uint32
	revisited int
	pending   *memoSlot
	budget    Budget
}

type memoSlot struct {
	key              Value // or the hash of several columns
	from, to, number uint32
	revisited        bool
}

// NewMemo returns an empty memo. All its keys must have the same number of columns, which may be 0.
func NewMemo(budget Budget) *Memo { return &Memo{slots: Make[memoSlot](budget, 4), budget: budget} }

// Len returns the number of keys.
func (t *Memo) Len() int { return int(t.latest - t.base) }

// Find returns the range of a key. If the key is new, the caller must call Record before the next Find.
func (t *Memo) Find(key []Value) (from, to int, known bool) {
	var short Value
	if len(key) == 1 {
		short = key[0]
	} else {
		for _, v := range key {
			short = Value(mix(uint64(short)+hashSeed, v))
		}
	}
	for i := t.home(short); ; i = (i + 1) & (len(t.slots) - 1) {
		s := &t.slots[i]
		if s.number <= t.base {
			if t.pending, s.key, s.revisited = s, short, false; len(key) > 1 {
				t.wide = append(Grow(t.budget, t.wide, len(key)), key...)
			}
			return 0, 0, false
		}
		if n := int(s.number - t.base - 1); s.key == short && (len(key) < 2 || slices.Equal(t.wide[n*len(key):][:len(key)], key)) {
			if !s.revisited && s.number <= t.old {
				s.revisited = true
				t.revisited++
			}
			return int(s.from), int(s.to), true
		}
	}
}

func (t *Memo) home(short Value) int { return int(mix(hashSeed, short)>>8) & (len(t.slots) - 1) }

// Record gives the range of the key that Find did not know.
func (t *Memo) Record(from, to int) {
	t.latest++
	t.pending.from, t.pending.to, t.pending.number, t.pending = uint32(from), uint32(to), t.latest, nil
	if 4*t.Len() <= 3*len(t.slots) {
		return
	}
	old := t.slots
	t.slots = Make[memoSlot](t.budget, 2*len(old))
	t.budget.Spend(-len(old) * int(unsafe.Sizeof(old[0])))
	for _, s := range old {
		if s.number > t.base {
			i := t.home(s.key)
			for t.slots[i].number != 0 {
				i = (i + 1) & (len(t.slots) - 1)
			}
			t.slots[i] = s
		}
	}
}

// Age makes all keys old. It returns how many old keys have been found for the first time since the last call.
func (t *Memo) Age() (revisited int) {
	revisited, t.revisited, t.old = t.revisited, 0, t.latest
	return revisited
}

// Reset forgets all keys, and keeps the memory.
func (t *Memo) Reset() {
	if t.latest >= 1<<31 {
		clear(t.slots)
		t.latest, t.old = 0, 0
	}
	t.base, t.wide = t.latest, t.wide[:0]
}

// Values returns the values that the keys are made of.
func (t *Memo) Values() []Value {
	if len(t.wide) > 0 {
		return t.wide
	}
	values := make([]Value, 0, t.Len())
	for _, s := range t.slots {
		if s.number > t.base {
			values = append(values, s.key)
		}
	}
	return values
}
