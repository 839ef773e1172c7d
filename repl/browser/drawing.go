package browser

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/repl/output"
)

// The measures of a drawing, in pixels.
const (
	rowHeight  = 28
	boxWidth   = 200
	edgeLength = 190
	labelWidth = 110
)

// drawing is a node with its neighbours as a tree: edges that come in on the left, and those that go out on the right.
// Each leaf has a row of its own, so no two labels overlap.
type drawing struct {
	Left, Width, Top, Height int
	Boxes                    []box
	Labels                   []edgeLabel
	Curves                   []string
}

// ShownWidth shrinks a wide drawing towards the page's width, as far as it stays legible.
func (d *drawing) ShownWidth() int {
	const pageWidth = 1180
	return max(min(d.Width, pageWidth), d.Width*3/4)
}

// box is a node. X is its left side and Y its middle.
type box struct {
	term
	X, Y int
	// Class is centre, value or more, or empty for a plain neighbour.
	Class string
	// Toggle is the URL that opens or closes the node, with its button at ToggleX.
	Toggle  string
	ToggleX int
	Open    bool
}

type edgeLabel struct {
	term
	X, Y int
}

// wing lays out one side of a drawing.
type wing struct {
	drawing
	rq *request
	// direction is 1 on the right and -1 on the left.
	direction int
	rows      int
	opened    map[graph.Term]bool
}

func draw(rq *request, centre graph.Term, groups []edgeGroup) *drawing {
	d := &drawing{Boxes: []box{{term: term{Text: centre.Text}, X: -boxWidth / 2, Class: "centre"}}}
	opened := map[graph.Term]bool{centre: true}
	for _, direction := range []int{-1, 1} {
		side := slices.DeleteFunc(slices.Clone(groups), func(g edgeGroup) bool { return g.Outgoing != (direction > 0) })
		// The first pass counts the rows, so that the second can centre them.
		trial := wing{rq: rq, direction: direction, opened: maps.Clone(opened)}
		trial.branch(centre, direction*boxWidth/2, side)
		w := wing{rq: rq, direction: direction, opened: opened, rows: -trial.rows / 2}
		w.join(direction*boxWidth/2, 0, w.branch(centre, direction*boxWidth/2, side))
		d.Boxes, d.Labels, d.Curves = append(d.Boxes, w.Boxes...), append(d.Labels, w.Labels...), append(d.Curves, w.Curves...)
	}
	var right, bottom int
	for _, b := range d.Boxes {
		d.Left, right = min(d.Left, b.X-rowHeight), max(right, b.X+boxWidth+rowHeight)
		d.Top, bottom = min(d.Top, b.Y-rowHeight), max(bottom, b.Y+rowHeight)
	}
	d.Width, d.Height = right-d.Left, bottom-d.Top
	return d
}

// branch places the groups of a node whose outer side is at x, and returns the height of each group's label.
func (w *wing) branch(node graph.Term, x int, groups []edgeGroup) (labels []int) {
	for _, g := range groups {
		var ys []int
		for _, fact := range g.Facts {
			ys = append(ys, w.place(fact.neighbour, x+w.direction*edgeLength))
		}
		alone := link("/node", "name", node.Text, "kind", termKinds[node.Kind], "only", g.Predicate)
		if rest := g.Count - len(g.Facts); rest > 0 {
			more := box{term: term{thousands(rest) + " more…", alone + "&view=table"}, Class: "more", Y: w.nextRow()}
			w.addBox(more, x+w.direction*edgeLength)
			ys = append(ys, more.Y)
		}
		y, arrow := middle(ys), "← %s"
		if g.Outgoing == (w.direction > 0) {
			arrow = "%s →"
		}
		w.Labels = append(w.Labels, edgeLabel{term{fmt.Sprintf(arrow, output.Clip(16, g.Predicate)), alone}, x + w.direction*edgeLength/2, y})
		w.join(x+w.direction*(edgeLength+labelWidth)/2, y, ys)
		labels = append(labels, y)
	}
	return labels
}

// place adds a neighbour whose inner side is at x, with its own neighbours if it is open, and returns its height.
func (w *wing) place(node graph.Term, x int) int {
	b := box{term: termOf(node), Class: "value"}
	if node.Kind == graph.KindAtom {
		b.Class, b.Toggle = "", w.rq.toggle("open", node.Text)+"#graph"
		b.Text = cmp.Or(w.rq.value(vocab.Text, node).Text, b.Text)
		b.Open = slices.Contains(w.rq.Values["open"], node.Text)
	}
	if b.Open && !w.opened[node] && len(w.opened) <= maxOpen {
		w.opened[node] = true
		outer := x + w.direction*boxWidth
		if labels := w.branch(node, outer, w.onward(node)); labels != nil {
			b.Y = middle(labels)
			w.join(outer, b.Y, labels)
			w.addBox(b, x)
			return b.Y
		}
	}
	b.Y = w.nextRow()
	w.addBox(b, x)
	return b.Y
}

// onward returns a node's edges, without those that lead back to where the drawing has been.
func (w *wing) onward(node graph.Term) (groups []edgeGroup) {
	for _, g := range edgeGroups(w.rq, w.rq.around(node, w.rq.Get("only"), drawnCap)) {
		before := len(g.Facts)
		g.Facts = slices.DeleteFunc(g.Facts, func(f factRow) bool { return w.opened[f.neighbour] })
		if g.Count -= before - len(g.Facts); g.Count > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

func (w *wing) addBox(b box, inner int) {
	b.X, b.ToggleX = min(inner, inner+w.direction*boxWidth), inner+w.direction*boxWidth
	w.Boxes = append(w.Boxes, b)
}

func (w *wing) nextRow() int {
	w.rows++
	return (w.rows - 1) * rowHeight
}

// join draws curves from a point across the gap between a box and a label.
func (w *wing) join(x, y int, targets []int) {
	gap := w.direction * (edgeLength - labelWidth) / 2
	for _, to := range targets {
		w.Curves = append(w.Curves, fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x, y, x+gap/2, y, x+gap/2, to, x+gap, to))
	}
}

func middle(ys []int) int { return (ys[0] + ys[len(ys)-1]) / 2 }
