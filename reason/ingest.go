package reason

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/reason/tracking"
)

// trackedSentences is about how many sentences of running text one ingest tracks: those of two textbooks.
// Tracking is a quarter of the cost of reading, and few sentences of a corpus are ever asked about. Tests lower it.
var trackedSentences = 50_000

// Ingest adds files and folders to the store, all or none. Each file is a source named by its absolute path,
// and replaces an earlier source of that name. A folder also drops the files that an earlier ingest of it
// brought and that are now gone, and names each in a warning.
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
	changes := &tracking.Recorder{Room: trackedSentences}
	addDiscourse(ctx, &request, changes)
	var read ingest.Result
	err = r.read(ctx, func(v *graph.Snapshot) (err error) {
		request.Known = func(replaced func(graph.Source) bool) map[string]string { return processesByName(v.Except(replaced)) }
		request.Stored = storedNames(v, func(string) bool { return true })
		read, err = ingest.Read(ctx, request)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.warnSkipped(read.Skipped)
	var warnings []string
	reports, err = r.store.Update(ctx, func(v *graph.Snapshot) (change graph.Change, _ error) {
		change, warnings = read.Change(v.Sources())
		warnings = append(warnings, leaveOutBuiltins(v, &change)...)
		change.Progress = r.progress
		return change, checkRules(v, withDropsByName(change))
	})
	if err != nil {
		return nil, err
	}
	if changes.Untracked > 0 {
		r.warn(fmt.Sprintf("thing_action has no rows for the last %d sentences of running text; questions and state_after read those when asked", changes.Untracked))
	}
	for _, warning := range warnings {
		r.warn(warning)
	}
	return graph.TotalReports(reports), nil
}

// leaveOutBuiltins takes out of a change an export's copies of the built-in sources that the store has already.
// They may be another version's, and would then mix outdated facts with today's.
func leaveOutBuiltins(v *graph.Snapshot, change *graph.Change) (warnings []string) {
	installed := installedBuiltins(v)
	var exports []string
	change.Put = slices.DeleteFunc(slices.Clone(change.Put), func(b *graph.Batch) bool {
		isCopy := slices.Contains(installed, b.Source())
		if isCopy && !slices.Contains(exports, b.File()) {
			exports = append(exports, b.File())
			warnings = append(warnings, "skipped the built-in sources in "+b.File()+": this store has its own")
		}
		return isCopy
	})
	for _, s := range v.Sources() { // such a file replaces its earlier reading even if nothing of it is left to put
		if slices.Contains(exports, cmp.Or(s.File, s.Name)) {
			change.Drop = append(change.Drop, s)
		}
	}
	return warnings
}

// withDropsByName is for the check of rules, which knows a stored rule only by the name of its source.
func withDropsByName(change graph.Change) graph.Change {
	for _, s := range change.Drop {
		change.Forget = append(change.Forget, s.Name)
	}
	return change
}

// processesByName maps each stored name to its process. If several processes share a name, it takes the one
// whose own name that is, or else the first in alphabetical order.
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
