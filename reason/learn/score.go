package learn

import (
	"math"

	"github.com/bits-and-blooms/bitset"
)

// counts is what a clause is judged by.
type counts struct {
	// positives counts those that the clause covers and earlier rules do not, and shared those that both cover.
	positives, shared int
	// negatives counts random instances where there are no negatives.
	negatives int
	goals     int
}

// objective says which clauses are good. Its score never falls with more positives, or rises with more negatives or goals.
type objective interface {
	score(counts) float64
	// accepts reports whether a clause is good enough to be a rule.
	accepts(counts) bool
}

// bound returns the best score that a clause can reach with one more goal.
func bound(o objective, c counts) float64 {
	c.negatives, c.goals = 0, c.goals+1
	return o.score(c)
}

// estimate is the objective with negatives: the m-estimate of precision (Cestnik 1990), which draws a rule that covers
// few examples towards the prior, the share of positives. Positives that earlier rules cover count too: judged on the
// leftover ones alone, a small rule would often win by chance.
type estimate struct {
	Settings
	prior, m float64
}

// goalCost is what one more goal takes off a clause's score, counted in negatives. Excluding one negative pays for two
// goals.
const goalCost = 0.4

func newEstimate(settings Settings, wanted, negatives, examples uint) estimate {
	return estimate{settings, float64(wanted) / float64(max(1, wanted+negatives)), 2 * math.Sqrt(float64(examples))}
}

func (e estimate) score(c counts) float64 {
	p := float64(c.positives + c.shared)
	return (p + e.m*e.prior) / (p + float64(c.negatives) + goalCost*float64(c.goals) + e.m)
}

func (e estimate) accepts(c counts) bool {
	return c.positives >= e.MinPositives && (e.Noise == AnyNoise || c.negatives <= e.Noise) &&
		c.precision() >= e.MinPrecision && c.beats(e.prior)
}

func (c counts) precision() float64 { return float64(c.positives) / float64(c.positives+c.negatives) }

// beats reports whether a clause picks positives more often than a blind draw would, given their share of the examples.
func (c counts) beats(share float64) bool { return c.negatives == 0 || c.precision() > share }

// posterior is the objective without negatives, after Muggleton (1996): ln P - ln g - L/P, for P positives, L literals
// with the head, and a generality g that is estimated on random instances.
type posterior struct {
	Settings
	// examples is the number of positives, and random the size of the sample.
	examples, random int
}

func (s posterior) generality(c counts) float64 { return float64(c.negatives+1) / float64(s.random+2) }

func (s posterior) score(c counts) float64 {
	if c.positives == 0 {
		return math.Inf(-1)
	}
	p := float64(c.positives)
	return math.Log(p) - math.Log(s.generality(c)) - float64(c.goals+1)/p
}

// leastLift is how much more often a rule must hold of the positives than of random instances.
// Without it, the last rule of a theory would be one that covers everything.
const leastLift = 1.25

func (s posterior) accepts(c counts) bool {
	return c.positives >= s.MinPositives && float64(c.positives+c.shared)/float64(s.examples) >= leastLift*s.generality(c)
}

// gain is the objective for a pool: the information that a clause gives about its positives.
type gain struct{ prior float64 }

func (g gain) score(c counts) float64 {
	p := float64(c.positives)
	return p * max(0, math.Log((p+g.prior)/(p+float64(c.negatives)+1)/g.prior))
}

func (gain) accepts(counts) bool { return false }

// advantage returns by how many standard errors a clause is more precise than the rest of a more general one.
func advantage(specific, general counts) float64 {
	hits, allHits := float64(specific.positives+specific.shared), float64(general.positives+general.shared)
	kept, all := hits+float64(specific.negatives), allHits+float64(general.negatives)
	share := allHits / all
	variance := kept * share * (1 - share) * (all - kept) / all
	if !(variance > 0) {
		return 0
	}
	return (hits - kept*share) / math.Sqrt(variance)
}

// task is the examples that a search must tell apart, and how it judges clauses.
type task struct {
	objective
	positives, shared, negatives *bitset.BitSet
}

func (t task) count(covered *bitset.BitSet, goals int) counts {
	return counts{common(covered, t.positives), common(covered, t.shared), common(covered, t.negatives), goals}
}

// within returns the task for only the examples of a set.
func (t task) within(covered *bitset.BitSet) task {
	return task{t.objective, t.positives.Intersection(covered), t.shared.Intersection(covered), t.negatives.Intersection(covered)}
}

func common(a, b *bitset.BitSet) int { return int(a.IntersectionCardinality(b)) }
