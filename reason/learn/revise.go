package learn

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// revise looks at each rule again, now that the others are known: greedy choices may have become needless or too wide.
func (c *covering) revise() {
	if c.PositiveOnly && len(c.examples.labels) > 1 {
		return // a rule that covers nothing new may still be the one that outscores another label's
	}
	c.dropIdle()
	if !c.PositiveOnly && c.target == nil {
		for i := range c.rules {
			c.tighten(i)
		}
	}
}

// alone returns the cases that only one rule covers.
func (c *covering) alone(rule int) *bitset.BitSet {
	l, others := c.rules[rule].label, slices.Delete(slices.Clone(c.rules), rule, rule+1)
	return c.entailed(c.rules, l).Difference(c.entailed(others, l))
}

// dropIdle removes the rules that add nothing, or no more than chance would at the level of noise that the theory shows.
func (c *covering) dropIdle() {
	for i := len(c.rules) - 1; i >= 0 && len(c.rules) > 1; i-- {
		l := c.rules[i].label
		t := c.taskFor(l, l.positives.Intersection(c.training))
		n, chance := t.count(c.alone(i), 0), 0.0
		if c.PositiveOnly {
			n.negatives = 0
		} else {
			chance = math.Sqrt(float64(common(c.entailed(c.rules, l), t.negatives))) / 2
		}
		if float64(n.positives-n.negatives) <= chance {
			c.rules = slices.Delete(c.rules, i, i+1)
		}
	}
}

// tighten replaces a rule that covers negatives with one that covers none, if that loses no positive.
// So examples without noise get rules without errors.
func (c *covering) tighten(rule int) {
	old := c.rules[rule]
	wanted := c.alone(rule).Intersection(old.label.positives).Intersection(c.training)
	strict := *c.session
	strict.MinPositives, strict.Noise = int(wanted.Count()), 0
	t := strict.taskFor(old.label, wanted)
	if wanted.None() || common(old.covered, t.negatives) == 0 {
		return
	}
	seed, _ := wanted.NextSet(0)
	s := strict.newSearch(t, int(seed), false)
	b := s.polish(old.body)
	if !s.accepts(s.countBody(b)) {
		s.run()
		b = s.best
	}
	if b == nil {
		return
	}
	if covered := c.cover(b, c.stop); !c.stop.Load() {
		c.rules[rule] = clause{old.label, b, covered}
	}
}
