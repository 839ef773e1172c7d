package browser

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"procreason/graph"
)

// The measures of a drawing, in pixels. An edge and a box together fit on a phone.
const (
	rowHeight  = 28
	boxWidth   = 190
	edgeLength = 140
	labelWidth = 100
	boxPadding = 12
)

// drawing is a node with its neighbours as a tree: edges that come in on the left, and those that go out on the right.
// Each leaf has a row of its own, so no two labels overlap.
type drawing struct {
	Left, Width, Top, Height int
	Centre                   *box
	Wings                    []*wing
	// Full says that no more nodes can be opened.
	Full bool

	boxes []*box
	forks []*fork
	open  int
}

// box is a node. X is its left side and Y its middle.
type box struct {
	term
	Label string
	X, Y  int
	// Class is centre, value, more or note, or empty for a plain neighbour.
	Class string
	// ID stands for the way from the centre to the box. The parameter open lists those of the open ones.
	ID string
	// Toggle is the URL that opens or closes the node, with its button at ToggleX.
	Toggle  string
	ToggleX int
	Open    bool
	fan
}

// fan is what leads on from a node.
type fan struct {
	Curves []string
	Forks  []*fork
	// Note stands in for the forks of an open node that has none.
	Note *box
}

// fork is the label of a predicate, and the neighbours behind it.
type fork struct {
	term
	Label string
	// Rightward says which way its arrow points.
	Rightward bool
	X, Y      int
	Curves    []string
	Boxes     []*box
}

// wing is one side of a drawing. Its rows are counted from 0, and then moved by Shift to lie around the centre.
type wing struct {
	fan
	Shift int
	d     *drawing
	rq    *request
	// direction is 1 on the right and -1 on the left.
	direction int
	rows      int
}

func draw(rq *request, centre graph.Term, groups []edgeGroup) *drawing {
	d := &drawing{Centre: &box{term: term{Text: cmp.Or(rq.wording(centre), centre.Text)}, X: -boxWidth / 2, Class: "centre"}}
	d.boxes = []*box{d.Centre}
	for _, direction := range []int{-1, 1} {
		w := &wing{d: d, rq: rq, direction: direction}
		side := slices.DeleteFunc(slices.Clone(groups), func(g edgeGroup) bool { return g.Outgoing != (direction > 0) })
		if w.Forks = w.branch([]graph.Term{centre}, strconv.Itoa(direction), direction*boxWidth/2, side); w.Forks != nil {
			w.Shift = -middle(w.Forks)
			w.Curves = w.join(direction*boxWidth/2, -w.Shift, heights(w.Forks))
			d.Top, d.Height = min(d.Top, w.Shift), max(d.Height, w.Shift+(w.rows-1)*rowHeight)
			d.Wings = append(d.Wings, w)
		}
	}
	d.Top, d.Height = d.Top-rowHeight, d.Height-d.Top+2*rowHeight
	right := 0
	for _, b := range d.boxes {
		d.Left, right = min(d.Left, b.X-rowHeight/2), max(right, b.X+boxWidth+rowHeight/2)
		if d.Full = d.open == maxOpen; d.Full && !b.Open {
			b.Toggle = ""
		}
	}
	d.Width = right - d.Left
	d.label()
	return d
}

// branch places the groups of the last node of a way, whose outer side is at x.
func (w *wing) branch(way []graph.Term, id string, x int, groups []edgeGroup) (forks []*fork) {
	node, inner := way[len(way)-1], x+w.direction*edgeLength
	for _, g := range groups {
		alone := link("/node", "name", node.Text, "kind", termKinds[node.Kind], "only", g.Predicate)
		f := &fork{term: term{g.Predicate, alone}, Rightward: g.Outgoing == (w.direction > 0), X: x + w.direction*edgeLength/2}
		for i, fact := range g.Facts {
			if slices.ContainsFunc(g.Facts[:i], func(earlier factRow) bool { return earlier.neighbour == fact.neighbour }) {
				continue // the facts differ only in what is not drawn
			}
			f.Boxes = append(f.Boxes, w.place(append(slices.Clip(way), fact.neighbour), idOf(id, g.Predicate, g.Outgoing, fact.Args), inner))
		}
		if rest := g.Count - len(g.Facts); rest > 0 {
			f.Boxes = append(f.Boxes, w.add(&box{term: term{thousands(rest) + " more…", alone + "&view=table"}, Class: "more", Y: w.nextRow()}, inner))
		}
		var ys []int
		for _, b := range f.Boxes {
			ys = append(ys, b.Y)
		}
		f.Y = (ys[0] + ys[len(ys)-1]) / 2
		f.Curves = w.join(x+w.direction*(edgeLength+labelWidth)/2, f.Y, ys)
		forks, w.d.forks = append(forks, f), append(w.d.forks, f)
	}
	return forks
}

func idOf(before, predicate string, outgoing bool, args []argument) string {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, before, predicate, outgoing, args)
	return "n" + strconv.FormatUint(uint64(hash.Sum32()), 36)
}

// place adds the last node of a way, whose inner side is at x, with its own neighbours if it is open.
func (w *wing) place(way []graph.Term, id string, x int) *box {
	node, outer := way[len(way)-1], x+w.direction*boxWidth
	b := &box{term: termOf(node), Class: "value", ID: id}
	if node.Kind == graph.KindAtom || node.Kind == graph.KindBlank {
		b.Class, b.Toggle, b.Text = "", w.rq.toggle("open", id)+"#"+id, cmp.Or(w.rq.wording(node), b.Text)
		b.Open = slices.Contains(w.rq.Values["open"], id) && w.d.open < maxOpen
	}
	if b.Open {
		w.d.open++
		b.Forks = w.branch(way, id, outer, w.onward(way))
	}
	if b.Forks != nil {
		b.Y = middle(b.Forks)
		b.Curves = w.join(outer, b.Y, heights(b.Forks))
	} else if b.Y = w.nextRow(); b.Open {
		b.Note = w.add(&box{term: term{Text: "no other link"}, Class: "note", Y: b.Y}, outer+w.direction*rowHeight/2)
	}
	return w.add(b, x)
}

// onward returns the edges of a way's last node, without those that lead back along the way.
func (w *wing) onward(way []graph.Term) (groups []edgeGroup) {
	for _, g := range edgeGroups(w.rq, way[len(way)-1], w.rq.around(way[len(way)-1], "", drawnCap), false) {
		before := len(g.Facts)
		g.Facts = slices.DeleteFunc(g.Facts, func(f factRow) bool { return slices.Contains(way, f.neighbour) })
		if g.Count -= before - len(g.Facts); g.Count > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

func (w *wing) add(b *box, inner int) *box {
	b.X, b.ToggleX = min(inner, inner+w.direction*boxWidth), inner+w.direction*boxWidth
	w.d.boxes = append(w.d.boxes, b)
	return b
}

func (w *wing) nextRow() int {
	w.rows++
	return (w.rows - 1) * rowHeight
}

// join returns curves from a point across the gap between a box and a label.
func (w *wing) join(x, y int, targets []int) (curves []string) {
	gap := w.direction * (edgeLength - labelWidth) / 2
	for _, to := range targets {
		curves = append(curves, fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x, y, x+gap*3/4, y, x+gap/4, to, x+gap, to))
	}
	return curves
}

func heights(forks []*fork) (ys []int) {
	for _, f := range forks {
		ys = append(ys, f.Y)
	}
	return ys
}

func middle(forks []*fork) int { return (forks[0].Y + forks[len(forks)-1].Y) / 2 }
