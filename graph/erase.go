package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// A commit only marks a source as gone, unless it merges that source's segment. Erasing then takes the source off the
// disk: it writes the segment anew without the source's name, its rows, and the terms that nothing else uses.
// The other terms keep their IDs, so the newer segments that use them stay as they are.

// erasure says how to rewrite one segment.
type erasure struct {
	position int            // among the store's segments
	unused   *bitset.BitSet // the IDs of the terms to drop
	lent     lentTerms
}

// erase rewrites the segments that hold something that is gone. It replaces the head and deletes the old segment
// after each, so it needs room for only one at a time.
func (s *Store) erase(ctx context.Context, progress Progress) error {
	progress.Report("erasing", 0, 0)
	var plan []erasure
	if _, err := s.readLatest(func(v *Snapshot) { plan = planErasure(ctx, v) }); err != nil || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	var failure error
	for done, e := range plan {
		// One segment may be too large for the room that is left, and the next one not.
		failure = cmp.Or(failure, s.rewrite(ctx, e), s.sweep())
		progress.Report("erasing", int64(done+1), int64(len(plan)))
	}
	h, err := s.readHead()
	if err = cmp.Or(failure, err); err != nil {
		return err
	}
	h.Unerased = false
	return h.write(s.dir)
}

// readLatest runs a job on the store, and returns the head that it saw. The files are closed by then, so deleting
// them frees their room.
func (s *Store) readLatest(job func(*Snapshot)) (head, error) {
	h, err := s.readHead()
	if err != nil {
		return h, err
	}
	v, err := s.newGeneration(h).snapshot()
	if err != nil {
		return h, err
	}
	job(v)
	h.Segments, h.Root = slices.Clone(h.Segments), encodeRecord(&v.generation.root)
	return h, v.Close()
}

func (s *Store) rewrite(ctx context.Context, e erasure) error {
	out := &scratch{dir: s.dir, allowance: 8 * blockAllowance} // on a disk that is nearly full, memory is the better place
	defer out.close()
	var rest newSegment
	h, err := s.readLatest(func(v *Snapshot) { rest = e.apply(ctx, v.generation.segments[e.position], out) })
	if err = cmp.Or(err, ctx.Err(), out.err()); err != nil {
		return err
	}
	files, err := rest.write(ctx, s.dir, h.nameSegment(), func(int) {})
	if err != nil {
		return err
	}
	files.Foundation = h.Segments[e.position].Foundation
	h.Segments[e.position] = files
	return h.write(s.dir)
}

// planErasure finds the segments to rewrite, newest first. To learn which terms are still in use, it reads the rows of
// each segment that holds a gone source or lends terms, and of all that are newer.
func planErasure(ctx context.Context, v *Snapshot) (plan []erasure) {
	segments := v.generation.segments
	lent, firstLender := make([]lentTerms, len(segments)), len(segments)
	for i, s := range slices.Backward(segments) {
		if s.readRecord(lentBlock, &lent[i]); len(lent[i]) > 0 || s.holdsGone() {
			firstLender = i
		}
	}
	usedByNewer, unused := bitset.New(uint(v.MaxID())+1), bitset.New(uint(v.MaxID())+1)
	for i, s := range slices.Backward(segments) {
		own := bitset.New(usedByNewer.Len())
		if ctx.Err() == nil && (s.holdsGone() || i > firstLender) {
			s.eachTermUse(s.gone, func(id, _ ID) { own.Set(uint(id)) })
		}
		notOwn, e := lent[i], erasure{position: i, unused: unused}
		if s.holdsGone() {
			notOwn = s.dictionary.unmarked(own)
		}
		for _, id := range notOwn {
			if usedByNewer.Test(uint(id)) {
				e.lent = append(e.lent, id)
			} else {
				unused.Set(uint(id))
			}
		}
		if s.holdsGone() || len(e.lent) < len(lent[i]) || s.namesGonePredicate(v) {
			plan = append(plan, e)
		}
		usedByNewer.InPlaceUnion(own)
	}
	return plan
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

// namesGonePredicate looks at the root block, where a segment of format 2 lists the store's predicates of its time.
func (s *segment) namesGonePredicate(v *Snapshot) bool {
	var old root
	s.readRecord(rootBlock, &old)
	return slices.ContainsFunc(old.Predicates, func(p PredicateInfo) bool { return v.Relation(p.Key) == nil })
}

func (d *dictionary) unmarked(marks *bitset.BitSet) (ids []ID) {
	for id := d.base + 1; id <= d.base+ID(d.count); id++ {
		if !marks.Test(uint(id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

// apply returns what is left of a segment. The result is incomplete if the context ends or a block is damaged.
func (e erasure) apply(ctx context.Context, s *segment, out *scratch) newSegment {
	rest := segmentDraft{sources: slices.Clone(s.Sources), dictionary: dictionaryWriter{out: out, dense: s.dense}, lent: e.lent}
	for n, gone := range s.gone {
		if gone {
			rest.sources[n].Source = Source{}
		}
	}
	termAt := blockByBlock(s.dictionary.uncached)
	for position := range s.Terms {
		if position%termsPerBlock == 0 && ctx.Err() != nil {
			break
		}
		term := termAt(position)
		if e.unused.Test(uint(s.dictionary.base) + 1 + uint(position)) {
			term = erasedTerm
		}
		rest.dictionary.add(term)
	}
	tables := slices.Collect(s.tables(s.gone))
	rest.tables = make([]tableDraft, len(tables))
	cells := func(i int) int { return tables[i].Rows * tables[i].width(0) }
	_ = inParallel(ctx, len(tables), cells, func(i int) { rest.tables[i] = tables[i].visiblePart(&rest) }) // the caller asks ctx
	return rest.finish()
}

// visiblePart returns the table without the rows of hidden sources.
func (t *table) visiblePart(rest *segmentDraft) (d tableDraft) {
	if t.hidden == nil {
		d.tableInfo = *t.tableInfo
		for n := range len(t.Indexes) * t.blocksPerIndex() {
			t.segment.read(t.FirstBlock+n, func(data []byte) { d.blocks = append(d.blocks, rest.dictionary.out.stash(data)) })
		}
		return d
	}
	all := rows{t.width(0), make([]ID, 0, t.Rows*t.width(0))}
	for block := range t.scan(0, all.width) {
		all.cells = append(all.cells, block.cells...)
	}
	return rest.draftTable(t.Key, all, new(sorter))
}
