package train

import (
	"context"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/reason"
	"procreason/reason/open"
)

// AskManuals ingests the manuals that a file of questions names into a scratch store with the library, and asks each question.
// Only its own manual is evidence for a question, unless together is set.
func AskManuals(ctx context.Context, path, rules string, together bool, progress graph.Progress) ([]open.Outcome, error) {
	cases, err := open.ReadCases(path)
	if err != nil {
		return nil, err
	}
	manuals := make([]string, len(cases))
	for i, c := range cases {
		manuals[i] = filepath.Join(filepath.Dir(path), c.File)
	}
	store, err := newScratch(ctx, reason.BuiltinAll, progress, slices.Compact(slices.Sorted(slices.Values(manuals)))...)
	if err != nil {
		return nil, err
	}
	defer store.remove()
	outcomes := make([]open.Outcome, len(cases))
	for i, c := range cases {
		options := reason.AnswerOptions{Rules: rules}
		if !together {
			options.Sources = manuals[i : i+1]
		}
		answer, err := store.Answer(ctx, reason.Question{Stem: c.Question}, options)
		if err != nil {
			return nil, err
		}
		choice, _ := answer.Choice()
		outcomes[i] = open.Outcome{Case: c, Origin: answer.Origin, Text: choice.Label, Confidence: choice.Confidence}
		progress.Report("answering", int64(i+1), int64(len(cases)))
	}
	return outcomes, nil
}
