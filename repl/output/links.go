package output

import (
	"io"
	"slices"
	"strconv"

	"procreason/reason/discourse"
	"procreason/reason/discourse/evaluation"
	"procreason/reason/measure"
)

// Links prints one row for each link of some labelled documents. Annotated ones get the columns gold and correct.
func Links(out io.Writer, format Format, documents ...*discourse.Document) error {
	columns := []string{"first", "second", "relation", "nucleus", "head", "confidence", "rule"}
	annotated := slices.ContainsFunc(documents, func(d *discourse.Document) bool {
		return slices.ContainsFunc(d.Links, func(l discourse.Link) bool { return l.Gold != nil })
	})
	if annotated {
		columns = append(columns, "gold", "correct")
	}
	// A table is short of width, and names the file only if there are several.
	placed := format != Table || len(documents) > 1
	if placed {
		columns = append(columns, "file", "line")
	}
	rows := New(out, format, columns...)
	for _, d := range documents {
		for i := range d.Links {
			l := &d.Links[i]
			cells := labelCells(d, l)
			if l.Gold != nil {
				cells = append(cells, Text(l.Gold.Relation), Bool(l.Correct()))
			} else if annotated {
				cells = append(cells, Cell{}, Cell{})
			}
			if placed {
				cells = append(cells, Text(d.File), Int(d.Units[l.First].Line))
			}
			if err := rows.Row(cells...); err != nil {
				return err
			}
		}
	}
	return rows.Close()
}

func labelCells(d *discourse.Document, l *discourse.Link) []Cell {
	first, second := Text(d.Units[l.First].Text), Text(d.Units[l.Second].Text)
	if l.Relation == "" {
		return []Cell{first, second, {}, {}, {}, {}, {}}
	}
	return []Cell{first, second, Text(l.Relation), Text(string(l.Nucleus)), Text(string(l.Head)), Fixed(l.Confidence, 2), Text(l.Rule.String())}
}

// LinkReport prints a row for each annotated relation, which ends in its row of the confusion matrix, and then the totals.
func LinkReport(out io.Writer, format Format, report *evaluation.Report) error {
	columns := []string{"relation", "precision", "recall", "f", "links"}
	var table [][]Cell
	for i, r := range report.Relations {
		name, column := r.Name, "as "+r.Name
		if format == Table {
			column = strconv.Itoa(i + 1)
			name = column + " " + name
		}
		cells := []Cell{Text(name), Fixed(r.Precision.Percent(), 1), Fixed(r.Recall.Percent(), 1), Fixed(r.F(), 1), Int(r.Recall.Total)}
		for _, n := range report.Confusion[i] {
			cells = append(cells, Int(n))
		}
		columns, table = append(columns, column), append(table, cells)
	}
	total := func(name string, a measure.Accuracy) []Cell {
		percent := Fixed(a.Percent(), 1)
		return []Cell{Text(name), percent, percent, percent, Int(a.Total)}
	}
	table = append(table, total("accuracy", report.Accuracy), total("majority baseline", report.Majority),
		[]Cell{Text("mean of relations"), {}, {}, Fixed(report.MacroF(), 1), Int(report.Accuracy.Total)},
		total("nucleus", report.Nucleus), total("direction", report.Direction))
	rows := New(out, format, columns...)
	for _, cells := range table {
		if err := rows.Row(append(cells, make([]Cell, len(columns)-len(cells))...)...); err != nil {
			return err
		}
	}
	return rows.Close()
}
