package repl

import (
	"context"
	"os"

	"procreason/query"
	"procreason/reason"
	"procreason/reason/lint"
	"procreason/repl/output"
)

// lint checks the file that its argument names, or else the argument itself. The session's rules for finding/3 are checks too.
func (s *Session) lint(ctx context.Context, text statement) error {
	own, err := s.rulesDefining(ctx, "finding", 3)
	if err != nil {
		return err
	}
	var options reason.LintOptions
	if own.Text != "" {
		options.Rules = []query.Source{own}
	}
	var findings []lint.Finding
	if _, missing := os.Stat(filePath(text.text)); missing == nil {
		findings, err = s.reasoner.Lint(ctx, []string{filePath(text.text)}, options)
	} else {
		findings, err = s.reasoner.LintText(ctx, inputName, text.text, options)
	}
	if err != nil {
		return err
	}
	if len(findings) == 0 {
		s.say("no findings")
		return nil
	}
	s.messages.Clear()
	if err := output.Findings(output.Stoppable(ctx, s.out), s.format, findings[:s.shown(len(findings))]); err != nil {
		return err
	}
	s.countRows(len(findings))
	return nil
}
