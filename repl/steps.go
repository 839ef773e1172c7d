package repl

import (
	"context"
	"os"

	"procreason/reason"
	"procreason/repl/output"
)

// steps lists the steps of the file that its argument names, or else of the argument itself.
func (s *Session) steps(ctx context.Context, text statement) (err error) {
	var procedure *reason.Procedure
	if _, missing := os.Stat(filePath(text.text)); missing != nil {
		procedure, err = s.reasoner.StepsOfText(ctx, inputName, text.text, reason.StepsOptions{})
	} else {
		var all []*reason.Procedure
		if all, err = s.reasoner.Steps(ctx, []string{filePath(text.text)}, reason.StepsOptions{}); err == nil {
			procedure = all[0]
		}
	}
	if err != nil {
		return err
	}
	all := len(procedure.Steps)
	if all == 0 {
		s.say("no steps: this is neither a file nor a text that tells what to do")
		return nil
	}
	procedure.Steps = procedure.Steps[:s.shown(all)]
	s.messages.Clear()
	if err := output.Steps(output.Stoppable(ctx, s.out), s.format, procedure); err != nil {
		return err
	}
	s.countRows(all)
	return nil
}
