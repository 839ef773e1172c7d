package output

import (
	"fmt"

	"procreason/reason"
	"procreason/reason/answer"
)

func supportCells(s *answer.Support) []Cell {
	cells := make([]Cell, 5)
	if s == nil {
		return cells
	}
	cells[0], cells[1] = Text(string(s.Verdict)), Text(s.Reason)
	if s.Sentence != nil {
		cells[2] = OptionalText(s.Sentence.Text)
	}
	if s.Sentence != nil && s.Sentence.File != "" {
		cells[3], cells[4] = Text(s.Sentence.File), Int(s.Sentence.Line)
	}
	return cells
}

// supportLines gives the key with its verdict and, below that, the sentence that the verdict rests on.
func supportLines(a *reason.Answer) string {
	if a.Support == nil {
		return "  no key to check\n"
	}
	key := a.Question.Solution
	for _, option := range a.Question.Options {
		if option.Label == a.Question.Key {
			key = fmt.Sprintf("(%s) %s", option.Label, option.Text)
		}
	}
	grounds := answer.Step{Words: a.Support.Reason, From: a.Support.Sentence}
	return fmt.Sprintf("  %s: %s\n    %s\n", a.Support.Verdict, key, grounds)
}
