package reason

import (
	"context"
	"path/filepath"

	"procreason/reason/measure"
	"procreason/reason/steps"
	"procreason/reason/steps/evaluation"
)

// EvaluateSteps measures the steps, commands, conditions and warnings that are found in the files that a folder's steps.jsonl labels.
func (r *Reasoner) EvaluateSteps(ctx context.Context, dir string, o StepsOptions) ([]measure.Measure, error) {
	labels, err := evaluation.Read(dir)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(labels.Files))
	for i, file := range labels.Files {
		paths[i] = filepath.Join(dir, file)
	}
	procedures, err := r.Steps(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	found := make([]*steps.Found, len(procedures))
	for i, p := range procedures {
		found[i] = &p.Found
	}
	return labels.Score(found), nil
}
