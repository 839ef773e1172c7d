package units

import (
	"context"
	_ "embed"
	"sync"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/packed"
)

//go:embed units.model
var builtinPack string

// Builtin returns the shipped model.
var Builtin = sync.OnceValue(func() *Model { return Open(builtinPack) })

// Model finds the boundaries of units and links them. It is safe for concurrent use.
type Model struct{ boundaries, links linear.Scorer }

// Open returns the model in a pack that Train made.
func Open(pack string) *Model {
	parts := packed.NewReader(pack).Strings()
	return &Model{linear.Open(parts.At(0)), linear.Open(parts.At(1))}
}

// Tree is an annotated text: its units in order, and the index of the unit that each hangs from, or Absent.
type Tree struct {
	Clauses []*Clause
	Heads   []int
	// Relations names each unit's link to its head. It may be nil.
	Relations []string
}

// The most features that each half of the model keeps.
const boundaryFeatures, linkFeatures = 90_000, 45_000

// Train learns a model and returns its pack. The same trees give the same pack.
func Train(ctx context.Context, trees []Tree, progress graph.Progress) (string, error) {

	var boundaries, links string
	var both sync.WaitGroup
	both.Go(func() { boundaries = trainBoundaries(ctx, trees, progress).Pack(boundaryFeatures) })
	both.Go(func() { links = trainLinks(ctx, trees).Pack(linkFeatures) })
	both.Wait()
	var w packed.Writer
	w.Strings([]string{boundaries, links})
	return w.Pack(), ctx.Err()
}

func trainBoundaries(ctx context.Context, trees []Tree, progress graph.Progress) *linear.Trainer {
	const passes = 10
	type gap struct {
		view     view
		from, at int
		class    int
	}
	var gaps []gap
	for _, tree := range trees {
		views := map[*english.Sentence]view{}
		for _, c := range tree.Clauses {
			if views[c.Sentence] == nil {
				views[c.Sentence] = viewOf(c.Sentence)
			}
			for at := c.Span.From + 1; at <= min(c.Span.To, len(c.Sentence.Tokens)-1); at++ {
				gaps = append(gaps, gap{views[c.Sentence], c.Span.From, at, int(linear.Flag(at == c.Span.To))})
			}
		}
	}
	t := linear.NewTrainer(2, 1)
	t.Margin, t.Dropout = 30, 0.2
	var features linear.Features
	for done, i := range t.Passes(passes, len(gaps)) {
		if done%10_000 == 0 {
			if progress.Report("learning unit boundaries", int64(done), int64(passes*len(gaps))); ctx.Err() != nil {
				break
			}
		}
		g := &gaps[i]
		features = g.view.features(features[:0], g.from, g.at)
		t.Learn(features, g.class)
	}
	return t
}
