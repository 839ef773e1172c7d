package graph

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// onDisk reports whether any file of a store holds a text.
func onDisk(s *Store, text string) bool {
	paths, _ := files(s.Dir())
	return slices.ContainsFunc(paths, func(path string) bool { return bytes.Contains(must(os.ReadFile(path)), []byte(text)) })
}

// checkErased verifies that each stored row is of a source that stays, and that each stored term is in such a row.
func checkErased(t *testing.T, v *Snapshot) {
	t.Helper()
	used := map[ID]bool{}
	for _, s := range v.generation.segments {
		for table := range s.tables(make([]bool, len(s.gone))) {
			for c := range table.Indexes {
				for n := range table.blocksPerIndex() {
					for row := range slices.Chunk(table.block(c, n).unpack().cells, table.width(c)) {
						if s.gone[row[table.Key.Arity]] {
							t.Fatalf("block %d of index %d of %s holds a row that is gone", n, c, table.Key)
						}
						for _, id := range row[:table.Key.Arity] {
							used[id] = true
						}
					}
				}
			}
		}
	}
	for id := ID(1); id <= v.MaxID(); id++ {
		if term := v.Term(id); used[id] == (term == erasedTerm) {
			t.Fatalf("term %d is %.50v; in use: %v", id, term, used[id])
		} else if found, _ := v.Lookup(term); used[id] && found != id {
			t.Fatalf("term %d is found as %d", id, found)
		}
	}
}

// ballast returns a source that is heavy for its one long string, so that its segment is kept while others come and go.
func ballast(source string, size int) *Batch {
	b := NewBatch(source)
	b.At(1)
	b.AddFact(edge, Atom(source), String(source+strings.Repeat("x", size)))
	return b
}

func TestForgottenTextLeavesTheDiskAtOnce(t *testing.T) {
	s, diary, letter := newStore(t), NewBatch("my diary"), NewBatch("letter")
	diary.AddFact(Key{Name: "confides", Arity: 2}, String("only in one"), String("quoted twice"))
	letter.AddFact(edge, Atom("ann"), String("quoted twice"))
	put(t, s, ballast("large", 8<<20), diary)
	put(t, s, ballast("middling", 1<<20))
	put(t, s, letter)
	left := func() []string {
		return slices.DeleteFunc([]string{"my diary", "confides", "only in one", "quoted twice"}, func(text string) bool { return !onDisk(s, text) })
	}
	equal(t, "texts at first", len(left()), 4)
	must(s.Commit(t.Context(), Change{Forget: []string{"my diary"}}))
	equal(t, "texts without the diary", left(), []string{"quoted twice"})
	put(t, s, chain("letter", 1))
	equal(t, "texts once the letter is replaced", left(), []string{})
	v := view(t, s)
	equal(t, "the segment that held none of it", v.generation.head.Segments[1].Name, segmentName(2))
	checkErased(t, v)
}

func segmentNames(s *Store) (names []string) {
	for _, segment := range must(s.readHead()).Segments {
		names = append(names, segment.Name)
	}
	return names
}

func TestALargeChangeIsSplitAndForgettingRewritesOnePart(t *testing.T) {
	s, want := newStore(t), model{}
	s.fullSegment = 5000
	var batches []*Batch
	for n := range 12 {
		b := chain(fmt.Sprint("file", n), 700)
		b.AddFact(edge, Atom("shared"), Atom(fmt.Sprint("with neighbours ", (n+1)/3)))
		batches = append(batches, b)
		want.put(b)
	}
	put(t, s, batches...)
	equal(t, "segments", segmentNames(s), []string{segmentName(1), segmentName(2), segmentName(3)})
	must(s.Commit(t.Context(), Change{Forget: []string{"file5"}}))
	delete(want, "file5")
	equal(t, "segments afterwards", segmentNames(s), []string{segmentName(1), segmentName(4), segmentName(3)})
	equal(t, "contents", contents(view(t, s)), want)
	checkErased(t, view(t, s))
}

func TestAStoreIsSoundAtEachStepOfErasing(t *testing.T) {
	rng, s, want := rand.New(rand.NewPCG(9, 10)), newStore(t), model{}
	s.fullSegment = 40_000
	var change Change
	for n := range 3 {
		stays, goes := ballast(fmt.Sprint("stays", n), 500<<10), randomBatch(rng, nil, fmt.Sprint("goes", n), 3000)
		put(t, s, stays, goes)
		want.put(stays)
		change.Forget = append(change.Forget, goes.source)
	}
	// Each writer is stopped after it has rewritten one segment.
	for steps := 1; ; steps++ {
		ctx, cancel := context.WithCancel(t.Context())
		change.Progress = func(stage string, done, _ int64) {
			if stage == "erasing" && done > 0 {
				cancel()
			}
		}
		must(s.Commit(ctx, change))
		cancel()
		v := view(t, s)
		equal(t, "contents", contents(v), want)
		checkReads(t, rng, v)
		must(s.Check(t.Context(), nil))
		if !v.generation.head.Unerased {
			equal(t, "steps", steps, 3)
			checkErased(t, v)
			return
		}
		// This uses some terms again that were about to be erased.
		change = Change{Put: []*Batch{randomBatch(rng, nil, fmt.Sprint("again", steps), 300)}}
		want.put(change.Put[0])
	}
}

func TestAFoundationGoesBelowTheOtherSourcesAndIsNotMerged(t *testing.T) {
	s, want := newStore(t), model{}
	mine, base, heavier := chain("built in", 50), chain("built in", 9000), chain("heavier", 30000)
	mine.source = "mine"
	put(t, s, mine, chain("built in", 5))
	must(s.Commit(t.Context(), Change{Put: []*Batch{base}, Foundation: true}))
	put(t, s, heavier)
	for _, b := range []*Batch{mine, base, heavier} {
		want.put(b)
	}
	v := view(t, s)
	equal(t, "contents", contents(v), want)
	equal(t, "segments", segmentNames(s), []string{segmentName(2), segmentName(4)})
	equal(t, "sources of the first", len(v.generation.segments[0].Sources), 1)
	must(s.Check(t.Context(), nil))
}

func TestAHeadThatCannotBeReadWhileErasingCostsNoSegment(t *testing.T) {
	s := newStore(t)
	put(t, s, ballast("large", 1<<20), chain("small", 3))
	path, aside := filepath.Join(s.dir, headName), filepath.Join(t.TempDir(), "head")
	hide := sync.OnceFunc(func() { equal(t, "hiding the head", cmp.Or(os.Rename(path, aside), os.Mkdir(path, 0o777)), nil) })
	must(s.Commit(t.Context(), Change{Forget: []string{"small"}, Progress: func(stage string, _, _ int64) {
		if stage == "erasing" {
			hide()
		}
	}}))
	equal(t, "restoring the head", cmp.Or(os.Remove(path), os.Rename(aside, path)), nil)
	equal(t, "sources", view(t, s).Sources(), []Source{{Name: "large", Facts: 1}})
}
