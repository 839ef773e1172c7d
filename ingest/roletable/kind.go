// Package roletable reads tables about processes (role fillers, sentences, definitions) and tables of pairs of texts.
package roletable

import (
	"procreason/ingest/table"
	"procreason/query/diag"
)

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

// Pair is two adjacent units of text. Relation and Nucleus are set if the table has those columns.
type Pair struct {
	First, Second     string
	Relation, Nucleus string
	Document          string
	diag.Position
}

// PairsOf returns one pair for each row of a table with the columns first and second.
func PairsOf(t *table.Table) ([]Pair, error) {
	h := t.Header
	if KindOf(h) != Pairs {
		return nil, diag.At(t.File, t.Line, "the table has no header with the columns first and second")
	}
	first, second := h.Column("first"), h.Column("second")
	relation, nucleus, document := h.Column("relation"), h.Column("nucleus"), h.Column("document")
	pairs := make([]Pair, len(t.Rows))
	for i, row := range t.Rows {
		if row.Cell(first) == "" || row.Cell(second) == "" {
			return nil, row.Errorf("a pair needs text in both first and second")
		}
		pairs[i] = Pair{
			First: row.Cell(first), Second: row.Cell(second), Position: row.Position,
			Relation: row.Cell(relation), Nucleus: row.Cell(nucleus), Document: row.Cell(document),
		}
	}
	return pairs, nil
}
