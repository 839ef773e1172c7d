package train

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
	"procreason/reason"
	"procreason/reason/measure"
	"procreason/reason/ranker"
)

// NamingPath is where the weights for the confidence of a process's name stand in the repository.
const NamingPath = "reason/rules/open-weights.dl"

// Naming fits the confidence of the name that a question without options gets, on exam questions whose options are taken away.
// It returns how often names were right in each band of confidence, by five-fold cross-validation.
func Naming(ctx context.Context, dataDir, out string, progress graph.Progress) (bands []measure.Measure, err error) {
	err = writeModel(out, func() (string, error) {
		choices, err := namingChoices(ctx, dataDir, progress)
		if err != nil {
			return "", err
		}
		if bands, err = confidenceBands(choices); err != nil {
			return "", err
		}
		weights, err := ranker.Fit(choices, namingPenalty)
		text := "% How much each sign raises the log odds that a process's name is right. `reason train naming` writes this file.\n\n"
		for _, sign := range slices.Sorted(maps.Keys(weights)) {
			text += fmt.Sprintf("name_weight(%s, %.3f).\n", sign, weights[sign])
		}
		return text, err
	})
	return bands, err
}

const namingPenalty = 0.3

// namingChoices gives each question two alternatives: that the first name is right, which has the signs, and that it is wrong.
func namingChoices(ctx context.Context, dataDir string, progress graph.Progress) (choices []ranker.Choice, err error) {
	var paths []string
	for _, set := range []string{"paper", "process", "openbook-process", "other-science"} {
		paths = append(paths, filepath.Join(dataDir, "questions", set+".jsonl"))
	}
	quiz, err := reason.ReadQuiz(ctx, progress, paths...)
	if err != nil {
		return nil, err
	}
	store, err := newScratch(ctx, reason.BuiltinAll, progress)
	if err != nil {
		return nil, err
	}
	defer store.remove()
	answerer, err := store.Answerer(ctx, reason.AnswerOptions{})
	if err != nil {
		return nil, err
	}
	defer answerer.Close()
	keys, err := store.nameKeys(ctx)
	if err != nil {
		return nil, err
	}
	done := int64(0)
	for choice, err := range parallel.Map(ctx, quiz.All(), func(q reason.Question) (*ranker.Choice, error) { return namingChoice(ctx, answerer, keys, q) }) {
		if err != nil {
			return nil, err
		}
		if choice != nil {
			choices = append(choices, *choice)
		}
		done++
		progress.Report("answering", done, int64(quiz.Count))
	}
	return choices, nil
}

// nameKeys returns each process with the key of each of its names.
func (s scratch) nameKeys(ctx context.Context) (map[[2]string]bool, error) {
	view, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	keys := map[[2]string]bool{}
	for pair := range slices.Chunk(view.Relation(graph.KeyOf(vocab.AliasKey)).All(), 2) {
		keys[[2]string{view.Term(pair[0]).Text, view.Term(pair[1]).Text}] = true
	}
	return keys, view.Close()
}

// namingChoice returns nil for a question that gets no name, or that means nothing without its options.
func namingChoice(ctx context.Context, answerer *reason.Answerer, keys map[[2]string]bool, q reason.Question) (*ranker.Choice, error) {
	stem := strings.ToLower(q.Stem)
	if strings.Contains(stem, "of these") || strings.Contains(stem, "of the following") {
		return nil, nil
	}
	name, signs, err := answerer.NameSigns(ctx, reason.Question{Stem: q.Stem})
	if err != nil || len(signs) == 0 {
		return nil, err
	}
	choice := &ranker.Choice{Alternatives: []ranker.Features{signs, {}}, Right: 1, Weight: 1}
	for _, option := range q.Options {
		if option.Label == q.Key && keys[[2]string{name, process.Key(option.Text)}] {
			choice.Right = 0
		}
	}
	return choice, nil
}

func confidenceBands(choices []ranker.Choice) (measures []measure.Measure, err error) {
	const folds = 5
	var bands [5]measure.Accuracy
	for fold := range folds {
		var rest []ranker.Choice
		for i, choice := range choices {
			if i%folds != fold {
				rest = append(rest, choice)
			}
		}
		weights, err := ranker.Fit(rest, namingPenalty)
		if err != nil {
			return nil, err
		}
		for i := fold; i < len(choices); i += folds {
			odds := 0.0
			for sign, value := range choices[i].Alternatives[0] {
				odds += weights[sign] * value
			}
			bands[min(len(bands)-1, int(float64(len(bands))/(1+math.Exp(-odds))))].Add(choices[i].Right == 0)
		}
	}
	for i, band := range bands {
		measures = append(measures, band.Named(fmt.Sprintf("right_at_%d_to_%d", 100*i/len(bands), 100*(i+1)/len(bands))))
	}
	return measures, nil
}
