package graph

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// planErasure returns the edits that rid each segment of what only gone sources needed.
//
// It reads the rows of the segments in which a source has newly gone, and of those that may borrow terms from them.
func planErasure(ctx context.Context, v *Snapshot, progress Progress) ([]edits, error) {
	progress.Report("erasing", 0, 0)
	segments := v.generation.segments
	plan, lent := make([]edits, len(segments)), make([]lentTerms, len(segments))
	firstLender := len(segments)
	for i, s := range slices.Backward(segments) {
		if s.readRecord(lentBlock, &lent[i]); len(lent[i]) > 0 || s.holdsGone() {
			firstLender = i
		}
	}
	used := bitset.New(uint(v.MaxID()) + 1) // by the rows of the segments seen so far
	for i, s := range slices.Backward(segments) {
		own := bitset.New(used.Len())
		if plan[i] = (edits{}); s.holdsGone() || i > firstLender {
			s.eachTermUse(s.gone, func(id ID) { own.Set(uint(id)) })
		}
		doubtful := lent[i]
		if s.holdsGone() {
			plan[i].eraseSources(ctx, s)
			doubtful = s.dictionary.unmarked(own)
		}
		plan[i].eraseTerms(s, doubtful, lent[i], used)
		if i < len(segments)-1 {
			plan[i].eraseRoot(v, s)
		}
		used.InPlaceUnion(own)
	}
	return plan, ctx.Err()
}

// holdsGone reports whether a source is gone but not yet erased.
func (s *segment) holdsGone() bool {
	for n, source := range s.Sources {
		if s.gone[n] && !source.erased() {
			return true
		}
	}
	return false
}

func (d *dictionary) unmarked(marks *bitset.BitSet) (ids []ID) {
	for id := d.base + 1; id <= d.base+ID(d.count); id++ {
		if !marks.Test(uint(id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

// eraseSources drops the rows and names of gone sources, and the names of predicates that only they had.
func (e edits) eraseSources(ctx context.Context, s *segment) {
	rest := catalog{Terms: s.Terms, Sources: slices.Clone(s.Sources)}
	for n, gone := range s.gone {
		if gone {
			rest.Sources[n].Source = Source{}
		}
	}
	for t := range s.tables(make([]bool, len(s.gone))) {
		if slices.ContainsFunc(t.Sources, func(n ID) bool { return s.gone[n] && !s.Sources[n].erased() }) {
			for c := 0; c < len(t.Indexes) && ctx.Err() == nil; c++ {
				e.eraseRows(t, c)
			}
		}
		if slices.ContainsFunc(t.Sources, func(n ID) bool { return !s.gone[n] }) {
			rest.Tables = append(rest.Tables, *t.tableInfo)
		}
	}
	e.set(catalogBlock, encodeRecord(&rest))
}

// eraseRows drops the rows of gone sources from index c. Their blocks keep their places, with fewer rows or none.
func (e edits) eraseRows(t *table, c int) {
	gone, source, start := t.segment.gone, t.Key.Arity, t.FirstBlock+c*t.blocksPerIndex()
	staying := func(data []byte) rows { return openPackedRows(data).unpack().without(source, gone) }
	firsts, sources := rows{width: t.width(c)}, make([]ID, rowsPerBlock)
	for n := 1; n < t.blocksPerIndex(); n++ {
		t.segment.read(start+n, func(data []byte) {
			block := openPackedRows(data)
			block.columns[source].unpack(sources, 1, 0, block.count)
			if slices.ContainsFunc(sources[:block.count], func(n ID) bool { return gone[n] }) {
				e[start+n] = func(data []byte) []byte { return packRows(staying(data)) }
			}
			// An empty block is listed under the first row of the next, so that no search ends in it.
			first := slices.IndexFunc(sources[:block.count], func(n ID) bool { return !gone[n] })
			for first >= 0 && firsts.len() < n {
				for _, column := range block.columns {
					firsts.cells = append(firsts.cells, column.at(first))
				}
			}
		})
	}
	t.segment.read(start, func(data []byte) {
		if !slices.Equal(openPackedRows(data).unpack().cells, firsts.cells) {
			e.set(start, packRows(firsts))
		}
	})
}

// eraseTerms takes the terms that none of a segment's own rows use. It drops those that newer segments do not use
// either, and lists the others as lent.
func (e edits) eraseTerms(s *segment, doubtful []ID, wasLent lentTerms, borrowed *bitset.BitSet) {
	d := &s.dictionary
	var lent lentTerms
	unused := map[int][]uint8{} // positions, by block
	for _, id := range doubtful {
		if position := int(id - d.base - 1); borrowed.Test(uint(id)) {
			lent = append(lent, id)
		} else {
			unused[position/termsPerBlock] = append(unused[position/termsPerBlock], uint8(position%termsPerBlock))
		}
	}
	if !slices.Equal(lent, wasLent) {
		e.set(lentBlock, encodeRecord(&lent))
	}
	if len(unused) == 0 || d.block(0) == nil {
		return
	}
	firsts, moved := d.block(0).terms(), false
	for n, positions := range unused {
		block := d.uncached(n)
		if block == nil {
			return
		}
		rest := func(block *termBlock) []Term {
			terms := block.terms()
			for _, i := range positions {
				if int(i) < len(terms) {
					terms[i] = erasedTerm
				}
			}
			return terms
		}
		terms, first := rest(block), erasedTerm
		if !slices.Equal(terms, block.terms()) {
			e[dictionaryBlock+1+n] = func(data []byte) []byte { return encodeTerms(rest(decodeTerms(data))) }
		}
		if i := slices.IndexFunc(terms, func(t Term) bool { return t != erasedTerm }); i >= 0 {
			first = terms[i]
		}
		if n < len(firsts) && firsts[n] != first {
			firsts[n], moved = first, true
		}
	}
	if moved {
		e.set(dictionaryBlock, encodeTerms(firsts))
	}
}

// eraseRoot empties a root that no longer counts, if it names a predicate that has gone.
func (e edits) eraseRoot(v *Snapshot, s *segment) {
	var stale root
	s.readRecord(rootBlock, &stale)
	if slices.ContainsFunc(stale.Predicates, func(p PredicateInfo) bool { return v.Relation(p.Key) == nil }) {
		e.set(rootBlock, encodeRecord(&root{}))
	}
}
