// Package memo remembers what a function of a word returned, in a fixed amount of memory.
package memo

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

var seed = maphash.MakeSeed()

// Table holds the results of one function for the keys that were new most recently.
// The zero value is ready, and is safe for concurrent use.
type Table[V any] struct {
	// A key's hash picks a small set of places, and the key may take any of them. So two common words seldom push each
	// other out.
	sets [1 << 13][4]atomic.Pointer[entry[V]]
}

type entry[V any] struct {
	hash  uint64
	key   string
	value V
}

// Get returns compute(key). Callers share the result, and must not change it.
func (t *Table[V]) Get(key string, compute func(string) V) V {
	hash := maphash.String(seed, key)
	set := &t.sets[hash%uint64(len(t.sets))]
	for i := range set {
		if e := set[i].Load(); e != nil && e.hash == hash && e.key == key {
			return e.value
		}
	}
	own := strings.Clone(key) // the key may be a slice of a whole file
	added := &entry[V]{hash, own, compute(own)}
	for i, e := 0, added; i < len(set) && e != nil; i++ {
		e = set[i].Swap(e)
	}
	return added.value
}
