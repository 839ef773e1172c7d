// Package packed lays tables out as bytes that can be read in place, so that embedded data needs no decoding pass.
// A Reader must take the tables in the order in which a Writer added them. Packs are made by this program, and trusted.
package packed

import "iter"

// Ints is an array of numbers below 1<<32, each in as few bytes as the largest needs.
type Ints struct {
	data       string // padded, so that four bytes can be read at any element
	width, len int
}

// Len returns the number of elements.
func (a Ints) Len() int { return a.len }

// At returns element i.
func (a Ints) At(i int) int {
	return int(word(a.data[i*a.width:]) & (1<<(8*a.width) - 1))
}

// Range takes each element for the end of a run that starts at the element before, and returns the bounds of run i. In
// [2, 5], run 1 goes from 2 to 5.
func (a Ints) Range(i int) (from, to int) {
	if i > 0 {
		from = a.At(i - 1)
	}
	return from, a.At(i)
}

func word(s string) uint64 {
	_ = s[3]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24
}

// Lists is an array of lists of numbers.
type Lists struct{ ends, items Ints }

// At returns list i.
func (l Lists) At(i int) Ints {
	from, to := l.ends.Range(i)
	return Ints{l.items.data[from*l.items.width:], l.items.width, to - from}
}

// Strings is an array of strings.
type Strings struct {
	ends Ints
	text string
}

// Len returns the number of strings.
func (s Strings) Len() int { return s.ends.len }

// At returns string i.
func (s Strings) At(i int) string {
	from, to := s.ends.Range(i)
	return s.text[from:to]
}

// All yields the strings in order.
func (s Strings) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range s.Len() {
			if !yield(s.At(i)) {
				return
			}
		}
	}
}

// Dictionary is an array of distinct strings with a hash index.
type Dictionary struct {
	Strings
	slots Ints // open addressing: a string's position + 1, or 0
}

// Find returns the position of a string.
func (d Dictionary) Find(key string) (int, bool) {
	for slot := home(key, d.slots.len); ; slot = (slot + 1) % d.slots.len {
		entry := d.slots.At(slot)
		if entry == 0 {
			return 0, false
		}
		if d.At(entry-1) == key {
			return entry - 1, true
		}
	}
}

// home is the first slot to try for a key, by FNV-1a.
func home(key string, slots int) int {
	hash := uint32(2166136261)
	for i := range len(key) {
		hash = (hash ^ uint32(key[i])) * 16777619
	}
	return int(hash % uint32(slots))
}

// Reader takes tables from the front of a pack, without copying.
type Reader struct{ rest string }

// NewReader returns a reader at the first table of a pack.
func NewReader(pack string) *Reader { return &Reader{pack} }

func (r *Reader) take(n int) string {
	part := r.rest[:n]
	r.rest = r.rest[n:]
	return part
}

// Ints takes an array of numbers.
func (r *Reader) Ints() Ints {
	count, width := int(word(r.take(4))), int(r.take(1)[0])
	return Ints{r.take(count*width + padding), width, count}
}

// Lists takes an array of lists.
func (r *Reader) Lists() Lists { return Lists{r.Ints(), r.Ints()} }

// Strings takes an array of strings.
func (r *Reader) Strings() Strings {
	ends := r.Ints()
	return Strings{ends, r.take(int(word(r.take(4))))}
}

// Dictionary takes a dictionary.
func (r *Reader) Dictionary() Dictionary { return Dictionary{r.Strings(), r.Ints()} }
