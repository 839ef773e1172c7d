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
	// WithGuesses is the accuracy in percent that one would expect if each abstention were a guess among the best options.
	WithGuesses float64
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
		expected := 0.0
		report, err := quiet.AnswerQuiz(ctx, quiz, options, func(a *Answer) error {
			expected += chanceOfKey(a)
			return nil
		})
		if err != nil {
			return nil, err
		}
		scores = append(scores, RuleScore{options.Rules, report.Confident, 100 * expected / float64(report.Accuracy.Total)})
	}
	return scores, nil
}

// chanceOfKey is the chance of picking the key from the options that share the best score, or from all if none has one.
func chanceOfKey(a *Answer) float64 {
	if a.Question.Key == "" {
		return 0
	}
	if len(a.Ranking) == 0 {
		return 1 / float64(max(1, len(a.Question.Options)))
	}
	tied, keys := 0.0, 0.0
	for _, option := range a.Ranking {
		if option.Score == a.Ranking[0].Score {
			if tied++; option.Label == a.Question.Key {
				keys++
			}
		}
	}
	return keys / tied
}
