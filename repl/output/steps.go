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

func textsOf[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func warningsOf(s *steps.Step) []string {
	return textsOf(s.Warnings, func(w *steps.Passage) string { return w.Text })
}

func needsOf(s *steps.Step) []string {
	return numbersFrom(s, s.Needs)
}

// numbersFrom names steps as another one would. A plain number would mean a step of its own task, so any other task is named.
func numbersFrom(s *steps.Step, others []*steps.Step) []string {
	return textsOf(others, func(other *steps.Step) string {
		if other.Task != s.Task && !strings.Contains(other.Number, ".") {
			return other.Task + ":" + other.Number
		}
		return other.Number
	})
}

func branchesOf(s *steps.Step) []string {
	return textsOf(s.Branches, func(b steps.Branch) string { return b.Name })
}

// promptedCommands returns a step's commands as people read them: "$ make", or "macOS $ make" for that of a tab.
func promptedCommands(s *steps.Step) []string {
	commands := textsOf(s.Commands, func(command string) string { return "$ " + command })
	for i, tab := range s.Tabs {
		commands[i] = strings.TrimSpace(tab + " " + commands[i])
	}
	return commands
}

// Steps prints one row for each step.
func Steps(out io.Writer, format Format, procedures ...*reason.Procedure) error {
	if format == Table {
		return stepsTable(out, procedures)
	}
	rows := New(out, format, stepColumns...)
	for _, p := range procedures {
		for _, s := range p.Steps {
			err := rows.Row(Text(p.File), OptionalText(s.Task), Text(s.Number), Int(s.Line), Text(s.Text), List(format, s.Commands, "\n"),
				OptionalText(s.Goal), OptionalText(s.Condition), List(format, warningsOf(s), " "), List(format, needsOf(s), ", "),
				List(format, branchesOf(s), " > "), List(format, s.Tabs, "\n"), List(format, s.Notes, " "))
			if err != nil {
				return err
			}
		}
	}
	return rows.Close()
}

// stepsTable fits a terminal, which all the columns would not: a task stands above its steps, and the details below each.
func stepsTable(out io.Writer, procedures []*reason.Procedure) error {
	rows := New(out, Table, "line", "number", "text")
	for _, p := range procedures {
		task := ""
		for i, s := range p.Steps {
			var table [][]Cell
			if i == 0 && len(procedures) > 1 {
				table = append(table, []Cell{{}, Text("file"), Text(p.File)})
			}
			if s.Task != task {
				task, table = s.Task, append(table, []Cell{{}, Text("task"), Text(s.Task)})
			}
			table = append(table, []Cell{Int(s.Line), Text(s.Number), Text(s.Text)})
			for _, detail := range stepDetails(s) {
				table = append(table, []Cell{{}, {}, Text("  " + detail)})
			}
			for _, cells := range table {
				if err := rows.Row(cells...); err != nil {
					return err
				}
			}
		}
	}
	return rows.Close()
}

func stepDetails(s *steps.Step) []string {
	var details []string
	add := func(label string, texts ...string) {
		for _, text := range texts {
			if strings.HasPrefix(strings.ToLower(text), label+":") {
				details = append(details, text)
			} else if text != "" {
				details = append(details, label+": "+text)
			}
		}
	}
	for _, command := range promptedCommands(s) {
		details = append(details, strings.Split(command, "\n")...)
	}
	add("branch", strings.Join(branchesOf(s), " > "))
	add("goal", s.Goal)
	if !slices.Contains(branchesOf(s), s.Condition) {
		add("condition", s.Condition)
	}
	add("warning", warningsOf(s)...)
	add("note", s.Notes...)
	add("needs", strings.Join(needsOf(s), ", "))
	return details
}
