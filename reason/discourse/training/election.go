package training

import (
	"cmp"
	"context"
	"math"
	"slices"

	"procreason/ingest/parallel"
)

// electInTwoStages first elects the votes that hold for any pair, and settles them. A third of the places is then left
// for votes that correct them by the tree. Fitted together, the first would lean on the tree, and do worse on a table.
func (b *ballot) electInTwoStages(ctx context.Context, e *evidence, n int) error {
	general, ofTrees := e.split()
	if len(ofTrees) == 0 {
		return b.elect(ctx, general.cues, general, n)
	}
	if err := b.elect(ctx, general.cues, general, n-n/3); err != nil {
		return err
	}
	for _, v := range b.votes {
		v.settled = v.cues != nil
	}
	// Only the links of trees are still in question, so none is counted twice.
	for c := range b.counts {
		b.counts[c] = math.Ceil(b.counts[c])
	}
	return b.elect(ctx, ofTrees, e, n/3)
}

// elect adds up to n votes that start with one of the first cues, in rounds. A second cue may be any of the evidence.
// It takes twice as many, by their gain, and then drops those that later ones made idle.
func (b *ballot) elect(ctx context.Context, first []cue, e *evidence, n int) error {
	const perRound = 40
	b.refit(10)
	earlier, singles := len(b.votes), b.singles(first)
	var narrowed []*vote
	for round, idle := 0, 0; idle < turns && len(b.votes) < earlier+2*n; round++ {
		fresh, err := b.narrowSome(ctx, e, slices.Concat(singles, b.votes[earlier:]), round)
		if err != nil {
			return err
		}
		narrowed = slices.DeleteFunc(append(narrowed, fresh...), func(v *vote) bool { return v.elected || v.gain < 0 })
		added, err := b.addBest(ctx, slices.Concat(singles, narrowed), perRound)
		if err != nil {
			return err
		}
		if idle++; added > 0 {
			idle = 0
		}
		b.refit(2)
	}
	for b.refit(5); len(b.votes) > earlier+n; b.refit(2) {
		b.dropWeakest(earlier, min(perRound/4, len(b.votes)-earlier-n))
	}
	b.refit(15)
	return ctx.Err()
}

// turns is the number of rounds in which every vote is narrowed once. That is the slow part, so the votes take turns.
const turns = 4

// mostCues is the most goals in a vote, besides the one that names the pair.
const mostCues = 2

// narrowSome returns the narrower candidates of the votes whose turn it is.
func (b *ballot) narrowSome(ctx context.Context, e *evidence, votes []*vote, round int) ([]*vote, error) {
	found := make([][]*vote, len(votes))
	err := parallel.Each(ctx, len(votes), "", nil, func(i int) error {
		if v := votes[i]; i%turns == round%turns && len(v.cues) < mostCues {
			found[i] = b.narrow(v, e)
		}
		return nil
	})
	return slices.Concat(found...), err
}

// addBest elects up to n candidates, and returns how many.
func (b *ballot) addBest(ctx context.Context, candidates []*vote, n int) (added int, err error) {
	err = parallel.Each(ctx, len(candidates), "", nil, func(i int) error {
		candidates[i].gain = b.gain(candidates[i])
		return nil
	})
	slices.SortStableFunc(candidates, func(x, y *vote) int { return cmp.Compare(y.gain, x.gain) })
	for _, v := range candidates[:min(20*n, len(candidates))] {
		// An earlier choice of this round may have taken the gain away.
		if gain := b.gain(v); !v.elected && gain > 0 && gain > 0.7*v.gain && added < n {
			b.add(v)
			added++
		}
	}
	return added, err
}

func (b *ballot) dropWeakest(earlier, n int) {
	worth := func(v *vote) float64 { return v.weight*v.weight*v.curvature/2 - b.cost(len(v.cues)) }
	slices.SortStableFunc(b.votes[earlier:], func(x, y *vote) int { return cmp.Compare(worth(y), worth(x)) })
	kept := len(b.votes) - n
	for _, v := range b.votes[kept:] {
		b.shift(v, -v.weight)
	}
	b.votes = b.votes[:kept]
}
