package ranker

import (
	"context"
	"errors"
	"slices"

	"procreason/ingest/parallel"
	"procreason/query"
	"procreason/reason/answer"
)

// untrained lets the rules compile before there are any weights.
var untrained = Weights{Features{"naming, best_sentence": 1}, Features{"lead": 1}}

// expectations returns the weight that the rules expect each feature to have.
func (t *Trainer) expectations(ctx context.Context) (Features, error) {
	program, err := t.Worlds[0].Compile(untrained.Rules())
	if err != nil {
		return nil, err
	}
	goal, err := program.Prepare("expected_weight(Feature, Weight)")
	if err != nil {
		return nil, err
	}
	run, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	return featuresOf(run, goal)
}

// featuresOf returns the rows of a goal whose columns are a name and a number.
func featuresOf(run *query.Run, goal *query.Goal) (Features, error) {
	rows, err := run.Query(goal)
	if err != nil {
		return nil, err
	}
	features := Features{}
	for i := range rows.Len() {
		value, _ := rows.Float(i, 1)
		features[rows.Term(i, 0).Text] += value
	}
	return features, nil
}

func (t *Trainer) observeAll(ctx context.Context) (all []*example, err error) {
	for i := range t.Worlds {
		examples, err := t.observe(ctx, &t.Worlds[i])
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return all, nil
}

// observe asks the rules for the signals of each case.
func (t *Trainer) observe(ctx context.Context, world *World) ([]*example, error) {
	cases := world.Exams
	program, err := world.Compile(untrained.Rules())
	if err != nil {
		return nil, err
	}
	signals, err1 := program.Prepare("signal(_, Label, Group, Feature, Value)")
	kind, err2 := program.Prepare("teaches(Q, Kind)")
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	examples := make([]*example, len(cases))
	err = parallel.Each(ctx, len(cases), "reading questions", t.Progress, func(i int) error {
		e := &example{Case: cases[i], world: world, analysis: answer.Analyse(cases[i].Question), fold: foldOf(cases[i].Stem)}
		examples[i] = e
		run, err := program.Start(ctx, e.analysis.Facts)
		if err != nil {
			return err
		}
		defer run.Close()
		rows, err := run.Query(kind)
		if err != nil || rows.Len() == 0 {
			return err
		}
		e.kind = rows.Term(0, 1).Text
		if rows, err = run.Query(signals); err == nil {
			e.choice = t.choiceOf(e.Case, rows)
		}
		return err
	})
	return examples, err
}

func (t *Trainer) choiceOf(c Case, signals *query.Rows) *Choice {
	place := func(label string) int {
		return slices.IndexFunc(c.Options, func(o answer.Option) bool { return o.Label == label })
	}
	choice := &Choice{Right: place(c.Key), Weight: c.Weight}
	for range c.Options {
		choice.Alternatives = append(choice.Alternatives, Features{})
	}
	for i := range signals.Len() {
		if value, _ := signals.Float(i, 3); !slices.Contains(t.Without, signals.Term(i, 1).Text) {
			choice.Alternatives[place(signals.Term(i, 0).Text)][signals.Term(i, 2).Text] += value
		}
	}
	return choice
}

// answerFolds answers each example with weights that were fitted without it. It notes the features from which confidence
// is learned.
func (t *Trainer) answerFolds(ctx context.Context, examples []*example, weights []Weights) error {
	return parallel.Each(ctx, len(weights)*len(t.Worlds), "cross-validating", t.Progress, func(job int) error {
		fold, world := job%len(weights), &t.Worlds[job/len(weights)]
		program, err := world.Compile(weights[fold].Rules())
		if err != nil {
			return err
		}
		scorer, err1 := answer.NewScorer(program)
		trust, err2 := program.Prepare("trust(_, Sign, Value)")
		err = errors.Join(err1, err2)
		for _, e := range examples {
			if err == nil && e.fold == fold && e.world == world {
				err = e.answer(ctx, scorer, trust)
			}
		}
		return err
	})
}

func (e *example) answer(ctx context.Context, scorer *answer.Scorer, trust *query.Goal) error {
	attempt, err := scorer.Start(ctx, e.analysis)
	if err != nil {
		return err
	}
	defer attempt.Close()
	if e.result, err = attempt.Result(); err != nil {
		return err
	}
	e.trust, err = featuresOf(attempt.Run, trust)
	return err
}
