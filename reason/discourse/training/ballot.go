package training

import (
	"cmp"
	"context"
	"math"
	"slices"

	"procreason/ingest/parallel"
)

// vote is a candidate rule: a weight for one choice, on the cases that it covers.
type vote struct {
	choice int
	cases  []uint
	weight float64
	// cues is the rule's body after its first goal, or nil for a prior.
	cues []string
	// curvature is that of the loss along the weight, when it was last fitted.
	curvature float64
	elected   bool
}

// ballot fits the weights of votes under a softmax, one weight at a time, which makes it cheap to ask what a new vote would gain.
type ballot struct {
	choices int
	right   []int
	// counts is how much each case counts.
	counts []float64
	// odds holds exp(score) for each case and choice, and totals their sum for each case. A choice that is not open has odds 0.
	odds, totals []float64
	// A case whose right choice is in focus counts again, as a choice among those alone: they are what --only most often names.
	focus       []bool
	focusTotals []float64
	votes       []*vote
}

// penalty is the cost of a weight, times half its square.
const penalty = 3.0

// cost returns the gain that a vote must bring for its goals. Few cases can give only small gains.
func (b *ballot) cost(v *vote) float64 {
	return min(4, float64(len(b.right))/500) * float64(len(v.cues))
}

func newBallot(choices int, right []int, counts []float64, focus []bool, open func(c, choice int) bool) *ballot {
	b := &ballot{
		choices: choices, right: right, counts: counts, focus: focus,
		odds: make([]float64, len(right)*choices), totals: make([]float64, len(right)), focusTotals: make([]float64, len(right)),
	}
	for c := range right {
		for choice := range choices {
			if open(c, choice) {
				b.setOdds(c, choice, 1)
			}
		}
	}
	return b
}

func (b *ballot) setOdds(c, choice int, odds float64) {
	at := &b.odds[c*b.choices+choice]
	if b.totals[c] += odds - *at; b.focus[choice] {
		b.focusTotals[c] += odds - *at
	}
	*at = odds
}

// slope returns how fast the likelihood rises with a vote's weight, and how fast that falls.
func (b *ballot) slope(v *vote) (slope, curvature float64) {
	slope, curvature = -penalty*v.weight, penalty
	for _, c := range v.cases {
		odds, count, wanted := b.odds[int(c)*b.choices+v.choice], b.counts[c], 0.0
		if b.right[c] == v.choice {
			wanted = 1
		}
		p := odds / b.totals[c]
		slope, curvature = slope+count*(wanted-p), curvature+count*p*(1-p)
		if b.focus[v.choice] && b.focus[b.right[c]] {
			p = odds / b.focusTotals[c]
			slope, curvature = slope+count*(wanted-p), curvature+count*p*(1-p)
		}
	}
	return slope, curvature
}

func (b *ballot) shift(v *vote, by float64) {
	v.weight += by
	factor := math.Exp(by)
	for _, c := range v.cases {
		b.setOdds(int(c), v.choice, factor*b.odds[int(c)*b.choices+v.choice])
	}
}

// step moves a weight by Newton's method, but not so far that it could overshoot.
func (b *ballot) step(v *vote) {
	slope, curvature := b.slope(v)
	v.curvature = curvature
	b.shift(v, max(-1, min(1, slope/curvature)))
}

func (b *ballot) refit(sweeps int) {
	for range sweeps {
		for _, v := range b.votes {
			b.step(v)
		}
	}
}

func (b *ballot) add(v *vote) {
	b.votes, v.elected = append(b.votes, v), true
	for range 3 {
		b.step(v)
	}
}

// gain estimates what a new vote would add to the log likelihood, less the cost of its goals.
func (b *ballot) gain(v *vote) float64 {
	slope, curvature := b.slope(v)
	by := max(-2, min(2, slope/curvature))
	return slope*by - curvature*by*by/2 - b.cost(v)
}

// elect adds up to n of the candidates. It takes too many, by their gain, and then drops those that later ones made idle.
func (b *ballot) elect(ctx context.Context, candidates []*vote, n int) error {
	const perRound, looked = 20, 200
	type ranked struct {
		*vote
		gain float64
	}
	b.refit(10)
	priors := len(b.votes)
	ranking := make([]ranked, len(candidates))
	for grown := true; grown && len(b.votes) < priors+n*3/2; b.refit(2) {
		err := parallel.Each(ctx, len(candidates), "", nil, func(i int) error {
			ranking[i] = ranked{candidates[i], b.gain(candidates[i])}
			return nil
		})
		if err != nil {
			return err
		}
		slices.SortStableFunc(ranking, func(x, y ranked) int { return cmp.Compare(y.gain, x.gain) })
		best, before := ranking[:min(looked, len(ranking))], len(b.votes)
		for _, r := range best {
			// An earlier choice of this round may have taken the gain away.
			if gain := b.gain(r.vote); !r.elected && gain > 0 && gain > 0.7*r.gain && len(b.votes) < before+perRound {
				b.add(r.vote)
			}
		}
		grown = len(b.votes) > before
	}
	for b.refit(5); len(b.votes) > priors+n; b.refit(2) {
		b.dropWeakest(priors, min(perRound/4, len(b.votes)-priors-n))
	}
	b.refit(20)
	return ctx.Err()
}

func (b *ballot) dropWeakest(priors, n int) {
	worth := func(v *vote) float64 { return v.weight*v.weight*v.curvature/2 - b.cost(v) }
	slices.SortStableFunc(b.votes[priors:], func(x, y *vote) int { return cmp.Compare(worth(y), worth(x)) })
	kept := len(b.votes) - n
	for _, v := range b.votes[kept:] {
		b.shift(v, -v.weight)
	}
	b.votes = b.votes[:kept]
}
