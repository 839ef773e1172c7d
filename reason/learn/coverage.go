package learn

import (
	"sync"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"procreason/query/tuple"
)

// cacheBytes bounds the memory for remembered coverage. Past it, parts are tested again when they are met again.
const cacheBytes = 256 << 20

// tester finds the cases for which a body holds. It is safe for concurrent use, and the sets that it returns are shared.
type tester struct {
	*Learner
	cases [][]tuple.Value
	every *bitset.BitSet
	heads int
	// guards holds, for each head variable, a literal that binds it and holds in every case; guarded says which have one.
	guards  []literal
	guarded headSet

	mu    sync.RWMutex
	known map[string]*bitset.BitSet
	bytes int
}

// cover returns the cases for which a whole body holds.
func (t *tester) cover(b body, stop *atomic.Bool) *bitset.BitSet {
	covered := t.every.Clone()
	for _, part := range b.parts(t.heads) {
		covered.InPlaceIntersection(t.coverPart(part, part.appendKey(nil, t.heads), t.every, stop))
	}
	return covered
}

// coverPart returns the cases for which a part holds, which are known to lie within a set.
// Once stop is set, the result may be too small.
func (t *tester) coverPart(part body, key []byte, within *bitset.BitSet, stop *atomic.Bool) *bitset.BitSet {
	t.mu.RLock()
	covered := t.known[string(key)]
	t.mu.RUnlock()
	if covered != nil {
		return covered
	}
	covered = bitset.New(uint(len(t.cases)))
	j := t.compile(part, stop)
	for i, ok := within.NextSet(0); ok; i, ok = within.NextSet(i + 1) {
		copy(j.slots, t.cases[i])
		if j.holds(0) {
			covered.Set(i)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !stop.Load() && t.bytes < cacheBytes {
		const overhead = 100
		t.known[string(key)] = covered
		t.bytes += len(key) + len(t.cases)/8 + overhead
	}
	return covered
}

// forget drops all that is remembered, for when a relation has changed.
func (t *tester) forget() { t.known, t.bytes = map[string]*bitset.BitSet{}, 0 }
