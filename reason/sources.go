package reason

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/graph/realpath"
	"procreason/ingest"
)

// read runs a job on the graph as it is now, and fails if the job met damage.
func (r *Reasoner) read(ctx context.Context, job func(*graph.Snapshot) error) error {
	return readFrom(ctx, r.View, job)
}

func readFrom(ctx context.Context, view func(context.Context) (*graph.Snapshot, error), job func(*graph.Snapshot) error) error {
	v, err := view(ctx)
	if err != nil {
		return err
	}
	defer v.Close()
	err = job(v)
	return cmp.Or(v.Err(), err) // damage may show itself as an unknown name
}

// Sources lists what the store holds, each name once.
func (r *Reasoner) Sources(ctx context.Context) (sources []graph.Source, err error) {
	err = readFrom(ctx, r.viewForUpkeep, func(v *graph.Snapshot) error {
		sources = v.Totals()
		return nil
	})
	return sources, err
}

// Forget removes sources, all or none. Each is a source's name, a group such as builtin:library, or the path of an
// ingested file or folder.
func (r *Reasoner) Forget(ctx context.Context, names ...string) ([]graph.SourceReport, error) {
	if _, err := r.Sources(ctx); err != nil { // makes the store
		return nil, err
	}
	reports, err := r.store.Update(ctx, func(v *graph.Snapshot) (graph.Change, error) {
		found, err := findSources(v, names)
		return graph.Change{Forget: found, Progress: r.progress}, err
	})
	return graph.TotalReports(reports), err
}

// Export writes the whole graph as N-Quads, with each fact's source as its label.
func (r *Reasoner) Export(ctx context.Context, out io.Writer) error {
	return readFrom(ctx, r.viewForUpkeep, func(v *graph.Snapshot) error { return v.Export(ctx, out, r.progress) })
}

// Check verifies every block of the store.
func (r *Reasoner) Check(ctx context.Context) (graph.Summary, error) {
	if _, err := r.Sources(ctx); err != nil { // makes the store
		return graph.Summary{}, err
	}
	return r.store.Check(ctx, r.progress)
}

// findSources returns the names of the sources and files that a user means: see Forget.
func findSources(v *graph.Snapshot, names []string) ([]string, error) {
	var found []string
	for _, name := range names {
		// A name that is no path may be both a source and a group, as the labels http://e and http://e/g show.
		meant := storedNames(v, func(stored string) bool { return stored == name })
		if len(meant) == 0 || filepath.IsAbs(name) {
			meant = slices.DeleteFunc(storedNames(v, ingest.Under(name)), exportsInside(v, name))
		}
		if found = append(found, meant...); len(meant) == 0 {
			return nil, fmt.Errorf("%s: no such source in the store; reason sources lists them", name)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// exportsInside returns a test for the exports that were restored by name and only happen to lie inside a folder.
func exportsInside(v *graph.Snapshot, folder string) func(file string) bool {
	exports := map[string]bool{}
	for _, s := range v.Sources() {
		exports[s.File] = exports[s.File] || s.RestoredByName()
	}
	return func(file string) bool {
		return exports[file] && filepath.IsAbs(file) && realpath.OfSource(file) != realpath.Of(folder)
	}
}

// storedNames returns, in order, those names of the sources, and of the files that they came from, that pass a test.
func storedNames(v *graph.Snapshot, test func(name string) bool) []string {
	var names []string
	for _, source := range v.Sources() {
		names = append(names, source.Name, source.File, source.FirstFile)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || !test(name) })
}
