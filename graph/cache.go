package graph

import "sync/atomic"

// cachedBytes is how much of the decoded blocks of texts Trim lets a store keep. Tests lower it.
var cachedBytes int64 = 128 << 20

// cachedBlock returns a block, decoding it on first use, or nil if it is damaged.
func cachedBlock[T any](slot *atomic.Pointer[T], s *segment, number int, decode func([]byte) (block *T, size int)) *T {
	if block := slot.Load(); block != nil {
		return block
	}
	var block *T
	var size int
	if s.read(number, func(data []byte) { block, size = decode(data) }) {
		slot.Store(block)
		s.cached.Add(int64(size))
	}
	return block
}

// Trim forgets what has been read of users' texts, if that has grown large. Call it between jobs: each question reads a
// little here and there, and would in time bring the whole store into memory. Other goroutines may read meanwhile.
func (v *Snapshot) Trim() {
	var texts []*segment
	var total int64
	for _, s := range v.generation.segments {
		if s.dense {
			texts, total = append(texts, s), total+s.cached.Load()
		}
	}
	if total <= cachedBytes {
		return
	}
	for _, s := range texts {
		if s.cached.Swap(0) == 0 {
			continue
		}
		// The first block of each list serves every search.
		forget(s.dictionary.blocks[1:])
		for _, t := range s.Tables {
			for c := range t.Indexes {
				forget(t.cache[c*t.blocksPerIndex()+1 : (c+1)*t.blocksPerIndex()])
			}
		}
		s.db.reopen()
	}
}

func forget[T any](blocks []atomic.Pointer[T]) {
	for i := range blocks {
		blocks[i].Store(nil)
	}
}
