package graph

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// A commit keeps this many bytes of finished blocks in memory, and sorts predicates side by side only while they have
// no more than this many cells together.
const (
	blockAllowance = 32 << 20
	cellsAtOnce    = 16 << 20
)

// draft is one predicate's share of a commit.
type draft struct {
	PredicateInfo // with the count that holds after the commit
	added         []addedRows
	addedCount    int
}

// addedRows is a batch's rows for one predicate.
type addedRows struct {
	batch  *Batch
	table  *batchTable
	report int
}

// builder makes the blocks of a commit's new segments. It has the rows of only a few predicates in memory at a time.
type builder struct {
	*commit
	numbering
	out      *scratch
	drafts   []*draft
	segments []*segmentDraft
	// sources lists the sources that are carried over from merged segments. While a commit is built, they are numbered
	// from 0, and the sources that are put follow them. places says where each of those numbers ends up.
	sources []storedSource
	places  []place
	// carried gives that number for each source of a merged segment.
	carried map[*segment][]ID
	// leavingReports gives the report of each source that leaves.
	leavingReports map[*segment][]ID
	mu             sync.Mutex // guards reports
}

// build makes the new segments, of which there are none if no source is put or merged, and the store's new root.
func (c *commit) build(ctx context.Context, out *scratch) ([]*segmentDraft, root, error) {
	b := &builder{commit: c, out: out}
	c.Progress.Report("numbering terms", 0, 0)
	b.startDrafts()
	b.numberSources()
	b.placeSources()
	if err := cmp.Or(b.numberTerms(ctx), b.failure()); err != nil {
		return nil, root{}, err
	}
	if err := cmp.Or(b.encodeDrafts(ctx), b.failure()); err != nil {
		return nil, root{}, err
	}
	for i, at := range b.places[len(b.sources):] {
		b.segments[at.segment].sources[at.number].Source = b.reports[i].Source
	}
	top := root{Gone: b.staying.hidden[:b.kept]}
	for _, d := range b.drafts {
		if d.Facts > 0 {
			top.Predicates = append(top.Predicates, d.PredicateInfo)
		}
	}
	return b.segments, top, nil
}

// failure returns the first error in reading the old store or a batch, or in keeping a block.
func (b *builder) failure() error {
	for _, batch := range b.Put {
		if err := batch.spool.Err(); err != nil {
			return err
		}
	}
	return cmp.Or(b.old.Err(), b.out.err())
}

func (b *builder) startDrafts() {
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
				d := drafts[t.key]
				d.added, d.addedCount = append(d.added, addedRows{batch, t, report}), d.addedCount+t.len()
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
}

func (b *builder) encodeDrafts(ctx context.Context) error {
	var done atomic.Int64
	cells := func(i int) int { return (b.drafts[i].Facts + b.drafts[i].addedCount) * (b.drafts[i].Key.Arity + 2) }
	return inParallel(ctx, len(b.drafts), cells, func(i int) {
		b.encode(i)
		b.Progress.Report("indexing", done.Add(1), int64(len(b.drafts)))
	})
}

// inParallel runs a job for each of n tables, as many at a time as the processors and the limit on cells allow.
func inParallel(ctx context.Context, n int, cellsOf func(i int) int, job func(i int)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	room := semaphore.NewWeighted(cellsAtOnce)
	for i := range n {
		cells := int64(min(cellsAtOnce, cellsOf(i)))
		if room.Acquire(ctx, cells) != nil {
			break
		}
		group.Go(func() error {
			defer room.Release(cells)
			if cells == cellsAtOnce {
				debug.FreeOSMemory() // or these rows would come on top of the memory that earlier work has left behind
			}
			job(i)
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// encode makes the nth predicate's table in each new segment. Rows of the same tuple are in the order of their sources.
func (b *builder) encode(n int) {
	d := b.drafts[n]
	arity, added := d.Key.Arity, b.gather(d)
	var sorter sorter
	sorter.sort(added, arity)
	added = added.unique(arity + 1)
	b.count(d, added)
	for i := arity; i < len(added.cells); i += added.width {
		added.cells[i] += ID(len(b.sources))
	}
	all := storedRows(b.staying, d.Key, b.carried).join(added.cells)
	renumbered := b.renumbers()
	if renumbered {
		b.settle(all, arity)
	}
	for i, s := range b.segments {
		some := b.rowsFor(i, all)
		if renumbered {
			sorter.sort(some, arity)
		}
		s.tables[n] = s.draftTable(d.Key, some, &sorter)
	}
}

// renumbers reports whether a term's final ID may differ from its draft ID.
func (b *builder) renumbers() bool {
	return b.kept < len(b.old.generation.segments) || len(b.segments) > 1
}

// gather returns the rows that the batches add to a predicate, with each source's report.
func (b *builder) gather(d *draft) rows {
	arity := d.Key.Arity
	added := rows{arity + 2, make([]ID, 0, d.addedCount*(arity+2))}
	add := func(cells, ids []ID, report int) {
		for row := range slices.Chunk(cells, arity+1) {
			for _, n := range row[:arity] {
				added.cells = append(added.cells, ids[n])
			}
			added.cells = append(added.cells, ID(report), row[arity])
		}
	}
	for _, a := range d.added {
		for _, s := range a.table.spilled {
			add(s.read(), b.spilled[s.part], a.report)
		}
		add(a.table.rows, b.held[a.batch], a.report)
	}
	return added
}

// storedRows returns a predicate's rows from the segments in the map, which gives their sources new numbers.
func storedRows(v *Snapshot, key Key, numbers map[*segment][]ID) rows {
	all := rows{width: key.Arity + 2}
	for i, s := range v.generation.segments {
		t, number := s.table(key, v.hidden[i]), numbers[s]
		if t == nil || number == nil {
			continue
		}
		if t.hidden == nil {
			all.cells = slices.Grow(all.cells, t.Rows*all.width)
		}
		for block := range t.scan(0, all.width) {
			for cell := key.Arity; cell < len(block.cells); cell += all.width {
				block.cells[cell] = number[block.cells[cell]]
			}
			all.cells = append(all.cells, block.cells...)
		}
	}
	return all
}
