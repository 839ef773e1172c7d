package graph

import (
	"container/heap"
	"context"
	"fmt"
	"math"
	"slices"
)

// numbering gives the terms of a commit their IDs.
//
// It does so in two steps. New rows must first be compared with stored ones, so each term gets a draft ID: the ID that
// it has in the old snapshot, or the next unused one. Its final ID is its place in the sorted dictionary of the first
// new segment that uses it. Terms of the segments that are kept have the same ID throughout.
type numbering struct {
	// held and spilled give the draft ID of each term of a batch or part, by its number there.
	held    map[*Batch][]ID
	spilled map[*part][]ID
	// base is the last ID of the segments that are kept.
	base ID
	// home and final give, for each draft ID above base, the new segment that holds the term and its final ID.
	home  []uint16
	final []ID
}

// noHome marks a term of a merged segment that no new segment uses.
const noHome = math.MaxUint16

// termRun steps through a sorted list of terms.
type termRun struct {
	term        Term
	next, count int
	at          func(position int) Term
	// slot returns the place for the draft ID of a batch's term. Until then, that place says which new segment gets the
	// batch. It is nil for a stored dictionary, whose IDs follow base.
	slot func(position int) *ID
	base ID
}

func (r *termRun) advance() bool {
	for r.next < r.count {
		if r.term, r.next = r.at(r.next), r.next+1; r.term != erasedTerm {
			return true
		}
	}
	return false
}

// blockByBlock reads terms in order, and holds only one block at a time.
func blockByBlock(load func(n int) *termBlock) func(int) Term {
	var block *termBlock
	return func(position int) Term {
		if position%termsPerBlock == 0 {
			block = load(position / termsPerBlock)
		}
		if block == nil {
			return Term{}
		}
		return block.at(position % termsPerBlock)
	}
}

// termRuns is a heap, with the run at the least term on top.
type termRuns []*termRun

func (h termRuns) Len() int           { return len(h) }
func (h termRuns) Less(i, j int) bool { return h[i].term.compare(h[j].term) < 0 }
func (h termRuns) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *termRuns) Push(run any)      { *h = append(*h, run.(*termRun)) }
func (h *termRuns) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// take steps past the least term. It returns the term, its ID in a stored dictionary or 0, and the slots that wait for it.
func (h *termRuns) take(slots []*ID) (least Term, stored ID, _ []*ID) {
	for least = (*h)[0].term; len(*h) > 0 && (*h)[0].term == least; {
		run := (*h)[0]
		if run.slot == nil {
			stored = run.base + ID(run.next)
		} else {
			slots = append(slots, run.slot(run.next-1))
		}
		if run.advance() {
			heap.Fix(h, 0)
		} else {
			heap.Pop(h)
		}
	}
	return least, stored, slots
}

// runs returns the terms that are in memory, in the batches' parts, and in the segments that are merged.
func (b *builder) runs(merged []*segment) termRuns {
	total := 0
	for _, batch := range b.Put {
		total += batch.terms.len()
	}
	var runs termRuns
	held, ids := make([]Term, 0, total), make([]ID, 0, total)
	for i, group := range b.groups {
		home := []ID{ID(b.places[len(b.sources)+i].segment)}
		for _, batch := range group {
			ids = append(ids, slices.Repeat(home, batch.terms.len())...)
			b.held[batch], held = ids[len(held):], batch.terms.appendTo(held)
			for _, p := range batch.parts {
				ids := slices.Repeat(home, p.count)
				b.spilled[p] = ids
				runs = append(runs, &termRun{count: p.count, at: blockByBlock(p.block), slot: func(i int) *ID { return &ids[i] }})
			}
		}
	}
	order := sortedOrder(held)
	runs = append(runs, &termRun{count: total, at: func(i int) Term { return held[order[i]] }, slot: func(i int) *ID { return &ids[order[i]] }})
	for _, s := range merged {
		runs = append(runs, &termRun{count: s.Terms, base: s.dictionary.base, at: blockByBlock(s.dictionary.uncached)})
	}
	runs = slices.DeleteFunc(runs, func(run *termRun) bool { return !run.advance() })
	heap.Init(&runs)
	return runs
}

// numberTerms fills the numbering and writes the dictionaries.
func (b *builder) numberTerms(ctx context.Context) error {
	kept, merged := b.old.generation.segments[:b.kept], b.old.generation.segments[b.kept:]
	b.numbering = numbering{held: map[*Batch][]ID{}, spilled: map[*part][]ID{}, base: b.old.MaxID()}
	if len(merged) > 0 {
		b.base = merged[0].dictionary.base
		b.markCarriedTerms(merged)
	}
	var slots []*ID
	for runs, step := b.runs(merged), 0; len(runs) > 0; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		var term Term
		var id ID
		if term, id, slots = runs.take(slots[:0]); id == 0 {
			id, _ = lookup(kept, term)
		}
		if id == 0 {
			b.final, b.home = append(b.final, 0), append(b.home, noHome)
			if id = b.base + ID(len(b.final)); id >= MaxID {
				return fmt.Errorf("a store holds at most %d different terms", MaxID-1)
			}
		}
		if id > b.base {
			b.addTerm(term, id-b.base-1, slots)
		}
		for _, slot := range slots {
			*slot = id
		}
	}
	if !b.renumbers() {
		b.home, b.final = nil, nil
	}
	bases := []ID{b.base}
	for i, s := range b.segments {
		bases = append(bases, bases[i]+ID(s.dictionary.count))
	}
	for i, home := range b.home {
		if home != noHome {
			b.final[i] += bases[home]
		}
	}
	return nil
}

// addTerm adds the ith term above base to the first new segment that uses it, if any, and notes its number there.
func (b *builder) addTerm(term Term, i ID, slots []*ID) {
	for _, slot := range slots {
		b.home[i] = min(b.home[i], uint16(*slot))
	}
	if b.home[i] != noHome {
		dictionary := &b.segments[b.home[i]].dictionary
		dictionary.add(term)
		b.final[i] = ID(dictionary.count)
	}
}

// markCarriedTerms gives a home to the terms of merged segments that the staying rows use.
func (b *builder) markCarriedTerms(merged []*segment) {
	b.final = make([]ID, b.old.MaxID()-b.base)
	b.home = slices.Repeat([]uint16{noHome}, len(b.final))
	for i, s := range merged {
		numbers := b.carried[s]
		s.eachTermUse(b.staying.hidden[b.kept+i], func(id, source ID) {
			if id > b.base {
				b.home[id-b.base-1] = min(b.home[id-b.base-1], b.places[numbers[source]].segment)
			}
		})
	}
}

// settle turns the draft IDs of rows into final ones.
func (n *numbering) settle(r rows, arity int) {
	for row := range slices.Chunk(r.cells, r.width) {
		for c, id := range row[:arity] {
			if id > n.base {
				row[c] = n.final[id-n.base-1]
			}
		}
	}
}
