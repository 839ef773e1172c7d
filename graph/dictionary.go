package graph

import (
	"iter"
	"slices"
	"strings"
	"sync/atomic"
)

const termsPerBlock = 128

// dictionary holds the terms that first appear in one segment. They are sorted, and numbered in that order from
// base+1, so one copy serves both directions and prefix search.
type dictionary struct {
	segment *segment
	base    ID
	count   int
	// blocks caches what has been decoded. blocks[0] lists the first term of each other block that is not erased.
	blocks []atomic.Pointer[termBlock]
}

// dictionaryWriter makes the blocks for terms that come in order.
type dictionaryWriter struct {
	out *scratch
	// dense says that the segment's blocks are compressed.
	dense        bool
	count        int
	firsts, open []Term
	blocks       []stashed
}

func (w *dictionaryWriter) add(t Term) {
	if w.count%termsPerBlock == 0 {
		w.closeBlock()
		w.firsts = append(w.firsts, erasedTerm)
	}
	if first := &w.firsts[len(w.firsts)-1]; *first == erasedTerm {
		*first = Term{t.Kind, strings.Clone(t.Text)} // or the text would keep a whole block in memory
	}
	w.open, w.count = append(w.open, t), w.count+1
}

func (w *dictionaryWriter) closeBlock() {
	if len(w.open) > 0 {
		data := encodeTerms(w.open)
		if w.dense {
			data = compressTerms(data)
		}
		w.blocks, w.open = append(w.blocks, w.out.stash(data)), w.open[:0]
	}
}

func (w *dictionaryWriter) finish() []stashed {
	w.closeBlock()
	return slices.Insert(w.blocks, 0, w.out.stash(encodeTerms(w.firsts)))
}

func (d *dictionary) block(n int) *termBlock {
	return cachedBlock(&d.blocks[n], d.segment, dictionaryBlock+n, func(data []byte) (*termBlock, int) {
		b := decodeTerms(data)
		return b, len(b.text) + 8*len(b.ends)
	})
}

// uncached returns the n-th block of terms for a single pass, or nil if it is damaged.
func (d *dictionary) uncached(n int) (b *termBlock) {
	d.segment.read(dictionaryBlock+1+n, func(data []byte) { b = decodeTerms(data) })
	return b
}

// at returns the term at a position, or the zero Term if its block is damaged.
func (d *dictionary) at(position int) Term {
	if b := d.block(1 + position/termsPerBlock); b != nil {
		return b.at(position % termsPerBlock)
	}
	return Term{}
}

// seek returns the position of t or, if it is missing, a position where it could be inserted in order.
func (d *dictionary) seek(t Term) int {
	firsts := d.block(0)
	if firsts == nil {
		return d.count
	}
	n, next := firsts.search(t)
	if next < firsts.len() && firsts.at(next) == t {
		n = next
	} else if n < 0 {
		return 0
	}
	b := d.block(1 + n)
	if b == nil {
		return d.count
	}
	_, position := b.search(t)
	return n*termsPerBlock + position
}

func (d *dictionary) lookup(t Term) (ID, bool) {
	if position := d.seek(t); position < d.count && d.at(position) == t {
		return d.base + 1 + ID(position), true
	}
	return 0, false
}

// numbers returns the half-open range of the IDs of integers and floats.
func (d *dictionary) numbers() [2]ID {
	return [2]ID{d.base + 1 + ID(d.seek(Term{Kind: KindInt})), d.base + 1 + ID(d.seek(Term{Kind: KindFloat + 1}))}
}

// withPrefix yields in order the terms of the prefix's kind whose text starts with its text.
func (d *dictionary) withPrefix(prefix Term) iter.Seq2[ID, Term] {
	return func(yield func(ID, Term) bool) {
		for position := d.seek(prefix); position < d.count; position++ {
			t := d.at(position)
			if t == erasedTerm {
				continue
			}
			if t.Kind != prefix.Kind || !strings.HasPrefix(t.Text, prefix.Text) || !yield(d.base+1+ID(position), t) {
				return
			}
		}
	}
}
