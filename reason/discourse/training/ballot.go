package training

import "math"

// vote is a candidate rule: a weight for one choice, on the cases that it covers.
type vote struct {
	choice int
	cases  []uint
	weight float64
	// cues is the rule's body after its first goal, or nil for a prior.
	cues []string
	// curvature says how sharply the likelihood fell away from the weight when that was last fitted, and so how much the vote matters.
	curvature float64
	// gain is what the vote promised when the candidates were last ranked.
	gain float64
	// A vote that is settled keeps its weight.
	elected, settled bool
}

// A case is a link to learn from, and a choice is a relation or a nucleus that it may get.

// ballot fits the weights of votes under a softmax, one weight at a time, which makes it cheap to ask what a new vote would gain.
type ballot struct {
	choices int
	right   []int
	// counts is how much each case counts.
	counts []float64
	// odds holds exp(score) for each case and choice, and totals their sum for each case. A choice that is not open has odds 0.
	odds, totals []float64
	// focus marks the four instructional relations, which --only most often names. A case that has one of them counts
	// a second time, as a choice among those four alone. focusTotals sums their odds.
	focus       []bool
	focusTotals []float64
	votes       []*vote
	// fewestRight is how many cases a vote must be right about.
	fewestRight int
}

// penalty is the cost of a weight, times half its square.
const penalty = 2.0

// cost returns the gain that a vote must bring for its goals. Few cases can give only small gains.
func (b *ballot) cost(goals int) float64 {
	return min(2, float64(len(b.right))/500) * float64(goals)
}

func (l *lesson) newBallot(choices int, right []int, counts []float64, focus []bool, open func(c, choice int) bool) *ballot {
	b := &ballot{
		choices: choices, right: right, counts: counts, focus: focus, fewestRight: l.fewestRight(),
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
		ownSlope, ownCurvature := b.slopeAt(c, v.choice)
		slope, curvature = slope+ownSlope, curvature+ownCurvature
	}
	return slope, curvature
}

// slopeAt is one case's share of the slope of a vote for a choice.
func (b *ballot) slopeAt(c uint, choice int) (slope, curvature float64) {
	odds, wanted := b.odds[int(c)*b.choices+choice], 0.0
	if b.right[c] == choice {
		wanted = 1
	}
	p := odds / b.totals[c]
	slope, curvature = wanted-p, p*(1-p)
	if b.focus[choice] && b.focus[b.right[c]] {
		p = odds / b.focusTotals[c]
		slope, curvature = slope+wanted-p, curvature+p*(1-p)
	}
	return b.counts[c] * slope, b.counts[c] * curvature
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
			if !v.settled {
				b.step(v)
			}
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
func (b *ballot) gain(v *vote) float64 { return rise(b.slope(v)) - b.cost(len(v.cues)) }

// rise returns how far a parabola climbs within a step of 2.
func rise(slope, curvature float64) float64 {
	by := max(-2, min(2, slope/curvature))
	return slope*by - curvature*by*by/2
}
