package graph

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want %q", err, text)
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// files lists a folder's files, and adds up their sizes.
func files(dir string) (paths []string, size int64) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			paths, size = append(paths, path), size+must(entry.Info()).Size()
		}
		return nil
	})
	return paths, size
}

func TestRefusesAFolderOfOtherFiles(t *testing.T) {
	s := newStore(t)
	write(t, filepath.Join(s.Dir(), "essay.txt"), nil)
	_, err := Open(s.Dir())
	wantError(t, err, `other files, such as "essay.txt"`)
	_, err = s.Commit(t.Context(), Change{})
	wantError(t, err, "not a store")
	equal(t, "entries", len(must(os.ReadDir(s.Dir()))), 1)
}

func TestRefusesANewerFormat(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, headName), []byte(`{"format": 5, "segments": "of another shape"}`))
	_, err := Open(dir)
	wantError(t, err, "has format 5")
}

func TestAFailedChangeLeavesNoTrace(t *testing.T) {
	s := newStore(t)
	put(t, s, chain("a", 3))
	before, _ := files(s.Dir())
	_, err := s.Commit(t.Context(), Change{Put: []*Batch{chain("b", 3)}, Forget: []string{"a", "typo"}})
	equal(t, "unknown source", errors.Is(err, ErrNoSource), true)
	for _, stopAt := range []string{"numbering terms", "indexing", "writing"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err = s.Commit(ctx, Change{Put: []*Batch{chain("b", 3)}, Progress: func(stage string, _, _ int64) {
			if stage == stopAt {
				cancel()
			}
		}})
		cancel()
		equal(t, "cancelled while "+stopAt, err, context.Canceled)
	}
	after, _ := files(s.Dir())
	equal(t, "files", after, before)
}

func TestASpoolThatCannotBeWrittenFailsTheChange(t *testing.T) {
	s := newStore(t)
	put(t, s, chain("a", 3))
	spool := s.NewSpool()
	spool.limit = 1000
	b := randomBatch(rand.New(rand.NewPCG(1, 2)), spool, "a", 100)
	spool.Close()
	_, err := s.Commit(t.Context(), Change{Put: []*Batch{b}})
	wantError(t, err, "cannot write to the store")
	equal(t, "sources", view(t, s).Sources(), []Source{{Name: "a", Facts: 3}})
}

func TestWritersTakeTurnsAndReadersDoNotWait(t *testing.T) {
	s := newStore(t)
	put(t, s, chain("a", 3000))
	early, other := view(t, s), must(Open(s.Dir()))
	must(s.Update(t.Context(), func(*Snapshot) (Change, error) {
		equal(t, "sources seen during a write", len(view(t, other).Sources()), 1)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		other.Warn = func(string) { cancel() }
		_, err := other.Commit(ctx, Change{Forget: []string{"a"}})
		equal(t, "a second writer", err, context.Canceled)
		return Change{Forget: []string{"a"}}, nil
	}))
	equal(t, "sources afterwards", len(view(t, other).Sources()), 0)
	equal(t, "facts in the earlier snapshot", len(contents(early)["a"]), 3000)
	equal(t, "its error", early.Err(), nil)
}

func TestDiskSpaceComesBack(t *testing.T) {
	s := newStore(t)
	size := func() int64 { _, n := files(s.Dir()); return n }
	put(t, s, chain("stays", 1000))
	small := size()
	put(t, s, chain("large", 60000))
	large := size()
	for round := range 5 {
		b := chain(fmt.Sprint("new", round), 60000)
		b.source = "large"
		put(t, s, b)
	}
	if size() > large*11/10 {
		t.Errorf("repeated ingests grew the store from %d to %d bytes", large, size())
	}
	must(s.Commit(t.Context(), Change{Forget: []string{"large"}}))
	if size() > small*11/10 || view(t, s).MaxID() != 1001 {
		t.Errorf("forget left %d bytes and %d terms, not %d and 1001", size(), view(t, s).MaxID(), small)
	}
}

func TestPrefixesLeaveOutWhatIsGone(t *testing.T) {
	s, hub := newStore(t), chain("ballast", 30000)
	for i := range 5000 {
		hub.AddFact(edge, Int(int64(i)), Atom("hub"))
	}
	put(t, s, hub, chain("hug", 1))
	must(s.Commit(t.Context(), Change{Put: []*Batch{chain("hu", 2)}, Forget: []string{"hug"}}))
	v := view(t, s)
	equal(t, "segments", len(v.generation.segments), 2)
	equal(t, "atoms", v.AtomsWithPrefix("hu", 9), []string{"hu/0", "hu/1", "hu/2", "hub"})
	equal(t, "first atoms", v.AtomsWithPrefix("hu", 2), []string{"hu/0", "hu/1"})
	zero, _ := v.Lookup(Int(0))
	equal(t, "numbers", v.NumberIDs(), [][2]ID{{zero, zero + 5000}})
}

var damageRounds = flag.Int("damage-rounds", 150, "the number of ways in which to damage a store")

func TestDamageGivesAnErrorNeverAWrongAnswer(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 4)), newStore(t)
	heavy := randomBatch(rng, nil, "a", 300)
	heavy.AddFact(edge, Atom("long"), String(strings.Repeat("x", 400<<10)))
	put(t, s, heavy)
	put(t, s, randomBatch(rng, nil, "b", 300))
	export := func(s *Store, w io.Writer) error {
		v, err := s.View(t.Context())
		if err != nil {
			return err
		}
		defer s.Close()
		defer v.Close()
		return v.Export(t.Context(), w, nil)
	}
	var sound strings.Builder
	equal(t, "error", export(s, &sound), nil)
	paths, _ := files(s.Dir())
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(path) == lockName || filepath.Base(path) == reserveName })
	logs := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return filepath.Ext(path) != ".vlog" })
	paths = slices.Concat(paths, slices.Repeat(logs, 8))
	found := 0
	for round := range *damageRounds {
		path := paths[rng.IntN(len(paths))]
		original := must(os.ReadFile(path))
		data, at := slices.Clone(original), rng.IntN(len(original))
		switch round % 10 {
		case 0:
			os.Remove(path)
		case 1:
			write(t, path, data[:at])
		case 2:
			clear(data[at:min(at+512, len(data))])
			write(t, path, data)
		default:
			data[at] ^= 1 << rng.IntN(8)
			write(t, path, data)
		}
		var got strings.Builder
		readErr := export(&Store{dir: s.dir}, &got)
		_, checkErr := s.Check(t.Context(), nil)
		if !strings.HasPrefix(sound.String(), got.String()) || readErr == nil && got.Len() != sound.Len() || readErr != nil && checkErr == nil {
			t.Fatalf("round %d, %s at %d: read gave %v and check %v", round, path, at, readErr, checkErr)
		}
		if errors.Is(checkErr, ErrDamaged) {
			found++
		}
		s.Close()
		write(t, path, original)
	}
	if found < *damageRounds*9/10 {
		t.Errorf("only %d of %d rounds were reported as damage", found, *damageRounds)
	}
}

func TestADamagedSegmentIsNotMergedIntoASoundOne(t *testing.T) {
	s := newStore(t)
	put(t, s, chain("a", 3000))
	path := must(filepath.Glob(filepath.Join(s.Dir(), "*", "*.vlog")))[0]
	data := must(os.ReadFile(path))
	data[len(data)/3] ^= 1
	write(t, path, data)
	_, err := s.Commit(t.Context(), Change{Put: []*Batch{chain("b", 1)}})
	equal(t, "damaged", errors.Is(err, ErrDamaged), true)
}

func TestAFileThatIsCutShortWhileOpenGivesAnError(t *testing.T) {
	s := newStore(t)
	put(t, s, chain("a", 3000))
	v := view(t, s)
	if os.Truncate(must(filepath.Glob(filepath.Join(s.Dir(), "*", "*.vlog")))[0], 0) != nil {
		t.Skip("this system does not shorten a file that is mapped")
	}
	v.Relation(edge).All()
	equal(t, "damaged", errors.Is(v.Close(), ErrDamaged), true)
}
