// Package rdf reads N-Quads, N-Triples and JSON-LD into batches of facts.
//
// Quads without a label belong to the file's own source. Each label gets a batch of its own, tied to the file.
package rdf

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/cayleygraph/quad"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// IsQuads reports whether a text starts with a statement of N-Quads or N-Triples.
func IsQuads(file textfile.File) bool {
	// The export of a store whose sources are all empty holds nothing but notes.
	_, err := parseStatement(cmp.Or(file.FirstStatement(), firstNote(file.Text)))
	return err == nil
}

// IsJSONLD reports whether a text starts as JSON does, and has one of JSON-LD's main keywords.
func IsJSONLD(file textfile.File) bool {
	return strings.IndexAny(file.FirstStatement(), "{[") == 0 && slices.ContainsFunc([]string{`"@context"`, `"@id"`, `"@type"`, `"@graph"`}, func(keyword string) bool {
		return strings.Contains(file.Text, keyword)
	})
}

// loader gathers one file's quads.
type loader struct {
	source    string
	scope     string
	spool     *graph.Spool
	assembler *graph.Assembler
	batchOf   map[part]*graph.Batch
	order     []*graph.Batch
	notes     notes
}

// part says which batch a quad belongs in. See graph.Reading for the last two fields.
type part struct{ label, firstFile, datatype string }

// statement is a quad with the terms of the graph.
type statement struct {
	graph.Quad
	datatype string
	// namesItself is set if the label is the name of a source in an export.
	namesItself bool
}

func newLoader(source string, spool *graph.Spool) *loader {
	return &loader{
		source: source, scope: graph.Scope(source), spool: spool, assembler: graph.NewAssembler(), batchOf: map[part]*graph.Batch{},
		notes: notes{fileOf: map[string]string{}, folderOf: map[string]string{}, namesItself: map[string]bool{}},
	}
}

// term keeps the blank nodes of different files apart. One that already has a scope comes from an export and keeps it.
func (l *loader) term(value quad.Value) (t graph.Term, datatype string) {
	if t, datatype = graph.ReadTerm(value); t.Kind == graph.KindBlank && !graph.HasScope(t.Text) {
		t.Text += l.scope
	}
	return syntax.Checked(t), datatype
}

// name returns the name of the predicate or source that a value stands for.
func (l *loader) name(value quad.Value) string {
	t, _ := l.term(value)
	if t.Kind == graph.KindBlank {
		return "_:" + t.Text
	}
	return t.Text
}

func (l *loader) convert(q quad.Quad, line int) (s statement) {
	s.Subject, _ = l.term(q.Subject)
	s.Object, s.datatype = l.term(q.Object)
	s.Predicate, s.Label, s.Line = l.name(q.Predicate), l.source, line
	if s.datatype != "" && s.IsArgument() {
		s.datatype = "" // all edges of one fact must meet in one batch
	}
	if q.Label != nil {
		iri, _ := q.Label.(quad.IRI)
		s.Label, s.namesItself = cmp.Or(l.name(q.Label), l.source), graph.NamesItself(string(iri))
	}
	return s
}

// add takes a quad, with the file that an export's note on its line names, or "".
func (l *loader) add(s statement, firstFile string) error {
	known := len(l.order)
	batch := l.batch(part{s.Label, firstFile, s.datatype})
	if s.namesItself && len(l.order) > known {
		l.notes.namesItself[s.Label] = true
	}
	return l.positioned(l.assembler.Add(batch, s.Quad))
}

func (l *loader) batch(p part) *graph.Batch {
	b := l.batchOf[p]
	if b == nil {
		if b = graph.NewLabelledBatch(p.label, l.source); p.label == l.source {
			b = graph.NewBatch(p.label)
		}
		b.Reading = graph.Reading{FirstFile: p.firstFile, Datatype: p.datatype}
		l.batchOf[p], l.order = l.spool.Take(b), append(l.order, b)
	}
	return b
}

// batches returns at least one batch, so that a file that has become empty still replaces what it held.
func (l *loader) batches() ([]*graph.Batch, error) {
	if l.applyNotes(); len(l.order) == 0 {
		l.batch(part{label: l.source})
	}
	return l.order, l.positioned(l.assembler.Finish())
}

func (l *loader) positioned(err error) error {
	if fault, ok := errors.AsType[*graph.QuadError](err); ok {
		return diag.At(l.source, fault.Line, "%s", fault.Cause)
	}
	return err
}
