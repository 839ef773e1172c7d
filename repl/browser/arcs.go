package browser

import (
	"cmp"
	"fmt"
	"slices"
)

// The measures of a document's arcs, in pixels, as the style sheet and the template have them.
const (
	unitHeight  = 64
	gutterWidth = 290
	laneWidth   = 11
	maxLanes    = 7
)

// arc is a link, drawn from a unit to the one that it is attached to, with its label at height Y.
type arc struct {
	linkRow
	// from and to are rows of the page. nth is the number of earlier arcs that start in the same row.
	from, to, nth int
	lane          int
	Path          string
	Y             int
}

func (a arc) span() int { return max(a.from-a.to, a.to-a.from) }

// Far reports whether the other end is on another page, or too far away to follow by eye.
func (a arc) Far() bool { return a.span() > 3 || a.to < 0 || a.to >= unitsPerPage }

// layArcs gives each arc a lane, which is its distance from the text. A long arc runs outside the shorter ones that it
// passes.
func layArcs(arcs []arc) {
	const bend, labelHeight = 8, 15
	slices.SortStableFunc(arcs, func(a, b arc) int { return a.span() - b.span() })
	for i := range arcs {
		a := &arcs[i]
		for _, inner := range arcs[:i] {
			if max(min(a.from, a.to), min(inner.from, inner.to)) < min(max(a.from, a.to), max(inner.from, inner.to)) {
				a.lane = max(a.lane, min(inner.lane+1, maxLanes-1))
			}
		}
		down := cmp.Compare(a.to, a.from)
		a.Y = a.from*unitHeight + unitHeight/2 + []int{0, 1, -1}[a.nth%3]*labelHeight
		x, end := gutterWidth-2*laneWidth-a.lane*laneWidth, a.to*unitHeight+unitHeight/2-down*unitHeight/4
		a.Path = fmt.Sprintf("M%d %dH%dq%d 0 %[4]d %dV%dq0 %[5]d %[7]d %[5]dH%[8]d",
			gutterWidth, a.Y, x+bend, -bend, down*bend, end-down*bend, bend, gutterWidth-3)
	}
}
