package rdf

import (
	"maps"
	"slices"
	"strings"

	"github.com/cayleygraph/quad"

	"procreason/graph"
	"procreason/graph/vocab"
)

// notes holds what the comments of an export say about its sources. graph.ReadFrom describes them.
type notes struct {
	fileOf      map[string]string // by label
	folderOf    map[string]string // by file
	namesItself map[string]bool   // by label
}

// readNote takes a line that is a comment, and ignores it unless it is a note.
func (l *loader) readNote(comment string) {
	q, err := parseStatement(strings.TrimSpace(comment[1:]))
	if _, named := q.Object.(quad.IRI); err != nil || !named {
		return
	}
	switch q.Predicate {
	case quad.IRI(graph.ReadFrom):
		if label := l.name(q.Subject); label != "" {
			l.notes.fileOf[label] = l.name(q.Object)
		}
	case quad.IRI(graph.FoundIn):
		l.notes.folderOf[l.name(q.Subject)] = l.name(q.Object)
	}
}

// firstNote returns the statement in a text's first line, if that line is a note.
func firstNote(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if note, ok := strings.CutPrefix(line, "# <"+vocab.Prefix); ok {
		return "<" + vocab.Prefix + strings.TrimSpace(note)
	}
	return ""
}

// firstFiles returns the files that a note after a statement names, or nil.
func (l *loader) firstFiles(line string) (files []string) {
	const mark = " . # <" + graph.ReadFrom + "> <"
	if !strings.HasSuffix(line, ">") {
		return nil
	}
	if at := strings.LastIndex(line, mark); at >= 0 {
		for iri := range strings.SplitSeq(line[at+len(mark):len(line)-1], "> <") {
			files = append(files, l.name(quad.IRI(iri)))
		}
	}
	return files
}

// applyNotes runs after the last line, as an export may have been sorted.
func (l *loader) applyNotes() {
	hasFacts := map[string]bool{}
	for _, b := range l.order {
		hasFacts[b.Source()] = true
	}
	for _, label := range slices.Sorted(maps.Keys(l.notes.fileOf)) {
		if !hasFacts[label] && l.notes.fileOf[label] == label { // a source that was empty
			l.batch(part{label: label})
		}
	}
	for _, b := range l.order {
		r := &b.Reading
		if r.FirstFile == "" {
			r.FirstFile = l.notes.fileOf[b.Source()]
		}
		if r.FirstFile == "" && l.notes.namesItself[b.Source()] {
			r.FirstFile = b.Source()
		}
		if r.FirstFile == l.source {
			r.FirstFile = ""
		}
		r.FirstFolder = l.notes.folderOf[r.FirstFile]
	}
}
