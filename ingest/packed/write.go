package packed

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

const padding = 3

// Writer builds a pack, table by table. The zero value is empty.
type Writer struct{ data []byte }

// Pack returns the tables added so far.
func (w *Writer) Pack() string { return string(w.data) }

// Ints adds an array of numbers.
func (w *Writer) Ints(values []int) {
	largest := 1
	for _, v := range values {
		largest = max(largest, v)
	}
	width := (bits.Len(uint(largest)) + 7) / 8
	w.data = append(binary.LittleEndian.AppendUint32(w.data, uint32(len(values))), byte(width))
	for _, v := range values {
		w.data = binary.LittleEndian.AppendUint32(w.data, uint32(v))[:len(w.data)+width]
	}
	w.data = append(w.data, make([]byte, padding)...)
}

// Lists adds an array of lists.
func (w *Writer) Lists(lists [][]int) {
	var items []int
	ends := make([]int, len(lists))
	for i, list := range lists {
		items = append(items, list...)
		ends[i] = len(items)
	}
	w.Ints(ends)
	w.Ints(items)
}

// Strings adds an array of strings.
func (w *Writer) Strings(texts []string) {
	ends, size := make([]int, len(texts)), 0
	for i, text := range texts {
		size += len(text)
		ends[i] = size
	}
	w.Ints(ends)
	w.data = append(binary.LittleEndian.AppendUint32(w.data, uint32(size)), strings.Join(texts, "")...)
}

// Dictionary adds distinct strings, in the order given, and their index.
func (w *Writer) Dictionary(keys []string) {
	slots := make([]int, len(keys)*3/2+1)
	for i, key := range keys {
		slot := home(key, len(slots))
		for slots[slot] != 0 {
			slot = (slot + 1) % len(slots)
		}
		slots[slot] = i + 1
	}
	w.Strings(keys)
	w.Ints(slots)
}
