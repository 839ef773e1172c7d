// Package memo remembers what a function of a word returned, in a fixed amount of memory.
package memo

import (
	"hash/maphash"
	"sync/atomic"
	"unsafe"
)

var seed = maphash.MakeSeed()

// Table holds the results of one function for the keys that were new most recently.
// The zero value is ready, and is safe for concurrent use.
type Table[V any] struct {
	// A key's hash picks a small set of places, and the key may take any of them. So two common words seldom push each
	// other out. The sets are made on first use, or every collection would scan those of each global table.
	sets atomic.Pointer[[setCount]set[V]]
}

const setCount = 1 << 13

// set fills one line of the processor's cache. A tag is part of an entry's hash, and saves reading the entries that cannot match.
type set[V any] struct {
	tags    [ways]atomic.Uint32
	entries [ways]atomic.Pointer[entry[V]]
}

const ways = 5

type entry[V any] struct {
	key string
	// short holds the bytes of most keys, so that they come into the cache with the entry.
	short [16]byte
	value V
}

// Get returns compute(key). Callers share the result, and must not change it.
func (t *Table[V]) Get(key string, compute func(string) V) V {
	if t.sets.Load() == nil {
		t.sets.CompareAndSwap(nil, new([setCount]set[V]))
	}
	hash := maphash.String(seed, key)
	s, tag := &t.sets.Load()[hash%setCount], uint32(hash>>32)
	for i := range ways {
		if s.tags[i].Load() == tag {
			if e := s.entries[i].Load(); e != nil && e.key == key {
				return e.value
			}
		}
	}
	added := new(entry[V])
	own := append(added.short[:0], key...) // the key may be a slice of a whole file
	added.key = unsafe.String(unsafe.SliceData(own), len(own))
	added.value = compute(added.key)
	for i, e := 0, added; i < ways && e != nil; i++ {
		e, tag = s.entries[i].Swap(e), s.tags[i].Swap(tag)
	}
	return added.value
}
