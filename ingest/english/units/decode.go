package units

import (
	"math"
	"slices"
)

// chances returns the probability of each part, given their scores, by the inside-outside algorithm.
func (c *chart) chances(scores []float64) []float64 {
	odds := c.odds(scores)
	inside, outside, chances := make([]float64, c.items), make([]float64, c.items), make([]float64, len(c.parts))
	inside[nothing] = 1
	for _, r := range c.rules {
		inside[r.item] += inside[r.left] * inside[r.right] * odds[r.part]
	}
	outside[c.items-1] = 1 / inside[c.items-1]
	for _, r := range slices.Backward(c.rules) {
		around := outside[r.item] * odds[r.part]
		outside[r.left] += around * inside[r.right]
		outside[r.right] += around * inside[r.left]
		chances[r.part] += around * inside[r.left] * inside[r.right]
	}
	return chances
}

// odds returns e to the power of each score, scaled so that a product of them stays within the range of a float.
// Every tree has one link and two reaches for each unit, so each is taken relative to the unit's best.
func (c *chart) odds(scores []float64) []float64 {
	const lowest = -25
	rivals := func(p part) int {
		if p.kind == link {
			return int(p.kind)*c.units + p.b
		}
		return int(p.kind)*c.units + p.a
	}
	best := slices.Repeat([]float64{math.Inf(-1)}, int(partKinds)*c.units)
	for i, p := range c.parts {
		best[rivals(p)] = max(best[rivals(p)], scores[i])
	}
	odds := make([]float64, len(scores))
	for i, p := range c.parts {
		odds[i] = math.Exp(max(lowest, scores[i]-best[rivals(p)]))
	}
	return odds
}

// bestTree returns the heads of the tree whose links gain most. A root's head is Absent.
func (c *chart) bestTree(gains []float64) []int {
	best, how := make([]float64, c.items), make([]*rule, c.items)
	for i := range c.rules {
		r := &c.rules[i]
		gain := best[r.left] + best[r.right]
		if c.parts[r.part].kind == link {
			gain += gains[r.part]
		}
		if how[r.item] == nil || gain > best[r.item] {
			best[r.item], how[r.item] = gain, r
		}
	}
	heads := make([]int, c.units)
	var read func(item int32)
	read = func(item int32) {
		if r := how[item]; r != nil {
			if p := c.parts[r.part]; p.kind == link {
				heads[p.b] = p.head()
			}
			read(r.left)
			read(r.right)
		}
	}
	read(int32(c.items - 1))
	return heads
}

// forceRoot rules out every root but one, unless that is Absent. The values are those of the chart's parts.
func (c *chart) forceRoot(values []float64, root int) {
	for i, p := range c.parts {
		if root != Absent && p.isRoot() && p.b != root {
			values[i] = math.Inf(-1)
		}
	}
}
