package browser

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/stored"
)

// guideRow is an ingested text that has steps, with the first of them.
type guideRow struct {
	File   string `json:"file"`
	URL    string `json:"url"`
	Task   string `json:"task"`
	Number string `json:"number"`
	First  string `json:"first"`
}

// readGuides lists the guides of a store by the names of their files.
func readGuides(v *graph.Snapshot) (guides []guideRow) {
	for fact := range stored.Match(v, vocab.StepOrder, 1, graph.Int(1)) {
		of := func(p *vocab.Predicate) string { return stored.Value(v, p, fact[0]).Text }
		guides = append(guides, guideRow{of(vocab.File), link("/procedure", "file", of(vocab.File)), of(vocab.StepOf), of(vocab.StepNumber), of(vocab.Text)})
	}
	slices.SortFunc(guides, func(a, b guideRow) int {
		return cmp.Or(cmp.Compare(strings.ToLower(filepath.Base(a.File)), strings.ToLower(filepath.Base(b.File))), cmp.Compare(a.File, b.File))
	})
	return guides
}

func listGuides(rq *request, size int) ([]guideRow, pager) {
	return paginate(rq.address, rq.store.Guides(), size)
}

// sourceNamed returns the source that a path means.
func (rq *request) sourceNamed(path string) (string, error) {
	var names []string
	for _, source := range rq.store.Sources() {
		names = append(names, source.Name)
	}
	return fileNamed(path, names)
}

// fileNamed finds a path, as a user would type it, among those of some files: whole, from the folder in which the
// server was started, or by its last parts. It looks at no file.
func fileNamed(path string, files []string) (string, error) {
	whole, _ := filepath.Abs(path)
	for _, name := range []string{path, whole} {
		if slices.Contains(files, name) {
			return name, nil
		}
	}
	end := filepath.ToSlash(filepath.Clean(path))
	for strings.HasPrefix(end, "../") || strings.HasPrefix(end, "~/") {
		_, end, _ = strings.Cut(end, "/")
	}
	fitting := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.HasSuffix("/"+filepath.ToSlash(file), "/"+end) })
	slices.Sort(fitting)
	switch fitting = slices.Compact(fitting); len(fitting) {
	case 0:
		return path, missingError(fmt.Sprintf("there is no text called %q here: ingest the file, or paste its text", path))
	case 1:
		return fitting[0], nil
	}
	return path, missingError(fmt.Sprintf("%d texts are called %q, such as %s and %s: give more of the path", len(fitting), path, fitting[0], fitting[1]))
}
