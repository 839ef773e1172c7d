package graph

import (
	"hash/maphash"
	"strings"
)

// interner numbers distinct terms from 0. It holds no pointer per term, so millions of terms cost the collector nothing.
type interner struct {
	text  strings.Builder // each term's kind, then its text
	ends  []int
	slots []uint64 // open addressing: the hash's high half, then the number + 1
	seed  maphash.Seed
}

func (in *interner) len() int { return len(in.ends) }

func (in *interner) term(n ID) Term {
	start := 0
	if n > 0 {
		start = in.ends[n-1]
	}
	entry := in.text.String()[start:in.ends[n]]
	return Term{Kind(entry[0]), entry[1:]}
}

// appendTo appends the terms in the order of their numbers.
func (in *interner) appendTo(terms []Term) []Term {
	for n := range ID(in.len()) {
		terms = append(terms, in.term(n))
	}
	return terms
}

// size returns about how many bytes the terms take.
func (in *interner) size() int { return in.text.Len() + 24*in.len() }

func (in *interner) add(t Term) ID {
	if 4*len(in.ends) >= 3*len(in.slots) {
		in.grow()
	}
	hash := uint32(maphash.String(in.seed, t.Text)) + uint32(t.Kind)
	mask := uint32(len(in.slots) - 1)
	i := hash & mask
	for ; in.slots[i] != 0; i = (i + 1) & mask {
		if slot := in.slots[i]; uint32(slot>>32) == hash && in.term(ID(slot)-1) == t {
			return ID(slot) - 1
		}
	}
	in.text.Grow(1 + len(t.Text))
	in.text.WriteByte(byte(t.Kind))
	in.text.WriteString(t.Text)
	in.ends = append(in.ends, in.text.Len())
	in.slots[i] = uint64(hash)<<32 | uint64(len(in.ends))
	return ID(len(in.ends) - 1)
}

func (in *interner) grow() {
	old := in.slots
	if old == nil {
		in.seed = maphash.MakeSeed()
	}
	in.slots = make([]uint64, max(32, 2*len(old)))
	mask := uint32(len(in.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := uint32(slot>>32) & mask
		for in.slots[i] != 0 {
			i = (i + 1) & mask
		}
		in.slots[i] = slot
	}
}
