package output

import (
	"io"
	"slices"
	"strconv"

	"procreason/reason/runs"
)

// Causes prints one row for each cause of a run's wrong cases.
func Causes(out io.Writer, format Format, run *runs.Run) error {
	w := New(out, format, "cause", "cases", "percent", "meaning")
	for _, c := range run.Causes(run.Cases) {
		if err := w.Row(Text(c.Name), Int(c.Cases), Fixed(c.Percent, 1), Text(c.Help)); err != nil {
			return err
		}
	}
	return w.Close()
}

// WrongCases prints one row for each wrong case of a run.
func WrongCases(out io.Writer, format Format, run *runs.Run) error {
	w := New(out, format, "id", "cause", "gold", "predicted", "text")
	for _, c := range run.Cases {
		if !c.Wrong {
			continue
		}
		if err := w.Row(Text(c.ID), Text(c.Cause), Text(c.Wanted()), OptionalText(c.Given()), Text(c.Text)); err != nil {
			return err
		}
	}
	return w.Close()
}

// Comparison prints the comparison of two runs as one row.
func Comparison(out io.Writer, format Format, c *runs.Comparison) error {
	w := New(out, format, "cases", "before", "after", "fixed", "broken", "p", "significant")
	err := w.Row(Int(c.After.Total), Fixed(c.Before.Percent(), 2), Fixed(c.After.Percent(), 2),
		Int(len(c.Fixed)), Int(len(c.Broken)), number(strconv.FormatFloat(c.P, 'g', 3, 64)), Bool(c.Significant()))
	if err != nil {
		return err
	}
	return w.Close()
}

// Changes prints one row for each case that was fixed or broken.
func Changes(out io.Writer, format Format, c *runs.Comparison) error {
	w := New(out, format, "id", "change", "gold", "before", "after", "text")
	for _, change := range slices.Concat(c.Fixed, c.Broken) {
		now, verdict := change.After, "fixed"
		if now.Wrong {
			verdict = "broken"
		}
		if err := w.Row(Text(now.ID), Text(verdict), Text(now.Wanted()), OptionalText(change.Before.Given()), OptionalText(now.Given()), Text(now.Text)); err != nil {
			return err
		}
	}
	return w.Close()
}
