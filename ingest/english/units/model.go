package units

import (
	"context"
	_ "embed"
	"slices"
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
type Model struct{ boundaries, arcs linear.Scorer }

// Open returns the model in a pack that Train made.
func Open(pack string) *Model {
	parts := packed.NewReader(pack).Strings()
	return &Model{linear.Open(parts.At(0)), linear.Open(parts.At(1))}
}

// Tree is an annotated text: its units in order, and the index of the unit that each hangs from, or Absent.
type Tree struct {
	Clauses []*Clause
	Heads   []int
}

// Train learns a model and returns its pack. The same trees give the same pack.
func Train(ctx context.Context, trees []Tree, progress graph.Progress) (string, error) {
	const boundaryFeatures, arcFeatures = 90_000, 70_000
	var boundaries, arcs string
	var both sync.WaitGroup
	both.Go(func() { boundaries = trainBoundaries(ctx, trees, progress).Pack(boundaryFeatures) })
	both.Go(func() { arcs = trainArcs(ctx, trees).Pack(arcFeatures) })
	both.Wait()
	var w packed.Writer
	w.Strings([]string{boundaries, arcs})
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

// example is a group with its annotated heads. A head outside the group is Absent.
type example struct {
	group group
	heads []int
}

func trainArcs(ctx context.Context, trees []Tree) *linear.Trainer {
	const passes, margin = 8, 20
	var examples []example
	for _, tree := range trees {
		examples = append(examples, tree.examples()...)
	}
	t := linear.NewTrainer(1, 1)
	var features linear.Features
	var score [1]float32
	for _, i := range t.Passes(passes, len(examples)) {
		if ctx.Err() != nil {
			break
		}
		e := &examples[i]
		guess := bestTree(len(e.group), func(head, dependent int) float32 {
			features = e.group.features(features[:0], head, dependent)
			if t.Score(features, score[:]); head != e.heads[dependent] {
				return score[0] + margin
			}
			return score[0]
		})
		for dependent, head := range guess {
			if right := e.heads[dependent]; head != right && right != Absent {
				t.Update(e.group.features(features[:0], right, dependent), 0, 1)
				t.Update(e.group.features(features[:0], head, dependent), 0, -1)
			} else if head != right && slices.Index(e.heads, Absent) == dependent {
				t.Update(e.group.features(features[:0], Absent, dependent), 0, 1)
				t.Update(e.group.features(features[:0], head, dependent), 0, -1)
			}
		}
		t.Step()
	}
	return t
}

// examples returns the groups that Attach would form: each sentence, and runs of the sentences' roots.
func (tree Tree) examples() (examples []example) {
	const paragraph = 12
	add := func(members []int, place func(head int) int) {
		heads := make([]int, len(members))
		for i, unit := range members {
			heads[i] = slices.Index(members, place(tree.Heads[unit]))
		}
		if len(members) > 1 && len(members) <= window {
			examples = append(examples, example{newGroup(tree.Clauses, members), heads})
		}
	}
	var roots []int
	rootOf := map[int]int{Absent: Absent}
	for _, sentence := range bySentence(tree.Clauses) {
		add(sentence, func(head int) int { return head })
		root := sentence[max(0, slices.IndexFunc(sentence, func(unit int) bool { return !slices.Contains(sentence, tree.Heads[unit]) }))]
		for _, unit := range sentence {
			rootOf[unit] = root
		}
		roots = append(roots, root)
	}
	for run := range slices.Chunk(roots, paragraph) {
		add(run, func(head int) int { return rootOf[head] })
	}
	return examples
}
