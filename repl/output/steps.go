package output

import (
	"io"
	"slices"
	"strings"

	"procreason/reason"
	"procreason/reason/steps"
)

// stepColumns are those of reason steps.
var stepColumns = []string{"file", "task", "number", "line", "text", "commands", "goal", "condition", "warnings", "needs", "branch", "tabs", "notes"}

// List returns a cell that holds texts: an array in JSON, and in the other formats one text that a separator joins.
func List(format Format, items []string, separator string) Cell {
	if !format.IsJSON() {
		return Text(strings.Join(items, separator))
	}
	encoded, _ := marshal(append([]string{}, items...), "") // strings always have an encoding
	return Cell{string(encoded), literal}
}

func stepCells(format Format, p *reason.Procedure, s *steps.Step) []Cell {
	var warnings, needs, branches []string
	for _, w := range s.Warnings {
		warnings = append(warnings, w.Text)
	}
	for _, earlier := range s.Needs {
		needs = append(needs, earlier.Number)
	}
	for _, b := range s.Branches {
		branches = append(branches, b.Name)
	}
	return []Cell{
		Text(p.File), OptionalText(s.Task), Text(s.Number), Int(s.Line), Text(s.Text), List(format, s.Commands, "\n"), OptionalText(s.Goal),
		OptionalText(s.Condition), List(format, warnings, " "), List(format, needs, ", "), List(format, branches, " > "), List(format, s.Tabs, "\n"),
		List(format, s.Notes, " "),
	}
}

// Steps prints one row for each step. A table is short of width, so it leaves out the columns that are empty,
// and names the file only if there are several.
func Steps(out io.Writer, format Format, procedures ...*reason.Procedure) error {
	var table [][]Cell
	for _, p := range procedures {
		for _, s := range p.Steps {
			table = append(table, stepCells(format, p, s))
		}
	}
	var shown []int
	for column, name := range stepColumns {
		filled := len(table) == 0 || slices.ContainsFunc(table, func(cells []Cell) bool { return cells[column].text != "" })
		if format != Table || filled && (name != "file" || len(procedures) > 1) {
			shown = append(shown, column)
		}
	}
	rows := New(out, format, pick(stepColumns, shown)...)
	for _, cells := range table {
		if err := rows.Row(pick(cells, shown)...); err != nil {
			return err
		}
	}
	return rows.Close()
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}
