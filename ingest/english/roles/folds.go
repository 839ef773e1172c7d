package roles

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"procreason/ingest/english/events"
	"procreason/ingest/parallel"
)

// Folds is the number of parts in cross-validation.
const Folds = 5

// Split says what cross-validation keeps out of training.
type Split uint8

// The splits.
const (
	ByProcess  Split = iota // every sentence of a held-out process, under any of its names
	BySentence              // the held-out sentences only, as in the paper
)

func (s Split) String() string { return [...]string{"process", "sentence"}[s] }

// OutOfFold labels each target, in its own style, with a model that was trained on the examples outside its fold.
// The targets are usually among the examples. A held-out sentence is never trained on, even under another process.
func (t Training) OutOfFold(ctx context.Context, targets []Example, split Split) ([][]Filler, error) {
	folds, labelled := foldsOf(targets, split, t.Seed), make([][]Filler, len(targets))
	err := parallel.Each(ctx, len(folds), fmt.Sprintf("%s, folds by %s", t.Setup, split), t.Progress, func(n int) error {
		var held []Example
		for _, i := range folds[n] {
			held = append(held, targets[i])
		}
		if held == nil {
			return nil
		}
		pack, err := Training{t.Setup, t.without(held, split), t.Text, t.Seed, nil}.train(ctx, held)
		if err != nil {
			return err
		}
		model := Open(pack)
		for j, e := range held {
			labelled[folds[n][j]] = model.InStyle(e.Style).Label(&e.Sentence, e.Events, e.Process)
		}
		return nil
	})
	return labelled, err
}

// without returns the examples that may be learned from when some are held out.
func (t Training) without(held []Example, split Split) []Example {
	texts, names := map[string]bool{}, map[string]bool{}
	for i := range held {
		texts[held[i].Sentence.Text] = true
		for _, key := range held[i].keys() {
			names[key] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Examples), func(e Example) bool {
		return texts[e.Sentence.Text] || split == ByProcess && slices.ContainsFunc(e.keys(), func(key string) bool { return names[key] })
	})
}

// foldsOf deals shuffled processes, or sentences, each to the fold that is smallest so far.
func foldsOf(examples []Example, split Split, seed uint64) [Folds][]int {
	var groups [][]int
	groupOf := map[string]int{}
	for i, e := range examples {
		group, seen := groupOf[e.Process]
		if !seen || split == BySentence {
			group, groups = len(groups), append(groups, nil)
		}
		groupOf[e.Process], groups[group] = group, append(groups[group], i)
	}
	var folds [Folds][]int
	for _, group := range rand.New(rand.NewPCG(seed, 0)).Perm(len(groups)) {
		smallest := 0
		for i := range folds {
			if len(folds[i]) < len(folds[smallest]) {
				smallest = i
			}
		}
		folds[smallest] = append(folds[smallest], groups[group]...)
	}
	return folds
}

// Compare tallies the words of some roles in examples and in the fillers that a model gave each.
func Compare(examples []Example, labelled [][]Filler, roles ...string) events.Overlap {
	var tally events.Overlap
	for i, e := range examples {
		for _, c := range e.classes {
			if slices.Contains(roles, roleNames[c]) {
				tally.Wanted++
			}
		}
		for _, f := range labelled[i] {
			for at := f.Span.From; at < f.Span.To && slices.Contains(roles, f.Role); at++ {
				if tally.Found++; roleNames[e.classes[at]] == f.Role {
					tally.Both++
				}
			}
		}
	}
	return tally
}
