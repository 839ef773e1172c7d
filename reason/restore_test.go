package reason

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/realpath"
	"procreason/reason/programs"
)

var twinSeeds = flag.Int("twin-seeds", 3, "how many random histories a store and its restored twin go through")

// watched is a store with the warnings that it gave.
type watched struct {
	*Reasoner
	warnings []string
}

func newWatched(t *testing.T) *watched {
	w := &watched{}
	r, err := Open(Options{Store: filepath.Join(t.TempDir(), "store"), Warn: func(message string) { w.warnings = append(w.warnings, message) }})
	if err != nil || r.Init(t.Context(), BuiltinNone) != nil {
		t.Fatal("no store", err)
	}
	t.Cleanup(r.Close)
	w.Reasoner = r
	return w
}

func (w *watched) exported(t *testing.T) []string {
	var out bytes.Buffer
	if err := w.Export(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(strings.Lines(out.String()))
}

// restored returns a new store that was filled from the export, with its lines in another order.
func (w *watched) restored(t *testing.T) *watched {
	twin, backup := newWatched(t), filepath.Join(t.TempDir(), "backup.nq")
	lines := w.exported(t)
	slices.Reverse(lines)
	putFile(t, backup, strings.Join(lines, ""))
	if _, err := twin.Ingest(t.Context(), backup); err != nil {
		t.Fatal(err)
	}
	return twin
}

// seen returns all that a user can see of a command and of the store after it.
func (w *watched) seen(t *testing.T, command func(*Reasoner) ([]graph.SourceReport, error), path string) string {
	w.warnings = nil
	reports, failure := command(w.Reasoner)
	var lines []string
	for _, r := range reports {
		lines = append(lines, fmt.Sprintln("report", r.Name, r.Facts, r.Added, r.Removed, r.Replaced, r.Gone))
	}
	sources, err := w.Sources(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sources {
		lines = append(lines, fmt.Sprintln("source", s.Name, s.Facts))
	}
	_ = w.read(t.Context(), func(v *graph.Snapshot) error { // what --source would choose
		found, _ := findSources(v, []string{path})
		for _, s := range programs.EvidenceFrom(v, found).Totals() {
			lines = append(lines, fmt.Sprintln("evidence", s.Name, s.Facts))
		}
		return nil
	})
	slices.Sort(lines)
	return fmt.Sprintln(failure, w.warnings) + strings.Join(lines, "") + strings.Join(w.exported(t), "")
}

func putFile(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func randomFile(rng *rand.Rand, name string) (text string) {
	for range rng.IntN(4) {
		if n := rng.IntN(3); filepath.Ext(name) == ".dl" {
			text += fmt.Sprintf([]string{"p(a, %d).\n", "wide(a, 'b c', %d).\n", "q(X) :- p(X, %d).\n"}[rng.IntN(3)], n)
		} else {
			object := []string{"<b>", "_:b", `"5"^^<xsd:int>`, `"2.5"^^<xsd:decimal>`}[rng.IntN(4)]
			text += fmt.Sprintf("<n%d> <p> %s %s .\n", n, object, []string{"", "<g>", "<g>", "<http://e/g>", "_:b"}[rng.IntN(5)])
		}
	}
	return text
}

func TestARestoredStoreBehavesLikeTheFirst(t *testing.T) {
	files := []string{"d/a.dl", "d/50% é.dl", "d/one.nq", "d/sub/b.dl", "d/sub/two.nq", "e/c.dl", "e/three.nq"}
	paths := append([]string{".", "d", "d", "d/sub", "e"}, files...)
	dropped, kept := 0, 0
	for seed := range uint64(*twinSeeds) {
		rng := rand.New(rand.NewPCG(seed, 7))
		here := realpath.Of(t.TempDir())
		t.Chdir(here)
		for _, name := range files {
			putFile(t, name, randomFile(rng, name))
		}
		piped := filepath.Join(t.TempDir(), "piped")
		names := []string{"piped/x.dl", "urn:y.nq", filepath.Join(here, "d", "x.dl"), filepath.Join(here, "d", "a.dl")}
		first := newWatched(t)
		twin := newWatched(t)
		for step := range 40 {
			if step%5 == 4 && len(first.exported(t)) > 0 {
				twin = twin.restored(t) // a twin's twin must be as good
			}
			if name := files[rng.IntN(len(files))]; rng.IntN(2) == 0 {
				putFile(t, name, randomFile(rng, name))
			} else {
				_ = os.Remove(name) // it may be gone already
			}
			path := paths[rng.IntN(len(paths))]
			command := func(r *Reasoner) ([]graph.SourceReport, error) { return r.Ingest(t.Context(), path) }
			switch rng.IntN(6) {
			case 0:
				path = append([]string{"g", "http://e", "piped"}, paths...)[rng.IntN(3+len(paths))]
				command = func(r *Reasoner) ([]graph.SourceReport, error) { return r.Forget(t.Context(), path) }
			case 1:
				path = names[rng.IntN(len(names))]
				putFile(t, piped, randomFile(rng, path))
				command = func(r *Reasoner) ([]graph.SourceReport, error) { return r.IngestAs(t.Context(), piped, path) }
			}
			evidence := paths[rng.IntN(len(paths))]
			want := first.seen(t, command, evidence)
			if got := twin.seen(t, command, evidence); got != want {
				t.Fatalf("seed %d, step %d, %s:\nthe first store gives %s\nthe restored one gives %s", seed, step, path, want, got)
			}
			dropped, kept = dropped+strings.Count(want, "dropped "), kept+strings.Count(want, "kept ")
		}
	}
	if dropped == 0 || kept == 0 {
		t.Errorf("folders dropped %d files and kept %d, so one of the two was not tried", dropped, kept)
	}
}
