package output

import (
	"fmt"
	"io"

	"procreason/reason"
	"procreason/reason/lint"
)

// Findings prints what reason lint found. The table is a line for each, as compilers print them, with any proof below it.
func Findings(out io.Writer, format Format, findings []lint.Finding) error {
	if format == Table {
		for _, f := range findings {
			text := Line(f.String()) + "\n"
			if f.Proof != nil {
				text += Safe(f.Proof.Tree().String()) + "\n"
			}
			if _, err := fmt.Fprint(out, text); err != nil {
				return err
			}
		}
		return nil
	}
	rows := New(out, format, "file", "line", "rule", "message")
	for _, f := range findings {
		if err := rows.Row(Text(f.File), Int(f.Line), Text(f.Rule), Text(f.Message)); err != nil {
			return err
		}
	}
	return rows.Close()
}

// Failures prints the steps that fail when one is skipped, each with the steps whose results it lacks.
func Failures(out io.Writer, format Format, failures []reason.Failure) error {
	rows := New(out, format, "file", "task", "number", "line", "text", "lacks")
	for _, f := range failures {
		lacks := numbersFrom(f.Step, f.Lacks)
		if err := rows.Row(Text(f.File), OptionalText(f.Step.Task), Text(f.Step.Number), Int(f.Step.Line), Text(f.Step.Text), List(format, lacks, ", ")); err != nil {
			return err
		}
	}
	return rows.Close()
}
