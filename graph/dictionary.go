package graph

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync/atomic"
	"unsafe"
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

// erasedTerm keeps the place of a term that no fact uses any more, so that the others keep their IDs.
var erasedTerm = Term{Kind: 7}

// termBlock is a list of terms that is sorted, but for erased ones.
type termBlock struct {
	text string // each term's kind, then its text
	ends []int  // starts with 0
	// live lists the positions that are not erased. It is nil if none is.
	live []int
}

func (b *termBlock) len() int { return len(b.ends) - 1 }

func (b *termBlock) at(i int) Term {
	if i >= b.len() {
		return erasedTerm
	}
	entry := b.text[b.ends[i]:b.ends[i+1]]
	return Term{Kind(entry[0]), entry[1:]}
}

func (b *termBlock) terms() []Term {
	terms := make([]Term, b.len())
	for i := range terms {
		terms[i] = b.at(i)
	}
	return terms
}

// search returns the positions of the last term below t and of the next one, or -1 and len if there is none.
func (b *termBlock) search(t Term) (below, next int) {
	if b.live == nil {
		next = sort.Search(b.len(), func(i int) bool { return b.at(i).compare(t) >= 0 })
		return next - 1, next
	}
	n := sort.Search(len(b.live), func(i int) bool { return b.at(b.live[i]).compare(t) >= 0 })
	if below, next = -1, b.len(); n > 0 {
		below = b.live[n-1]
	}
	if n < len(b.live) {
		next = b.live[n]
	}
	return below, next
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
	for len(terms) > 0 && terms[len(terms)-1] == erasedTerm {
		terms = terms[:len(terms)-1]
	}
	size := len(terms)
	for _, t := range terms {
		size += len(t.Text)
	}
	out := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(terms))), uint64(size))
	previous := ""
	for _, t := range terms {
		if t == erasedTerm {
			out = append(out, byte(t.Kind))
			continue
		}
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
	count, data := cutNumber(data)
	size, data := cutNumber(data)
	text, ends, previous, gaps := make([]byte, size), make([]int, count+1), 0, false
	for i, end := 1, 0; i <= count; i++ {
		var head, rest int
		head, data = cutNumber(data)
		if text[end], end = byte(head&7), end+1; head == int(erasedTerm.Kind) {
			ends[i], gaps = end, true
			continue
		}
		rest, data = cutNumber(data)
		shared := copy(text[end:], text[previous:previous+head>>3])
		copy(text[end+shared:], data[:rest])
		data, previous, end = data[rest:], end, end+shared+rest
		ends[i] = end
	}
	b := &termBlock{text: unsafe.String(unsafe.SliceData(text), size), ends: ends} // nothing else holds the bytes
	for i := 0; gaps && i < b.len(); i++ {
		if b.at(i) != erasedTerm {
			b.live = append(b.live, i)
		}
	}
	return b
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

// seek returns a position before which every term is below t, and from which none is. If t is there, it is t's.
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
