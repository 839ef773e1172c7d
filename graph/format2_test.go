package graph

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// copyOf opens a copy of a store in testdata, which the first version of the program wrote.
func copyOf(t *testing.T, fixture string) *Store {
	dir := filepath.Join(t.TempDir(), "store")
	equal(t, "copy", os.CopyFS(dir, os.DirFS(filepath.Join("../testdata", fixture))), nil)
	s := must(Open(dir))
	s.Warn = func(message string) { t.Error(message) }
	t.Cleanup(s.Close)
	return s
}

func TestOpensAStoreOfFormat2(t *testing.T) {
	s := copyOf(t, "store-format-2")
	v := view(t, s)
	equal(t, "sources", v.Sources(), []Source{{Name: "ballast", Facts: 1}, {Name: "trips", File: "trips.nq", Facts: 1}, {Name: "water", Facts: 2}})
	equal(t, "setting", v.Setting("builtin"), "none")
	equal(t, "facts", contents(v.Only(func(name string) bool { return name == "water" })), model{"water": {
		spell(edge, []Term{Atom("ice"), Atom("liquid water")}):                       3,
		spell(Key{"boils", 3, false}, []Term{Atom("water"), Int(100), Float(1.013)}): 4,
	}})
	equal(t, "format after reading", must(s.readHead()).Format, 2)
	put(t, s, chain("more", 2))
	equal(t, "facts after a change", must(s.Check(t.Context(), nil)).Facts, 6)
	equal(t, "format after a change", must(s.readHead()).Format, formatVersion)
}

// In these stores a diary, notes and ballast shared a segment, and a letter in a second one quoted the diary.
// Then the diary was forgotten, which format 2 did by replacing the segment's file.
func TestStoresOfFormat2WithAnErasedSource(t *testing.T) {
	firstChanges := map[string]Change{
		"empty":  {},
		"put":    {Put: []*Batch{chain("diary", 2)}}, // it uses two terms again that were erased, or were about to be
		"forget": {Forget: []string{"notes.nt"}},
	}
	for _, state := range []string{"finished", "killed-before-replacing", "killed-after-replacing"} {
		for name, change := range firstChanges {
			t.Run(state+"/"+name, func(t *testing.T) {
				s := copyOf(t, "store-format-2-erased/"+state)
				v := view(t, s)
				equal(t, "sources", v.Sources(), []Source{{Name: "ballast.nt", Facts: 128}, {Name: "letter.nt", Facts: 1}, {Name: "notes.nt", Facts: 201}})
				equal(t, "facts", must(s.Check(t.Context(), nil)).Facts, 330)
				want := contents(v)
				equal(t, "the letter", want["letter.nt"], map[string]int{spell(edge, []Term{Atom("ann"), String("quoted twice")}): 1})
				v.Close()

				for _, change := range []Change{change, {Forget: []string{"letter.nt"}}, {Forget: []string{"ballast.nt"}}} {
					must(s.Commit(t.Context(), change))
					for _, b := range change.Put {
						want.put(b)
					}
					for _, source := range change.Forget {
						delete(want, source)
					}
					v := view(t, s)
					equal(t, "contents", contents(v), want)
					checkErased(t, v)
					v.Close()
					must(s.Check(t.Context(), nil))
					equal(t, "the diary is on disk", slices.ContainsFunc([]string{"diary.nt", "confides", "only in the diary"}, func(text string) bool { return onDisk(s, text) }), false)
					equal(t, "the letter is on disk", onDisk(s, "quoted twice"), want["letter.nt"] != nil)
					equal(t, "the notes are on disk", onDisk(s, "jots"), want["notes.nt"] != nil)
				}
			})
		}
	}
}

func TestDamageToAStoreOfFormat2IsAnErrorAndCostsNoFile(t *testing.T) {
	s := copyOf(t, "store-format-2-erased/finished")
	paths, _ := files(s.dir)
	for _, path := range paths {
		whole := must(os.ReadFile(path))
		flipped := slices.Clone(whole)
		flipped[len(whole)-4] ^= 0x40
		for _, data := range [][]byte{whole[:8], whole[:len(whole)-3], flipped} {
			write(t, path, data)
			if _, err := (&Store{dir: s.dir}).View(t.Context()); !errors.Is(err, ErrDamaged) {
				t.Errorf("%s with %d bytes: %v", path, len(data), err)
			}
		}
		write(t, path, whole)
	}
	equal(t, "facts", must(s.Check(t.Context(), nil)).Facts, 330)
}
