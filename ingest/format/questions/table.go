package questions

import (
	"iter"
	"slices"
	"strings"

	"procreason/ingest/format/table"
)

// column is a table's column, with what its header or its cells say that it holds.
type column struct {
	name string
	meaning
}

func columnsOf(h table.Header) []column {
	columns := make([]column, len(h))
	for i, name := range h {
		if columns[i] = (column{name, meaningOf(name)}); name == "" {
			columns[i].name = columnNumber(i)
		}
	}
	return columns
}

func recordOf(row table.Row, columns []column) record {
	r := record{Position: row.Position}
	for i, c := range columns {
		cell := row.Cell(i)
		if c.part == listPart || c.part == distractorPart {
			cell = strings.Join(row.Lines(i), "\n")
		}
		// Spreadsheets and pandas number their rows in a first column without a name.
		if cell != "" && (i > 0 || c.part != unknownPart || !isNumber(cell)) {
			r.fields = append(r.fields, field{c.name, c.meaning, stringValue(cell)})
		}
	}
	return r
}

func fromTable(t *table.Table, report *report) drafts {
	if t.Header == nil {
		return fromHeaderless(t, report)
	}
	return fromRows(t.Rows, columnsOf(t.Header), report)
}

func fromRows(rows iter.Seq2[table.Row, error], columns []column, report *report) drafts {
	return func(yield func(Question, error) bool) {
		first := true
		for row, err := range rows {
			if err != nil {
				yield(Question{}, err)
				return
			}
			r, isHelp := recordOf(row, columns), first && explainsColumns(row)
			if first = false; isHelp || r.isUnfilled() {
				continue
			}
			if !yield(r.question(func(name string) { report.name(unreadColumn, row.Position, name) }), nil) {
				return
			}
		}
	}
}

// isUnfilled reports whether a row is a template's spare one, with no more than a number and a time limit.
func (r *record) isUnfilled() bool {
	return !r.has(stemPart, passagePart, keyPart, optionPart, listPart, distractorPart, unknownPart)
}

// explainsColumns reports whether a row is the help that a template has under its header: "Text of the question (required)".
func explainsColumns(row table.Row) bool {
	help := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool {
		cell = strings.ToLower(cell)
		return !strings.Contains(cell, "(required") && !strings.Contains(cell, "(optional")
	})
	return len(help) > minOptions
}
