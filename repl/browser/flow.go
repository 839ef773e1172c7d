package browser

import (
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// The measures of a flow diagram, in pixels. The style sheet has the same height for a row.
const (
	flowRow, flowLane = 40, 36
	// flowMargin is the room on the left for the arrows that others imply.
	flowMargin = 22
	// knotWidth and knotHeight are half of those of a step's mark.
	knotWidth, knotHeight = 14, 11
)

// flow is a diagram of what needs what, drawn as a map of tracks: each step has a row, in the author's order, and work
// that goes on side by side has lanes side by side. So it grows in length with the steps, and hardly in width.
type flow struct {
	Width, Height int
	Knots         []knot
	Arrows        []flowArrow
}

type knot struct {
	*stepRow
	X, Y int
}

type flowArrow struct {
	Path string
	// Implied says that a chain of other arrows joins the same two steps.
	Implied bool
	// Part is needed or fails, if the arrow leads to the chosen step or on from it.
	Part string
}

func layFlow(rows []*stepRow) *flow {
	f := &flow{}
	direct, implied := splitNeeds(rows)
	lastUse := make([]int, len(rows))
	for i, needs := range direct {
		for _, earlier := range needs {
			lastUse[earlier] = i
		}
	}
	// A step keeps its lane down to the last step that needs it. That one may take the lane over.
	var heldUntil []int
	for i, row := range rows {
		lane := slices.Index(heldUntil, i)
		if lane < 0 {
			lane = slices.IndexFunc(heldUntil, func(until int) bool { return until < i })
		}
		if lane < 0 {
			lane, heldUntil = len(heldUntil), append(heldUntil, 0)
		}
		heldUntil[lane] = max(i, lastUse[i])
		if row.Heading != "" {
			f.Height += flowRow
		}
		f.Knots = append(f.Knots, knot{row, flowMargin + knotWidth + lane*flowLane, f.Height + flowRow/2})
		f.Height += flowRow
	}
	f.Width = flowMargin + len(heldUntil)*flowLane
	for i, to := range f.Knots {
		for _, earlier := range implied[i] {
			from := f.Knots[earlier]
			bulge := max(-knotWidth/2, flowMargin-8-3*(i-earlier))
			f.add(from, to, true, fmt.Sprintf("M%d %dC%d %[2]d %[3]d %d %d %[4]d", from.X-knotWidth, from.Y, bulge, to.Y, to.X-knotWidth))
		}
		for _, earlier := range direct[i] {
			f.add(f.Knots[earlier], to, false, track(f.Knots[earlier], to))
		}
	}
	return f
}

func (f *flow) add(from, to knot, implied bool, path string) {
	a := flowArrow{Path: path, Implied: implied}
	switch {
	case to.Part == "chosen":
		a.Part = "needed"
	case to.Part == "fails" && (from.Part == "chosen" || from.Part == "fails" && !implied):
		a.Part = "fails"
	}
	f.Arrows = append(f.Arrows, a)
}

// track runs down the lane of one step, and turns into the side of another if that has a lane of its own.
func track(from, to knot) string {
	const bend = 10
	if from.X == to.X {
		return fmt.Sprintf("M%d %dV%d", from.X, from.Y+knotHeight, to.Y-knotHeight)
	}
	side := 1
	if to.X < from.X {
		side = -1
	}
	return fmt.Sprintf("M%d %dV%dq0 %d %d %[4]dH%[6]d", from.X, from.Y+knotHeight, to.Y-bend, bend, side*bend, to.X-side*knotWidth)
}

// splitNeeds gives for each row the earlier rows that it needs: those that it reaches in no other way, and the rest.
func splitNeeds(rows []*stepRow) (direct, implied [][]int) {
	direct, implied = make([][]int, len(rows)), make([][]int, len(rows))
	reached := make([]bitset.BitSet, len(rows))
	for i, row := range rows {
		for _, need := range slices.Backward(row.Needs) {
			switch earlier := need.Order - rows[0].Order; {
			case earlier < 0 || earlier >= i: // on another page
			case reached[i].Test(uint(earlier)):
				implied[i] = append(implied[i], earlier)
			default:
				direct[i] = append(direct[i], earlier)
				reached[i].Set(uint(earlier)).InPlaceUnion(&reached[earlier])
			}
		}
	}
	return direct, implied
}
