package reason

import (
	"context"
	"strings"

	"procreason/query/diag"
	"procreason/reason/measure"
)

// RuleScore is how one rule file did on some questions.
type RuleScore struct {
	Rules string
	measure.Confident
}

// CompareRules answers the questions of some files with each rule file in turn.
func (r *Reasoner) CompareRules(ctx context.Context, paths, ruleFiles []string, options AnswerOptions) ([]RuleScore, error) {
	quiz, err := ReadQuiz(ctx, r.progress, paths...)
	if err != nil {
		return nil, err
	}
	if quiz.Keyed == 0 {
		return nil, diag.At(strings.Join(paths, ", "), 0, "no question has a key, so there is nothing to measure")
	}
	// Each rule file meets the same input, which is worth one warning.
	quiet, warned := Reasoner{store: r.store, progress: r.progress}, map[string]bool{}
	quiet.warn = func(message string) {
		if !warned[message] {
			warned[message] = true
			r.warn(message)
		}
	}
	var scores []RuleScore
	for _, options.Rules = range ruleFiles {
		report, err := quiet.AnswerQuiz(ctx, quiz, options, func(*Answer) error { return nil })
		if err != nil {
			return nil, err
		}
		scores = append(scores, RuleScore{options.Rules, report.Confident})
	}
	return scores, nil
}
