package repl

import (
	"context"
	"os"

	"procreason/reason"
	"procreason/reason/tracking"
	"procreason/repl/output"
)

// track follows things through the file that its argument names, or else through the argument itself.
func (s *Session) track(ctx context.Context, text statement) (err error) {
	var rows []tracking.Row
	if _, missing := os.Stat(filePath(text.text)); missing == nil {
		rows, err = s.reasoner.Track(ctx, filePath(text.text), reason.TrackOptions{})
	} else {
		rows, err = s.reasoner.TrackText(ctx, inputName, text.text, reason.TrackOptions{})
	}
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		s.say("nothing changes: this is neither a file nor a text in which things are made, moved, changed or destroyed")
		return nil
	}
	s.messages.Clear()
	if err := output.Tracked(output.Stoppable(ctx, s.out), s.format, rows[:s.shown(len(rows))]); err != nil {
		return err
	}
	s.countRows(len(rows))
	return nil
}
