package graph

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// draft is one predicate's share of a commit.
type draft struct {
	PredicateInfo // with the count that holds after the commit
	added         []addedRows
	rows          rows
	info          tableInfo
	blocks        [][]byte
}

// addedRows is a batch's rows for one predicate.
type addedRows struct {
	rows   []uint32
	ids    []ID // by the term's number in the batch
	report int
}

// builder makes the blocks of a commit's new segment.
//
// Until the dictionary is settled, rows hold draft IDs: the old snapshot's, and above those one for each fresh term.
type builder struct {
	*commit
	fresh   []Term // sorted
	drafts  []*draft
	sources []storedSource
	// carried gives the new number of each source that a merged segment hands on, and firstPut that of the first new one.
	carried  map[*segment][]ID
	firstPut ID
	// leavingReports gives the report of each source that leaves.
	leavingReports map[*segment][]ID
	mu             sync.Mutex // guards reports
}

func (c *commit) build(ctx context.Context) ([][]byte, error) {
	b := &builder{commit: c}
	c.Progress.Report("numbering terms", 0, 0)
	ids, err := b.numberTerms(ctx)
	if err != nil {
		return nil, err
	}
	b.startDrafts(ids)
	b.numberSources()
	if err := b.eachDraft(ctx, "sorting", b.gather); err != nil {
		return nil, err
	}
	for i, group := range b.groups {
		b.sources = append(b.sources, storedSource{b.reports[i].Source, weightOf(group)})
	}
	terms, renumber := b.settleDictionary()
	err = b.eachDraft(ctx, "indexing", func(d *draft) {
		if d.rows.len() > 0 {
			renumber(d.rows, d.Key.Arity)
			d.rows.sort(d.Key.Arity)
			d.info, d.blocks = encodeTable(d.Key, d.rows, len(b.sources))
			d.rows = rows{}
		}
	})
	if err = cmp.Or(err, c.old.Err()); err != nil {
		return nil, err
	}
	return b.assemble(terms)
}

// numberTerms returns the draft ID of each term of each batch.
func (b *builder) numberTerms(ctx context.Context) (map[*Batch][]ID, error) {
	total := 0
	for _, batch := range b.Put {
		total += batch.terms.len()
	}
	if total >= int(MaxID-b.old.MaxID()) {
		return nil, fmt.Errorf("a store holds at most %d different terms", MaxID-1)
	}
	all, unknown, slots := make([]ID, total), make([]Term, 0, total), make([]ID, 0, total)
	ids, slot := map[*Batch][]ID{}, 0
	for _, batch := range b.Put {
		ids[batch] = all[slot:][:batch.terms.len()]
		for n := range batch.terms.len() {
			if slot%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			t := batch.terms.term(uint32(n))
			if all[slot], _ = b.old.Lookup(t); all[slot] == 0 {
				unknown, slots = append(unknown, t), append(slots, ID(slot))
			}
			slot++
		}
	}
	order, highest := sortedOrder(unknown), b.old.MaxID()
	b.fresh = make([]Term, 0, len(unknown))
	for _, i := range order {
		if len(b.fresh) == 0 || b.fresh[len(b.fresh)-1] != unknown[i] {
			b.fresh = append(b.fresh, unknown[i])
		}
		all[slots[i]] = highest + ID(len(b.fresh))
	}
	return ids, nil
}

func (b *builder) startDrafts(ids map[*Batch][]ID) {
	drafts := map[Key]*draft{}
	for _, p := range b.old.Predicates() {
		drafts[p.Key] = &draft{PredicateInfo: p}
	}
	for report, group := range b.groups {
		for _, batch := range group {
			for _, t := range batch.tables {
				if drafts[t.key] == nil {
					drafts[t.key] = &draft{PredicateInfo: PredicateInfo{Key: t.key}}
				}
				drafts[t.key].added = append(drafts[t.key].added, addedRows{t.rows, ids[batch], report})
			}
		}
	}
	b.drafts = slices.SortedFunc(maps.Values(drafts), func(x, y *draft) int { return x.Key.compare(y.Key) })
}

func (b *builder) numberSources() {
	b.carried, b.leavingReports = map[*segment][]ID{}, map[*segment][]ID{}
	for i, s := range b.old.generation.segments {
		numbers := make([]ID, len(s.Sources))
		for n, source := range s.Sources {
			if !b.leaving.hidden[i][n] {
				numbers[n] = ID(b.reportOf[source.key()])
			} else if i >= b.kept && !s.gone[n] {
				numbers[n], b.sources = ID(len(b.sources)), append(b.sources, source)
			}
		}
		if b.leavingReports[s] = numbers; i >= b.kept {
			b.carried[s] = numbers
		}
	}
	b.firstPut = ID(len(b.sources))
}

func (b *builder) eachDraft(ctx context.Context, stage string, work func(*draft)) error {
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range b.drafts {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(d)
				b.Progress.Report(stage, done.Add(1), int64(len(b.drafts)))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// gather collects a predicate's rows for the new segment. Rows of the same tuple are in the order of their sources.
func (b *builder) gather(d *draft) {
	arity, size := d.Key.Arity, 0
	for _, a := range d.added {
		size += len(a.rows) / (arity + 1)
	}
	added := rows{arity + 2, make([]ID, 0, size*(arity+2))}
	for _, a := range d.added {
		for row := range slices.Chunk(a.rows, arity+1) {
			for _, n := range row[:arity] {
				added.cells = append(added.cells, a.ids[n])
			}
			added.cells = append(added.cells, ID(a.report), ID(row[arity]))
		}
	}
	added.sort(arity)
	added = added.unique(arity + 1)
	b.count(d, added)
	for i := arity; i < len(added.cells); i += added.width {
		added.cells[i] += b.firstPut
	}
	d.rows = storedRows(b.staying, d.Key, b.carried)
	if d.rows.len() == 0 {
		d.rows = added
	} else {
		d.rows.cells = append(d.rows.cells, added.cells...)
	}
}

// storedRows returns a predicate's rows from the segments in the map, which gives their sources new numbers.
func storedRows(v *Snapshot, key Key, numbers map[*segment][]ID) rows {
	all := rows{width: key.Arity + 2}
	r := v.Relation(key)
	if r == nil {
		return all
	}
	for _, t := range r.tables {
		if number, ok := numbers[t.segment]; ok {
			cells := t.stored(0, t.Rows).cells
			for i := key.Arity; i < len(cells); i += all.width {
				cells[i] = number[cells[i]]
			}
			if all.cells == nil {
				all.cells = cells
			} else {
				all.cells = append(all.cells, cells...)
			}
		}
	}
	return all
}

// settleDictionary returns the new segment's terms: the fresh ones, and those of merged segments that are still in
// use. The function turns draft IDs into final ones.
func (b *builder) settleDictionary() ([]Term, func(r rows, arity int)) {
	highest, base := b.old.MaxID(), b.old.MaxID()
	if b.kept < len(b.old.generation.segments) {
		base = b.old.generation.segments[b.kept].dictionary.base
	}
	if base == highest {
		return b.fresh, func(rows, int) {}
	}
	final := make([]ID, int(highest-base)+len(b.fresh))
	eachAbove := func(r rows, arity int, visit func(cell, final *ID)) {
		for row := range slices.Chunk(r.cells, r.width) {
			for c, id := range row[:arity] {
				if id > base {
					visit(&row[c], &final[id-base-1])
				}
			}
		}
	}
	for _, d := range b.drafts {
		eachAbove(d.rows, d.Key.Arity, func(_, used *ID) { *used = 1 })
	}
	terms, slots := make([]Term, 0, len(final)), make([]ID, 0, len(final))
	for slot, used := range final {
		if id := base + 1 + ID(slot); id > highest {
			terms, slots = append(terms, b.fresh[id-highest-1]), append(slots, ID(slot))
		} else if used != 0 {
			terms, slots = append(terms, b.old.Term(id)), append(slots, ID(slot))
		}
	}
	sorted := make([]Term, len(terms))
	for rank, i := range sortedOrder(terms) {
		sorted[rank], final[slots[i]] = terms[i], base+1+ID(rank)
	}
	return sorted, func(r rows, arity int) { eachAbove(r, arity, func(cell, id *ID) { *cell = *id }) }
}

func (b *builder) assemble(terms []Term) (blocks [][]byte, err error) {
	blocks = append(make([][]byte, dictionaryBlock), encodeDictionary(terms)...)
	contents := catalog{Terms: len(terms), Sources: b.sources}
	top := root{Settings: map[string]string{}, Gone: b.staying.hidden[:b.kept]}
	maps.Copy(top.Settings, b.old.generation.Settings)
	maps.Copy(top.Settings, b.Settings)
	for _, d := range b.drafts {
		if d.Facts > 0 {
			top.Predicates = append(top.Predicates, d.PredicateInfo)
		}
		if d.blocks != nil {
			d.info.FirstBlock = len(blocks)
			contents.Tables, blocks = append(contents.Tables, d.info), append(blocks, d.blocks...)
		}
	}
	contents.Blocks = len(blocks)
	if blocks[rootBlock], err = encodeRecord(&top); err != nil {
		return nil, err
	}
	blocks[catalogBlock], err = encodeRecord(&contents)
	return blocks, err
}
