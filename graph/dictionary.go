package graph

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"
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
	// blocks caches the list of each block's first term, then the blocks.
	blocks []atomic.Pointer[termBlock]
}

// termBlock is a sorted list of terms.
type termBlock struct {
	text string // each term's kind, then its text
	ends []int  // starts with 0
}

func (b *termBlock) len() int { return len(b.ends) - 1 }

func (b *termBlock) at(i int) Term {
	entry := b.text[b.ends[i]:b.ends[i+1]]
	return Term{Kind(entry[0]), entry[1:]}
}

// dictionaryWriter makes the blocks for terms that come in order.
type dictionaryWriter struct {
	out          *scratch
	count        int
	firsts, open []Term
	blocks       []stashed
}

func (w *dictionaryWriter) add(t Term) {
	if w.count%termsPerBlock == 0 {
		w.closeBlock()
		w.firsts = append(w.firsts, Term{t.Kind, strings.Clone(t.Text)}) // the text may be part of a whole block
	}
	w.open, w.count = append(w.open, t), w.count+1
}

func (w *dictionaryWriter) closeBlock() {
	if len(w.open) > 0 {
		w.blocks, w.open = append(w.blocks, w.out.stash(encodeTerms(w.open))), w.open[:0]
	}
}

func (w *dictionaryWriter) finish() []stashed {
	w.closeBlock()
	return slices.Insert(w.blocks, 0, w.out.stash(encodeTerms(w.firsts)))
}

// encodeTerms writes each term as the length that it shares with the one before, and the rest.
func encodeTerms(terms []Term) []byte {
	size := len(terms)
	for _, t := range terms {
		size += len(t.Text)
	}
	out := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(terms))), uint64(size))
	previous := ""
	for _, t := range terms {
		shared := 0
		for shared < len(previous) && shared < len(t.Text) && previous[shared] == t.Text[shared] {
			shared++
		}
		out = binary.AppendUvarint(out, uint64(shared)<<3|uint64(t.Kind))
		out = append(binary.AppendUvarint(out, uint64(len(t.Text)-shared)), t.Text[shared:]...)
		previous = t.Text
	}
	return out
}

func decodeTerms(data []byte) *termBlock {
	next := func() int {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return int(n)
	}
	ends := make([]int, next()+1)
	var text strings.Builder
	text.Grow(next())
	previous := ""
	for i := 1; i < len(ends); i++ {
		head, rest := next(), next()
		text.WriteByte(byte(head & 7))
		text.WriteString(previous[:head>>3])
		text.Write(data[:rest])
		data, previous, ends[i] = data[rest:], text.String()[ends[i-1]+1:], text.Len()
	}
	return &termBlock{text.String(), ends}
}

func (d *dictionary) block(n int) *termBlock {
	return cachedBlock(&d.blocks[n], d.segment, dictionaryBlock+n, decodeTerms)
}

// uncached returns the n-th block of terms for a single pass, or nil if it is damaged.
func (d *dictionary) uncached(n int) *termBlock {
	return cachedBlock(new(atomic.Pointer[termBlock]), d.segment, dictionaryBlock+1+n, decodeTerms)
}

// at returns the term at a position, or the zero Term if its block is damaged.
func (d *dictionary) at(position int) Term {
	if b := d.block(1 + position/termsPerBlock); b != nil {
		return b.at(position % termsPerBlock)
	}
	return Term{}
}

// seek returns the position of the first term that is not below t.
func (d *dictionary) seek(t Term) int {
	firsts := d.block(0)
	if firsts == nil {
		return d.count
	}
	n := sort.Search(firsts.len(), func(i int) bool { return firsts.at(i).compare(t) > 0 })
	if n == 0 {
		return 0
	}
	b := d.block(n)
	if b == nil {
		return d.count
	}
	return (n-1)*termsPerBlock + sort.Search(b.len(), func(i int) bool { return b.at(i).compare(t) >= 0 })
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
			if t.Kind != prefix.Kind || !strings.HasPrefix(t.Text, prefix.Text) || !yield(d.base+1+ID(position), t) {
				return
			}
		}
	}
}
