package reason

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
)

// Ingest adds files and folders to the store, all or none. Each file is a source named by its absolute path,
// and replaces an earlier source of that name. A folder also drops the sources whose files are gone from it.
func (r *Reasoner) Ingest(ctx context.Context, paths ...string) ([]graph.SourceReport, error) {
	return r.ingest(ctx, ingest.Request{Paths: paths})
}

// IngestAs adds one file, or standard input if the path is "-", as a source with this name. The name's ending tells the format.
func (r *Reasoner) IngestAs(ctx context.Context, path, name string) ([]graph.SourceReport, error) {
	if strings.HasPrefix(name, ingest.BuiltinPrefix) {
		return nil, fmt.Errorf("names that start with %s are kept for the built-in sources", ingest.BuiltinPrefix)
	}
	return r.ingest(ctx, ingest.Request{Paths: []string{path}, As: name})
}

func (r *Reasoner) ingest(ctx context.Context, request ingest.Request) (reports []graph.SourceReport, err error) {
	request.Progress, request.Spool = r.progress, r.store.NewSpool()
	defer request.Spool.Close()
	request.Store = r.Dir()
	addDiscourse(ctx, &request)
	var read ingest.Result
	err = r.read(ctx, func(v *graph.Snapshot) (err error) {
		request.Known = func(replaced func(string) bool) map[string]string {
			return processesByName(v.Only(func(source string) bool { return !replaced(source) }))
		}
		request.Stored = storedFiles(v, filepath.IsAbs)
		read, err = ingest.Read(ctx, request)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.warnSkipped(read.Skipped)
	return r.store.Update(ctx, func(v *graph.Snapshot) (graph.Change, error) {
		change := graph.Change{Put: read.Batches, Forget: storedFiles(v, read.Outdates), Progress: r.progress}
		return change, checkRules(v, change)
	})
}

// processesByName maps each stored name to its process. Of several, it takes the one so named, or else the first.
func processesByName(v *graph.Snapshot) map[string]string {
	processes := map[string]string{}
	if aliases := v.Relation(graph.KeyOf(vocab.Alias)); aliases != nil {
		for pair := range slices.Chunk(aliases.All(), 2) {
			process, name := v.Term(pair[0]).Text, v.Term(pair[1]).Text
			if other, taken := processes[name]; !taken || process == name || other != name && process < other {
				processes[name] = process
			}
		}
	}
	return processes
}
