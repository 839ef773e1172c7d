package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// Summary is what Check found in a sound store.
type Summary struct {
	Sources    int   `json:"sources"`
	Predicates int   `json:"predicates"`
	Facts      int   `json:"facts"`
	Terms      int   `json:"terms"`
	Bytes      int64 `json:"bytes"`
}

// Check reads every block from disk and verifies its checksum, the order of terms and rows, that the indexes of each
// predicate agree, and the recorded counts.
func (s *Store) Check(ctx context.Context, progress Progress) (Summary, error) {
	v, err := (&Store{dir: s.dir}).View(ctx) // a new Store has nothing cached
	if err != nil {
		return Summary{}, err
	}
	defer v.Close()
	g := v.generation
	summary := Summary{Sources: len(v.Sources()), Predicates: len(g.Predicates), Terms: int(v.MaxID())}
	var done, total int64
	for _, seg := range g.segments {
		total += int64(seg.Blocks)
	}
	for _, seg := range g.segments {
		err := seg.check(ctx, func(block int) { progress.Report("checking", done+int64(block), total) })
		if stopped := cmp.Or(ctx.Err(), v.Err()); stopped != nil {
			return Summary{}, stopped
		} else if err != nil {
			return Summary{}, damaged(s.dir, fmt.Errorf("%s: %w", seg.db.Name, err))
		}
		done += int64(seg.Blocks)
		for _, file := range seg.db.Files {
			summary.Bytes += file.Size
		}
	}
	recounted := v.where(func(Source) bool { return true })
	for _, p := range g.Predicates {
		if r := recounted.newRelation(p.Key); r == nil || r.Len() != p.Facts {
			return Summary{}, damaged(s.dir, fmt.Errorf("the count of %s is wrong", p.Key))
		}
		summary.Facts += p.Facts
	}
	progress.Report("checking", total, total)
	return summary, nil
}

func (s *segment) check(ctx context.Context, reached func(block int)) error {
	if err := readRecord(&s.db, rootBlock, new(root)); err != nil {
		return err
	}
	s.dictionary.block(0)
	for i := range s.Terms {
		if t := s.dictionary.at(i); i > 0 && s.dictionary.at(i-1).compare(t) >= 0 {
			return fmt.Errorf("term %d is out of order", i)
		}
	}
	facts, none := make([]int, len(s.Sources)), make([]bool, len(s.Sources))
	for _, info := range s.Tables {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		reached(info.FirstBlock)
		if err := s.table(info.Key, none).uncached().check(facts); err != nil {
			return fmt.Errorf("%s: %w", info.Key, err)
		}
	}
	for n, source := range s.Sources {
		if facts[n] != source.Facts {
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
		t.block(c, 0)
		r, sum := t.read(c, 0, t.Rows, arity+1), uint64(0)
		for i := range r.len() {
			row, hash := r.row(i), uint64(0)
			if i > 0 && cmp.Or(cmp.Compare(r.row(i - 1)[c], row[c]), slices.Compare(r.row(i-1), row)) >= 0 {
				return fmt.Errorf("row %d of index %d is out of order", i, c)
			}
			if int(row[arity]) >= len(facts) || slices.ContainsFunc(row[:arity], func(id ID) bool { return id == 0 || id > highest }) {
				return fmt.Errorf("row %d of index %d names an unknown term or source", i, c)
			}
			for _, id := range row {
				hash = (hash ^ hash>>29 ^ uint64(id)) * 0x9e3779b97f4a7c15
			}
			if sum += hash; c == 0 {
				facts[row[arity]]++
			}
		}
		if c == 0 {
			want = sum
		} else if sum != want {
			return fmt.Errorf("indexes 0 and %d disagree", c)
		}
	}
	return nil
}
