package repl

import (
	"context"
	"os"

	"procreason/reason"
	"procreason/reason/discourse"
	"procreason/repl/output"
)

// label labels the file that its argument names, or else the argument itself.
func (s *Session) label(ctx context.Context, text statement) error {
	own, err := s.rulesDefining(ctx, "label", 7)
	if err != nil {
		return err
	}
	options := reason.LabelOptions{Rules: own.Name, RulesText: own.Text}
	var document *discourse.Document
	if _, missing := os.Stat(filePath(text.text)); missing == nil {
		document, err = s.reasoner.LabelFile(ctx, filePath(text.text), options)
	} else {
		document, err = s.reasoner.LabelText(ctx, inputName, text.text, options)
	}
	if err != nil {
		return err
	}
	if len(document.Links) == 0 {
		s.say("no links: this is neither a file nor a text with two clauses to join")
	}
	all := len(document.Links)
	document.Links = document.Links[:s.shown(all)]
	s.messages.Clear()
	if err := output.Links(output.Stoppable(ctx, s.out), s.format, document); err != nil {
		return err
	}
	s.countRows(all)
	return nil
}
