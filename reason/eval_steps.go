package reason

import (
	"context"
	"path/filepath"

	"procreason/reason/measure"
	"procreason/reason/runs"
	"procreason/reason/steps"
	"procreason/reason/steps/evaluation"
)

// EvaluateSteps measures the steps, commands, conditions and warnings that are found in the files that a folder's steps.jsonl labels.
// It also returns what it compared, as the cases of a run.
func (r *Reasoner) EvaluateSteps(ctx context.Context, dir string, o StepsOptions) ([]measure.Measure, []*runs.Case, error) {
	labels, err := evaluation.Read(dir)
	if err != nil {
		return nil, nil, err
	}
	paths := make([]string, len(labels.Files))
	for i, file := range labels.Files {
		paths[i] = filepath.Join(dir, file)
	}
	files, err := r.readTexts(ctx, paths)
	if err != nil {
		return nil, nil, err
	}
	procedures, err := r.stepsOf(ctx, files, o)
	if err != nil {
		return nil, nil, err
	}
	found := make([]*steps.Found, len(procedures))
	for i, p := range procedures {
		found[i] = &p.Found
	}
	return labels.Score(found), labels.Cases(files, found), nil
}
