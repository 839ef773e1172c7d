package reason

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"procreason/graph"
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

// Sources lists what the store holds.
func (r *Reasoner) Sources(ctx context.Context) (sources []graph.Source, err error) {
	err = readFrom(ctx, r.viewForUpkeep, func(v *graph.Snapshot) error {
		sources = v.Totals()
		return nil
	})
	return sources, err
}

// Forget removes sources, all or none. Each is a source's name, or the path of an ingested file or folder.
func (r *Reasoner) Forget(ctx context.Context, names ...string) ([]graph.SourceReport, error) {
	if _, err := r.Sources(ctx); err != nil { // makes the store
		return nil, err
	}
	return r.store.Update(ctx, func(v *graph.Snapshot) (graph.Change, error) {
		found, err := findSources(v, names)
		return graph.Change{Forget: found, Progress: r.progress}, err
	})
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

// PeekSources is Sources for a hint, as when a shell completes a name: it never makes or refreshes the store, and a fault gives none.
func (r *Reasoner) PeekSources(ctx context.Context) []graph.Source {
	v, err := r.store.View(ctx)
	if err != nil {
		return nil
	}
	defer v.Close()
	return v.Totals()
}

// findSources returns the sources that a user means: by name, or by the path of a file or folder.
func findSources(v *graph.Snapshot, names []string) ([]string, error) {
	sources := v.Sources()
	var found []string
	for _, name := range names {
		if slices.ContainsFunc(sources, func(s graph.Source) bool { return s.Name == name }) {
			found = append(found, name)
			continue
		}
		files := storedFiles(v, ingest.Under(name))
		if found = append(found, files...); len(files) == 0 {
			return nil, fmt.Errorf("%s: no such source in the store; reason sources lists them", name)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// storedFiles returns, in order, the names of the stored files that pass a test.
func storedFiles(v *graph.Snapshot, test func(file string) bool) []string {
	var files []string
	for _, source := range v.Sources() {
		files = append(files, cmp.Or(source.File, source.Name))
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return !test(file) })
}
