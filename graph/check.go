package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// Summary is what Check found in a sound store.
type Summary struct {
	Sources    int
	Predicates int
	Facts      int
	Terms      int
	Bytes      int64
}

// Check reads every block from disk and verifies its checksum, the order of terms and rows, that the indexes of each
// predicate agree, and the recorded counts.
func (s *Store) Check(ctx context.Context, progress Progress) (Summary, error) {
	s.Close() // files that are still open may have been replaced since
	for {
		v, err := s.View(ctx)
		if err != nil {
			return Summary{}, err
		}
		summary, err := v.check(ctx, progress)
		err = cmp.Or(ctx.Err(), v.Close(), err)
		// Files are read by name here, so a writer that has deleted one makes it look damaged.
		if h, _ := s.readHead(); !errors.Is(err, ErrDamaged) || h.Checksum == v.generation.head.Checksum {
			return summary, err
		}
	}
}

func (v *Snapshot) check(ctx context.Context, progress Progress) (Summary, error) {
	g := v.generation
	summary := Summary{Sources: len(v.Totals()), Predicates: len(g.Predicates), Terms: int(v.MaxID())}
	var done, total int64
	for _, s := range g.segments {
		if err := s.db.verify(g.dir, true); err != nil {
			return Summary{}, damaged(g.dir, err)
		}
		summary.Bytes += s.db.size()
		for _, t := range s.Tables {
			total += int64(t.Rows)
		}
	}
	advance := func(rows int) {
		progress.Report("checking", done, total)
		done += int64(rows)
	}
	for _, s := range g.segments {
		if err := s.check(ctx, advance); err != nil {
			return Summary{}, damaged(g.dir, fmt.Errorf("%s: %w", s.db.Name, err))
		}
	}
	for _, p := range g.Predicates {
		if r := v.uncounted(p.Key); r == nil || r.countByScan() != p.Facts {
			return Summary{}, damaged(g.dir, fmt.Errorf("the count of %s is wrong", p.Key))
		}
		summary.Facts += p.Facts
	}
	progress.Report("checking", total, total)
	return summary, nil
}

func (r *Relation) countByScan() (count int) {
	if r.count >= 0 {
		return r.count
	}
	for range r.scan() {
		count++
	}
	return count
}

func (s *segment) check(ctx context.Context, advance func(rows int)) error {
	previous, at := erasedTerm, blockByBlock(s.dictionary.uncached)
	for i := range s.Terms {
		if t := at(i); t != erasedTerm {
			if previous != erasedTerm && previous.compare(t) >= 0 {
				return fmt.Errorf("term %d is out of order", i)
			}
			previous = t
		}
	}
	facts := make([]int, len(s.Sources))
	for t := range s.tables(s.gone) {
		advance(t.Rows)
		if err := cmp.Or(ctx.Err(), t.check(facts)); err != nil {
			return fmt.Errorf("%s: %w", t.Key, err)
		}
	}
	for n, source := range s.Sources {
		if !s.gone[n] && facts[n] != source.Facts {
			return fmt.Errorf("%s has %d facts, not %d", source.Name, facts[n], source.Facts)
		}
	}
	return nil
}

// check verifies a table, and adds its rows to their sources' counts.
func (t *table) check(facts []int) error {
	arity, highest := t.Key.Arity, t.segment.dictionary.base+ID(t.segment.Terms)
	var want uint64
	for c := range t.Indexes {
		var sum uint64
		var previous []ID
		for block := range t.scan(c, arity+1) {
			for row := range slices.Chunk(block.cells, block.width) {
				if previous != nil && previous[c] >= row[c] && (previous[c] > row[c] || slices.Compare(previous, row) >= 0) {
					return fmt.Errorf("index %d is out of order", c)
				}
				if int(row[arity]) >= len(facts) || slices.ContainsFunc(row[:arity], func(id ID) bool { return id == 0 || id > highest }) {
					return fmt.Errorf("index %d names an unknown term or source", c)
				}
				var hash uint64
				for _, id := range row {
					hash = (hash ^ hash>>29 ^ uint64(id)) * 0x9e3779b97f4a7c15
				}
				if sum, previous = sum+hash, row; c == 0 {
					facts[row[arity]]++
				}
			}
			previous = slices.Clone(previous)
		}
		if c == 0 {
			want = sum
		} else if sum != want {
			return fmt.Errorf("indexes 0 and %d disagree", c)
		}
	}
	return nil
}
