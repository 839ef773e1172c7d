package tracking

import (
	"context"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/parallel"
)

const resultGoal = "result_to_store(Order, Sentence, Verb, Thing, State, Value, Truth)"

// Recorder stores the changes in the texts of one ingest. Procedures and lists are always tracked.
type Recorder struct {
	// Room is the number of sentences of running text that may still be tracked. Later ones are marked as untracked.
	Room int
	// Untracked counts those.
	Untracked int
}

// Record adds to a batch the changes in a story, or else marks its sentences.
func (r *Recorder) Record(ctx context.Context, t *Tracker, b *graph.Batch, story []*Step) error {
	if len(story) == 0 || !story[0].running {
		return t.store(ctx, b, story)
	}
	if r.Room > 0 {
		r.Room -= len(story)
		return t.store(ctx, b, story)
	}
	t.program.Rest() // it may not be needed for a long while
	for _, s := range story {
		b.At(s.Line)
		b.Add(vocab.Untracked, s.Node)
	}
	r.Untracked += len(story)
	return nil
}

// store adds to a batch what the steps of a story do to the things that it changes. It works on all cores.
func (t *Tracker) store(ctx context.Context, b *graph.Batch, story []*Step) error {
	type fact struct {
		predicate *vocab.Predicate
		line      int
		args      []graph.Term
	}
	parts := scenesOf(story, runLength)
	found := make([][]fact, len(parts))
	err := parallel.Each(ctx, len(parts), "", nil, func(i int) error {
		keep := func(p *vocab.Predicate) func([]graph.Term) error {
			return func(cells []graph.Term) error {
				order, _ := cells[0].Int()
				found[i] = append(found[i], fact{p, parts[i][order-1].Line, slices.Clone(cells[1:])})
				return nil
			}
		}
		return t.Ask(ctx, Facts(b.Source(), parts[i], nil),
			Question{"action_to_store(Order, Step, Thing, Action, Before, After, State)", keep(vocab.ThingAction)},
			Question{resultGoal, keep(vocab.ThingResult)})
	})
	for _, f := range slices.Concat(found...) {
		b.At(f.line)
		b.Add(f.predicate, f.args...)
	}
	return err
}
