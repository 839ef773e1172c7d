package tracking

import (
	"context"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/parallel"
)

// Store adds to a batch what the steps of a story do to the things that it changes. It works on all cores.
func (t *Tracker) Store(ctx context.Context, b *graph.Batch, story []*Step) error {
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
			Question{"result_to_store(Order, Sentence, Verb, Thing, State, Value, Truth)", keep(vocab.ThingResult)})
	})
	for _, f := range slices.Concat(found...) {
		b.At(f.line)
		b.Add(f.predicate, f.args...)
	}
	return err
}
