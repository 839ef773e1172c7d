package train

import (
	"context"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/query"
	"procreason/reason"
	"procreason/reason/measure"
	"procreason/reason/programs"
	"procreason/reason/rules"
	"procreason/reason/runs"
	"procreason/reason/tracking"
)

// TrackingTrial says what is measured on a folder of ProPara.
type TrackingTrial struct {
	// Predictions names a file of answers to score in place of the tracker's.
	Predictions string
	// Folds, if above 1, has the weights fitted on all parts of the folder but one, in turn, and tried on that one.
	Folds int
	Rules []query.Source
}

// EvaluateTracking scores reason track on a folder that holds ProPara's sentences.tsv and answers.tsv.
// It also returns what it compared, as the cases of a run.
func EvaluateTracking(ctx context.Context, r *reason.Reasoner, dir string, o TrackingTrial, progress graph.Progress) ([]measure.Measure, []*runs.Case, error) {
	paragraphs, err := readParagraphs(dir)
	if err != nil {
		return nil, nil, err
	}
	var predicted []grid
	switch {
	case o.Predictions != "":
		predicted, err = readGrids(o.Predictions, paragraphs)
	case o.Folds > len(paragraphs):
		err = fmt.Errorf("%d paragraphs cannot be cut into %d folds", len(paragraphs), o.Folds)
	case o.Folds > 1:
		predicted, err = crossTrack(ctx, r, paragraphs, o, progress)
	default:
		if err = readStories(ctx, r, paragraphs); err == nil {
			shipped, _ := rules.Text("tracking-weights")
			predicted, err = predictGrids(ctx, shipped, o.Rules, paragraphs)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return scoreGrids(paragraphs, predicted), trackingCases(paragraphs, predicted), nil
}

// crossTrack cuts the paragraphs into runs, since those on one topic often stand together.
func crossTrack(ctx context.Context, r *reason.Reasoner, paragraphs []*paragraph, o TrackingTrial, progress graph.Progress) (predicted []grid, err error) {
	l, err := study(ctx, r, paragraphs, o.Rules, progress)
	if err != nil {
		return nil, err
	}
	for fold := range o.Folds {
		progress.Report("fitting folds", int64(fold+1), int64(o.Folds))
		from, to := fold*len(paragraphs)/o.Folds, (fold+1)*len(paragraphs)/o.Folds
		weights, err := l.fit(slices.Concat(l.cases[:from], l.cases[to:]))
		if err != nil {
			return nil, err
		}
		grids, err := predictGrids(ctx, weights, o.Rules, paragraphs[from:to])
		if err != nil {
			return nil, err
		}
		predicted = append(predicted, grids...)
	}
	return predicted, nil
}

// trackerWith compiles the built-in rules with these weights.
func trackerWith(weights string, more []query.Source) (*tracking.Tracker, error) {
	o := programs.WithBuiltins(nil, query.Options{Files: more})
	o.Library.Text = func(name string) (string, bool) {
		if name == "tracking-weights" {
			return weights, true
		}
		return rules.Text(name)
	}
	return tracking.Compile(o)
}

func predictGrids(ctx context.Context, weights string, more []query.Source, paragraphs []*paragraph) (grids []grid, err error) {
	tracker, err := trackerWith(weights, more)
	if err != nil {
		return nil, err
	}
	for _, p := range paragraphs {
		rows, err := tracker.Track(ctx, p.id, p.story, p.things, tracking.Options{})
		if err != nil {
			return nil, err
		}
		g := grid{}
		for _, row := range rows {
			g[row.Thing] = append(g[row.Thing], change{row.Action, row.Before, row.After})
		}
		grids = append(grids, g)
	}
	return grids, nil
}

// study reads the paragraphs, and notes what the rules see in each.
func study(ctx context.Context, r *reason.Reasoner, paragraphs []*paragraph, more []query.Source, progress graph.Progress) (*trackingLesson, error) {
	if err := readStories(ctx, r, paragraphs); err != nil {
		return nil, err
	}
	tracker, err := trackerWith(unweighted, more)
	if err != nil {
		return nil, err
	}
	l := &trackingLesson{cases: make([]trackingCase, len(paragraphs))}
	err = tracker.Ask(ctx, graph.NewBatch(""), tracking.Question{Goal: "may_follow(From, To)", Visit: func(cells []graph.Term) error {
		if from, to := slices.Index(phaseNames[:], cells[0].Text), slices.Index(phaseNames[:], cells[1].Text); min(from, to) >= 0 {
			l.model.allowed[from][to] = true
		}
		return nil
	}})
	for i, p := range paragraphs {
		if progress.Report("reading signs", int64(i+1), int64(len(paragraphs))); err == nil {
			l.cases[i], err = l.observe(ctx, tracker, p)
		}
	}
	return l, err
}
