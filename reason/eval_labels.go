package reason

import (
	"context"
	"errors"
	"fmt"

	"procreason/reason/discourse"
	"procreason/reason/discourse/corpus"
	"procreason/reason/discourse/evaluation"
)

// EvaluateDiscourse labels annotated links and compares. It leaves out those annotated with a relation that cannot be chosen.
func (r *Reasoner) EvaluateDiscourse(ctx context.Context, paths []string, o LabelOptions) (report evaluation.Report, err error) {
	err = r.withLabeller(ctx, o, func(l *discourse.Labeller) error {
		documents, err := corpus.ReadAnnotated(ctx, paths, r.progress)
		if err != nil {
			return err
		}
		choices, err := l.Choices(ctx)
		if err != nil {
			return err
		}
		leftOut := 0
		for _, d := range documents {
			r.warnSkipped(d.Skipped)
			leftOut += evaluation.Keep(d, choices)
			if err := l.Label(ctx, d, nil); err != nil {
				return err
			}
		}
		if report = evaluation.OfLinks(documents...); report.Accuracy.Total == 0 {
			return errors.New("no link is annotated with a relation that these rules can choose; a table needs a column named relation")
		}
		if leftOut > 0 && len(o.Only) == 0 {
			r.warn(fmt.Sprintf("left out %d links whose annotation is missing or is no relation of these rules", leftOut))
		}
		return nil
	})
	return report, err
}
