package output

import (
	"fmt"
	"io"

	"procreason/reason/tracking"
)

// Tracked prints what each step does to each thing.
func Tracked(out io.Writer, format Format, tracked []tracking.Row) error {
	rows := New(out, format, "step", "thing", "action", "before", "after", "state", "line")
	for _, r := range tracked {
		err := rows.Row(Text(r.Step.Number), Text(string(r.Thing)), Text(string(r.Action)), Text(r.Before), Text(r.After), OptionalText(r.State), Int(r.Step.Line))
		if err != nil {
			return err
		}
	}
	return rows.Close()
}

// TrackedProofs prints each change in a line, and its proof below that.
func TrackedProofs(out io.Writer, tracked []tracking.Row) error {
	for _, r := range tracked {
		if r.Proof == nil {
			continue
		}
		title := fmt.Sprintf("step %s, line %d: %s %s, from %s to %s", r.Step.Number, r.Step.Line, r.Action, r.Thing, r.Before, r.After)
		if _, err := fmt.Fprint(out, Line(title)+"\n"+Safe(r.Proof.Tree().String())+"\n"); err != nil {
			return err
		}
	}
	return nil
}
