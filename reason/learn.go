package reason

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query/syntax"
	"procreason/reason/learn"
	"procreason/reason/programs"
)

// LearnOptions say what to learn, and from what.
type LearnOptions struct {
	// Stem names the files STEM.b, STEM.f and STEM.n. Without those files, it may name a predicate of the graph, as in uncle/2.
	Stem string
	// Rules are rule files that add to the background.
	Rules []string
	// Graph adds the store to the background even if STEM.b needs nothing from it.
	Graph bool
	// Positive and Negative are goals whose answers replace the examples in STEM.f and STEM.n.
	Positive, Negative string
	// Exclusive makes an example of one label (the head's # constants) a negative of every other label.
	Exclusive bool
	// Adjust, if set, has the last word on the settings, after the defaults and STEM.b.
	Adjust func(*learn.Settings)
}

// Learned is a theory, and the files of background that it needs.
type Learned struct {
	*learn.Theory
	// Files holds absolute paths, and the names of built-in files.
	Files []string
}

// RuleFile returns the rules as a file that runs as it is, since it uses the files of its background.
func (l *Learned) RuleFile() string {
	directives := make([]string, len(l.Files))
	for i, path := range l.Files {
		directives[i] = ":- use(" + syntax.Spell(graph.Atom(filepath.ToSlash(path))) + ")."
	}
	return l.Text(directives...)
}

// Learn finds rules for a predicate. To find none is an error that says why.
// It leaves the store alone if the files hold all the examples and background.
func (r *Reasoner) Learn(ctx context.Context, options LearnOptions) (learned *Learned, err error) {
	err = r.withLesson(ctx, options, func(l *lesson, learner *learn.Learner) error {
		theory, err := learner.Learn(ctx, l.settings)
		switch {
		case err != nil:
			return err
		case len(theory.Rules) == 0:
			return fmt.Errorf("no rule was learned for %s: %s", theory.Target, theory.WhyEmpty)
		case theory.TimedOut:
			r.warn(fmt.Sprintf("the time limit of %v ended the search; these are the best rules found until then", l.settings.TimeLimit))
		}
		learned = &Learned{theory, l.files}
		return nil
	})
	return learned, err
}

// CrossValidate measures how well learned rules predict examples that were held out.
// It takes a number of folds to deal the examples into, or the path of a table that gives each example's fold.
func (r *Reasoner) CrossValidate(ctx context.Context, options LearnOptions, folds string) (results []learn.Fold, err error) {
	err = r.withLesson(ctx, options, func(l *lesson, learner *learn.Learner) (err error) {
		var foldOf []string
		if n, notNumber := strconv.Atoi(folds); notNumber == nil {
			foldOf, err = learner.Deal(n, l.settings.Seed)
		} else {
			foldOf, err = aleph.ReadFolds(folds, l.Examples)
		}
		if err != nil {
			return err
		}
		if results, err = learner.CrossValidate(ctx, l.settings, foldOf); learn.Total(results).TimedOut {
			r.warn(fmt.Sprintf("the time limit of %v ended the search in one fold or more", l.settings.TimeLimit))
		}
		return err
	})
	return results, err
}

// withLesson reads a problem, with the graph if it needs it, and gives it to a learner.
func (r *Reasoner) withLesson(ctx context.Context, options LearnOptions, work func(*lesson, *learn.Learner) error) error {
	l, err := r.readLesson(options)
	if err != nil {
		return err
	}
	run := func(v *graph.Snapshot) error {
		l.Background = programs.WithBuiltins(v, l.Background)
		if err := l.complete(ctx); err != nil {
			return err
		}
		learner, err := learn.New(ctx, l.Problem)
		if err != nil {
			return err
		}
		defer learner.Close()
		return work(l, learner)
	}
	needed, err := r.needsGraph(ctx, l)
	switch {
	case err != nil:
		return err
	case needed:
		return r.read(ctx, run)
	}
	return run(nil)
}
