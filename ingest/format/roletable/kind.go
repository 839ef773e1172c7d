// Package roletable reads tables about processes (role fillers, sentences, definitions) and tables of pairs of texts.
package roletable

import "procreason/ingest/format/table"

// Kind is what a table holds.
type Kind uint8

// The kinds of table.
const (
	Unknown Kind = iota
	Roles
	Sentences
	Questions
	Pairs
)

var (
	processNames    = []string{"process", "process_name", "processes", "term", "terms", "key_term", "concept", "word", "name"}
	definitionNames = []string{"definition", "meaning"}
	// The paper's DEFINITIONS column holds examples as well.
	sentenceNames = []string{"sentence", "filtered_sentence", "sentences", "definitions", "text", "description", "example"}
)

// KindOf tells a table's kind from its header.
func KindOf(h table.Header) Kind {
	switch {
	case h.Has("first") && h.Has("second"):
		return Pairs
	case h.Has("question", "stem"):
		return Questions
	case !h.Has(processNames...):
		return Unknown
	case len(processRoles(h)) > 0:
		return Roles
	case h.Has(definitionNames...) || h.Has(sentenceNames...):
		return Sentences
	}
	return Unknown
}

// IsHeader reports whether a row is the header of any kind of table.
func IsHeader(h table.Header) bool { return KindOf(h) != Unknown }

// Read reads a table of any kind.
func Read(path string) (*table.Table, Kind, error) {
	t, err := table.Read(path, IsHeader)
	if err != nil {
		return nil, Unknown, err
	}
	return t, KindOf(t.Header), nil
}
