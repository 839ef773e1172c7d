package train

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/query"
	"procreason/reason"
	"procreason/reason/ranker"
)

// PassagesPath is where the weights for questions on a passage stand in the repository.
const PassagesPath = "reason/rules/passages-weights.dl"

const (
	passagePenalty = 1.5
	// Each kind of derivation starts with this many imagined cases, half of them wrong, so that a few lucky ones make it no sure one.
	imaginedCases = 10
)

// passageLessons is what the rules made of questions whose keys are known.
type passageLessons struct {
	choices      []ranker.Choice
	tried, right map[string]int
}

// Passages fits the weights of word evidence from a passage, and counts how often each kind of derivation is right.
func Passages(ctx context.Context, r *reason.Reasoner, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		quiz, err := reason.ReadQuiz(ctx, nil, filepath.Join(dataDir, "passages", "processbank-train.jsonl"))
		if err != nil {
			return "", err
		}
		answerer, err := r.Answerer(ctx, reason.AnswerOptions{})
		if err != nil {
			return "", err
		}
		defer answerer.Close()
		lessons, done := passageLessons{tried: map[string]int{}, right: map[string]int{}}, int64(0)
		for q, err := range quiz.All() {
			if err == nil {
				err = lessons.add(ctx, answerer, q)
			}
			if err != nil {
				return "", err
			}
			done++
			progress.Report("reading passages", done, int64(quiz.Count))
		}
		return lessons.rules()
	})
}

func (l *passageLessons) add(ctx context.Context, answerer *reason.Answerer, q reason.Question) error {
	attempt, err := answerer.Start(ctx, q)
	if err != nil {
		return err
	}
	defer attempt.Close()
	var found, signs *query.Rows
	if found, err = attempt.Ask("reasons:reasoned(_, Label, How)"); err == nil {
		signs, err = attempt.Ask("passage_sign(_, Label, Kind, Sign, Value)")
	}
	if err != nil {
		return err
	}
	for i := range found.Len() {
		how := found.Term(i, 1).Text
		if l.tried[how]++; found.Term(i, 0).Text == q.Key {
			l.right[how]++
		}
	}
	choice := ranker.Choice{Weight: 1}
	for n, option := range q.Options {
		features := ranker.Features{}
		for i := range signs.Len() {
			if signs.Term(i, 0).Text == option.Label {
				features[signs.Term(i, 1).Text+", "+signs.Term(i, 2).Text], _ = signs.Float(i, 3)
			}
		}
		if choice.Alternatives = append(choice.Alternatives, features); option.Label == q.Key {
			choice.Right = n
		}
	}
	l.choices = append(l.choices, choice)
	return nil
}

func (l *passageLessons) rules() (string, error) {
	weights, err := ranker.Fit(l.choices, passagePenalty)
	text := "% What answering has learned from questions on passages. `reason train passages` writes this file.\n\n" +
		"% About how often a kind of derivation is right.\n"
	for _, how := range slices.Sorted(maps.Keys(l.tried)) {
		share := (float64(l.right[how]) + imaginedCases/2) / float64(l.tried[how]+imaginedCases)
		text += fmt.Sprintf("reliability(%s, %.3f). %% %d of %d\n", how, share, l.right[how], l.tried[how])
	}
	text += "\n% How much a sign speaks for an option, in any question or in one kind.\n"
	for _, sign := range slices.Sorted(maps.Keys(weights)) {
		text += fmt.Sprintf("passage_weight(%s, %.2f).\n", sign, weights[sign])
	}
	return text, err
}
