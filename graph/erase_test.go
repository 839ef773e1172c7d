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

// essays adds enough text to a batch to fill several files.
func essays(b *Batch) *Batch {
	for i := range 1200 {
		b.AddFact(edge, Int(int64(i)), String(fmt.Sprint(i, strings.Repeat("x", 10<<10))))
	}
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
	equal(t, "segments that were not merged", []string{v.generation.head.Segments[0].Name, v.generation.head.Segments[1].Name}, []string{segmentName(1), segmentName(2)})
	checkErased(t, v)
}

func TestErasingReplacesOnlyTheFilesThatHoldTheSource(t *testing.T) {
	s := newStore(t)
	put(t, s, essays(NewBatch("large")), chain("small", 3))
	before := must(s.readHead()).Segments[0].Files
	must(s.Commit(t.Context(), Change{Forget: []string{"small"}}))
	after := must(s.readHead()).Segments[0].Files
	if !slices.ContainsFunc(after, func(f sst) bool { return slices.Contains(before, f) }) {
		t.Errorf("all %d files were replaced", len(before))
	}
}

func TestAStoreIsSoundAtEachStepOfErasing(t *testing.T) {
	rng, s, want := rand.New(rand.NewPCG(9, 10)), newStore(t), model{}
	stays, again := randomBatch(rng, nil, "stays", 9000), randomBatch(rng, nil, "again", 300)
	essays(stays)
	put(t, s, stays, randomBatch(rng, nil, "goes", 30000))
	want.put(stays)
	// Each writer is stopped before the file after the one that the last got to.
	change := Change{Forget: []string{"goes"}}
	for steps := 0; ; steps++ {
		ctx, cancel := context.WithCancel(t.Context())
		change.Progress = func(stage string, _, _ int64) {
			if stage == "erasing" {
				cancel()
			}
		}
		must(s.Commit(ctx, change))
		cancel()
		h := must(s.readHead())
		ctx, cancel = context.WithCancel(t.Context())
		err := s.erase(ctx, &h, 1, func(_ string, done, _ int64) {
			if done > 0 {
				cancel()
			}
		})
		cancel()
		v := view(t, s)
		equal(t, "contents", contents(v), want)
		checkReads(t, rng, v)
		must(s.Check(t.Context(), nil))
		if err == nil {
			equal(t, "several steps", steps > 1, true)
			checkErased(t, v)
			return
		}
		v.Close()
		// This uses some terms again that are half erased.
		change = Change{Put: []*Batch{again}}
		want.put(again)
	}
}

func TestDamageToTheFoundationIsMended(t *testing.T) {
	s, warnings := newStore(t), 0
	foundation := func(context.Context) ([]*Batch, error) { return []*Batch{chain("built in", 9000)}, nil }
	s.Warn, s.Rebuild = func(string) { warnings++ }, foundation
	mine := chain("built in", 50)
	mine.source = "mine"
	put(t, s, mine, chain("built in", 5))
	must(s.Commit(t.Context(), Change{Put: must(foundation(t.Context())), Foundation: true}))
	put(t, s, chain("heavier", 30000))
	v := view(t, s)
	want, dir := contents(v), filepath.Join(s.dir, v.generation.head.Segments[0].Name)
	equal(t, "facts that were there before", len(want["mine"]), 50)
	v.Close()
	path := filepath.Join(dir, "000001.sst")
	flipped := must(os.ReadFile(path))
	flipped[len(flipped)/10] ^= 1
	for name, damage := range map[string]func(){
		"flipped":     func() { write(t, path, flipped) },
		"cut short":   func() { write(t, path, flipped[:100]) },
		"no manifest": func() { os.Remove(filepath.Join(dir, "MANIFEST")) },
		"no folder":   func() { os.RemoveAll(dir) },
	} {
		s.Close()
		damage()
		s.latest, warnings = nil, 0
		v := view(t, s)
		equal(t, name, contents(v), want)
		equal(t, "error", v.Close(), nil)
		must(s.Check(t.Context(), nil))
		equal(t, "warnings", warnings, 1)
	}

	s.Close()
	write(t, path, flipped)
	s.Rebuild = func(context.Context) ([]*Batch, error) { return []*Batch{chain("built in", 9001)}, nil }
	_, err := s.Check(t.Context(), nil)
	wantError(t, err, "is damaged")
}

func TestAHeadThatCannotBeReadWhileErasingCostsNoSegment(t *testing.T) {
	s := newStore(t)
	put(t, s, ballast("large", 1<<20), chain("small", 3))
	path, aside := filepath.Join(s.dir, headName), filepath.Join(t.TempDir(), "head")
	must(s.Commit(t.Context(), Change{Forget: []string{"small"}, Progress: func(stage string, _, total int64) {
		if stage == "erasing" && total == 0 {
			equal(t, "hiding the head", cmp.Or(os.Rename(path, aside), os.Mkdir(path, 0o777)), nil)
		}
	}}))
	equal(t, "restoring the head", cmp.Or(os.Remove(path), os.Rename(aside, path)), nil)
	equal(t, "sources", view(t, s).Sources(), []Source{{Name: "large", Facts: 1}})
}

func TestAWriterDoesNotUseATermThatWasErasedSinceItWasRead(t *testing.T) {
	s := newStore(t)
	put(t, s, ballast("large", 1<<20), chain("small", 3))
	before := must(s.readHead()).Segments[0]
	path := filepath.Join(s.dir, before.path(0))
	whole := must(os.ReadFile(path))
	must(s.Commit(t.Context(), Change{Forget: []string{"small"}}))
	erased := must(os.ReadFile(path))

	// Another writer has announced the new file. It puts it in place after this process has read the old one, and is killed.
	h := must(s.readHead()).clone()
	h.Unerased, h.Segments[0].Files[0].Former = true, before.Files[0].fingerprint
	equal(t, "going back", cmp.Or(h.write(s.dir), replaceFile(s.dir, path, whole)), nil)
	_, found := view(t, s).Lookup(Atom("small/1"))
	equal(t, "found before erasing", found, true)
	equal(t, "erasing", replaceFile(s.dir, path, erased), nil)

	want := model{}
	want.put(chain("small", 3))
	put(t, s, chain("small", 3))
	equal(t, "small", contents(view(t, s))["small"], want["small"])
}

func TestMendingDoesNotUndoAnErasureThatOvertakesIt(t *testing.T) {
	s := newStore(t)
	foundation := func(context.Context) ([]*Batch, error) {
		return []*Batch{ballast("large", 1<<20), chain("small", 3)}, nil
	}
	must(s.Commit(t.Context(), Change{Put: must(foundation(t.Context())), Foundation: true}))
	write(t, filepath.Join(s.dir, must(s.readHead()).Segments[0].path(0)), nil)
	other := must(Open(s.dir))
	other.Rebuild = foundation
	s.Rebuild = func(ctx context.Context) ([]*Batch, error) {
		must(other.Commit(ctx, Change{Forget: []string{"small"}}))
		return foundation(ctx)
	}
	equal(t, "sources", view(t, s).Sources(), []Source{{Name: "large", Facts: 1}})
}
