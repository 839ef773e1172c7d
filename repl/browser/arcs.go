package browser

import (
	"cmp"
	"fmt"
	"slices"
)

// The measures of a document's arcs, in pixels, as the style sheet has them.
const (
	gutterWidth = 64
	laneWidth   = 8
	maxLanes    = 6
	// An arc meets a row at one height if it goes up from there, and at another if it goes down, so that a chain does not look like one line.
	upAt, downAt = 14, 31
)

// arcPiece is the part of an arc that lies beside one row. Rows are as high as their text, so each has its own drawing.
type arcPiece struct {
	Class string
	// The piece runs down lane X from Top to Bottom, which may be a percentage. Path is its bend, if it ends in this row.
	X           int
	Top, Bottom string
	Path        string
}

// arc joins two rows of a page, either of which may lie beyond it.
type arc struct {
	from, to, lane int
	class          string
}

func (a arc) span() int { return max(a.from-a.to, a.to-a.from) }

// layArcs gives each row its pieces of the arcs. A long arc runs outside the shorter ones that it passes.
func layArcs(arcs []arc, rows []unitRow) {
	slices.SortStableFunc(arcs, func(a, b arc) int { return a.span() - b.span() })
	for i := range arcs {
		a := &arcs[i]
		for _, inner := range arcs[:i] {
			if max(min(a.from, a.to), min(inner.from, inner.to)) < min(max(a.from, a.to), max(inner.from, inner.to)) {
				a.lane = max(a.lane, min(inner.lane+1, maxLanes-1))
			}
		}
		for row := max(0, min(a.from, a.to)); row <= min(len(rows)-1, max(a.from, a.to)); row++ {
			rows[row].Arcs = append(rows[row].Arcs, a.piece(row))
		}
	}
}

func (a arc) piece(row int) arcPiece {
	const bend = 6
	p := arcPiece{Class: a.class, X: gutterWidth - 18 - a.lane*laneWidth, Top: "0", Bottom: "100%"}
	other, head := a.to, ""
	if row == a.to {
		other, head = a.from, "m-5 -3l5 3l-5 3"
	} else if row != a.from {
		return p
	}
	y, down := upAt, cmp.Compare(other, row)
	if down > 0 {
		y, p.Top = downAt, fmt.Sprint(downAt+bend)
	} else {
		p.Bottom = fmt.Sprint(upAt - bend)
	}
	p.Path = fmt.Sprintf("M%d %dq0 %d %d %[3]dH%[5]d%s", p.X, y+down*bend, -down*bend, bend, gutterWidth-1, head)
	return p
}

// linkWording is how a relation reads from the unit that hangs by it, which is either its head or its tail.
type linkWording struct{ class, asHead, asTail string }

func wordingOf(relation string) linkWording {
	switch relation {
	case "goal:act":
		return linkWording{"goal", "is the goal of", "is how to reach the goal in"}
	case "step1:step2", "before:after":
		return linkWording{"order", "comes before", "comes after"}
	case "criterion:act":
		return linkWording{"condition", "is the condition for", "is done on the condition in"}
	case "circumstance:situation":
		return linkWording{"condition", "gives the time or setting of", "happens at the time or in the setting of"}
	}
	says := cmp.Or(map[string]string{
		"adversative": "contrasts with", "attribution": "says who says or thinks", "causal": "is a cause or a result of", "context": "gives background to",
		"elaboration": "adds detail to", "evaluation": "passes judgement on", "explanation": "gives a reason for", "joint": "goes together with",
		"mode": "gives the manner of", "organization": "introduces", "purpose": "gives the purpose of", "restatement": "restates",
		"topic": "raises the topic of", "same-unit": "is the other half of",
	}[relation], "is attached to")
	return linkWording{"other", says, says}
}
