package units

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

// everyTree lists the heads of each projective tree over n units.
func everyTree(n int, heads []int) (trees [][]int) {
	if len(heads) == n && isProjectiveTree(heads) {
		return [][]int{slices.Clone(heads)}
	}
	for head := Absent; len(heads) < n && head < n; head++ {
		trees = append(trees, everyTree(n, append(heads, head))...)
	}
	return trees
}

func (p part) isIn(heads []int) bool {
	var below []int
	for unit := range heads {
		for at := unit; at != Absent; at = heads[at] {
			if at == p.a {
				below = append(below, unit)
			}
		}
	}
	return p.kind == link && heads[p.b] == p.head() || p.kind == leftReach && p.b == slices.Min(below) || p.kind == rightReach && p.b == slices.Max(below)
}

func TestChancesAreThoseOfCountingEveryTree(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := chartFor(rapid.IntRange(1, 4).Draw(t, "units"))
		scores := rapid.SliceOfN(rapid.Float64Range(-4, 4), len(c.parts), len(c.parts)).Draw(t, "scores")
		want, total := make([]float64, len(c.parts)), 0.0
		for _, heads := range everyTree(c.units, nil) {
			var own []int
			odds := 1.0
			for i, p := range c.parts {
				if p.isIn(heads) {
					own, odds = append(own, i), odds*math.Exp(scores[i])
				}
			}
			total += odds
			for _, i := range own {
				want[i] += odds
			}
		}
		for i, got := range c.chances(scores) {
			if i != nothing && math.Abs(got-want[i]/total) > 1e-9 {
				t.Fatalf("%v has chance %v, want %v", c.parts[i], got, want[i]/total)
			}
		}
	})
}
