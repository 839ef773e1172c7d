package open

import (
	"cmp"
	"context"
	"math"

	"procreason/reason/answer"
)

// NameSigns returns the value of each sign that the first of a ranking is the process that a question describes.
func (r *Replier) NameSigns(ctx context.Context, q answer.Question, ranking []answer.Scored) (map[string]float64, error) {
	goal, err := r.program.Prepare("name_sign(_, Sign, Value)")
	if err != nil {
		return nil, err
	}
	attempt, err := r.start(ctx, q, ranking)
	if err != nil {
		return nil, err
	}
	defer attempt.Close()
	rows, err := attempt.Query(goal)
	if err != nil {
		return nil, err
	}
	signs := map[string]float64{}
	for i := range rows.Len() {
		signs[rows.Term(i, 0).Text], _ = rows.Float(i, 1)
	}
	return signs, nil
}

// Share gives a ranking of processes its confidences, from the chance that the first is right. Scores are log odds, so each
// other process is less likely by its distance. Together they are never more than certain, so two that tie get half at most.
func Share(ranking []answer.Scored, first float64) {
	total := 0.0
	for i := range ranking {
		ranking[i].Confidence = math.Exp(ranking[i].Score - ranking[0].Score)
		total += ranking[i].Confidence
	}
	scale := min(first, 1/cmp.Or(total, 1))
	for i := range ranking {
		ranking[i].Confidence *= scale
	}
}
