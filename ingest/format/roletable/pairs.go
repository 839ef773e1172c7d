package roletable

import (
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Pair is two adjacent units of text. Relation and Nucleus are set if the table has those columns.
type Pair struct {
	First, Second     string
	Relation, Nucleus string
	table.Row
}

// PairsOf returns one pair for each row of a table with the columns first and second.
func PairsOf(t *table.Table) ([]Pair, error) {
	h := t.Header
	if KindOf(h) != Pairs {
		return nil, diag.At(t.File, t.Line, "the table has no header with the columns first and second")
	}
	first, second, relation, nucleus := h.Column("first"), h.Column("second"), h.Column("relation"), h.Column("nucleus")
	var pairs []Pair
	for row, err := range t.Rows {
		if err == nil {
			err = checkLength(row, first, second)
		}
		if err != nil {
			return nil, err
		}
		pair := Pair{textfile.WithoutMarkup(row.Cell(first)), textfile.WithoutMarkup(row.Cell(second)), row.Cell(relation), row.Cell(nucleus), row}
		if pair.First == "" || pair.Second == "" {
			return nil, row.Errorf("a pair needs text in both first and second")
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}
