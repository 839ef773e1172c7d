// Package learn finds first-order rules that explain examples, in the manner of Progol.
//
// One example at a time becomes a bottom clause: all that the modes allow to be said of it. The clauses that
// generalise it are searched best first, and a covering loop keeps the best until no example is left to explain.
// A clause is handled as a conjunction of parts that share only the head's variables. Each part is tested on the
// examples once, so that the coverage of most clauses is an intersection of bit sets.
package learn

import (
	"context"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query"
)

// Example is a fact of the predicate to learn.
type Example = aleph.Example

// Problem is what to learn, and from what.
type Problem struct {
	Background query.Options
	Bias       aleph.Bias
	Examples   []Example
	// Exclusive makes an example of one label (the head's # constants) a negative of every other label.
	Exclusive bool
	// Guard, if set, names a predicate that holds of the head's variables in every example. Each rule starts with it.
	// Learning from positives alone then measures generality on the examples of all labels.
	Guard    string
	Progress graph.Progress
	Warn     func(message string)
}

// Learner holds a problem that is ready for search. It serves one call at a time; Close it after the last.
type Learner struct {
	problem    Problem
	background *background
	head       aleph.Mode
	modes      []*mode
	// target is the head's own relation, if a body mode names it.
	target   *relation
	examples *examples
	// tested and sampled remember coverage: of the examples, and of the examples and random instances.
	tested, sampled *tester
}

// New reads the background that a problem's modes name.
func New(ctx context.Context, problem Problem) (*Learner, error) {
	if problem.Warn == nil {
		problem.Warn = func(string) {}
	}
	head, err := problem.Bias.HeadFor(problem.Examples)
	if err != nil {
		return nil, err
	}
	l := &Learner{problem: problem, head: head}
	problem.Progress.Report("reading the background", 0, 0)
	if l.background, err = openBackground(ctx, problem.Background); err != nil {
		return nil, err
	}
	if err := l.readModes(); err != nil {
		l.Close()
		return nil, err
	}
	l.examples = l.readExamples()
	return l, nil
}

// Close releases the background.
func (l *Learner) Close() { l.background.run.Close() }
