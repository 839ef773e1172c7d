package units

import "sync"

// part is one of the things that a tree is scored by. It is about two units, a and b.
type part struct {
	kind partKind
	a, b int
}

type partKind uint8

const (
	noPart partKind = iota
	// link says that b hangs from a. A unit that is linked to itself is the root.
	link
	// leftReach and rightReach say that b is the furthest unit on that side that hangs from a, directly or not. It may be a itself.
	leftReach
	rightReach
	partKinds
)

func (p part) isRoot() bool { return p.kind == link && p.a == p.b }

// head returns the unit that a link hangs from, which is Absent for the root.
func (p part) head() int {
	if p.isRoot() {
		return Absent
	}
	return p.a
}

// rule builds an item, which is a piece of a tree, from two smaller items and a part.
type rule struct{ item, left, right, part int32 }

// nothing is the item or part of a rule that needs none.
const nothing = 0

// chart is every way to build a tree in which no links cross: Eisner's algorithm, as a list of rules.
// An item's own rules come before those that use it, and the last item is the whole tree.
type chart struct {
	units, items int
	rules        []rule
	parts        []part
}

// charts holds the chart for each number of units, from when it is first needed.
var charts [window + 1]struct {
	once  sync.Once
	chart chart
}

func chartFor(units int) *chart {
	c := &charts[units]
	c.once.Do(func() { c.chart.build(units) })
	return &c.chart
}

func (c *chart) build(n int) {
	c.units, c.items, c.parts = n, 1, []part{{}}
	// linked[h][d] is a link with all that lies between its ends. growing[h][e] is what hangs from h on the side of e so far,
	// which ends at e. toLeft and toRight are the same once h takes no more on that side.
	var linked, growing, toLeft, toRight [window][window]int32
	for width := range n {
		for from, to := 0, width; to < n; from, to = from+1, to+1 {
			if width > 0 {
				linked[from][to] = c.addItem(part{link, from, to}, width, func(k int) (_, _ int32) { return growing[from][from+k], toLeft[to][from+k+1] })
				linked[to][from] = c.addItem(part{link, to, from}, width, func(k int) (_, _ int32) { return growing[to][to-k], toRight[from][to-k-1] })
				growing[from][to] = c.addItem(part{}, width, func(k int) (_, _ int32) { return linked[from][to-k], toRight[to-k][to] })
				growing[to][from] = c.addItem(part{}, width, func(k int) (_, _ int32) { return linked[to][from+k], toLeft[from+k][from] })
			}
			toRight[from][to] = c.addItem(part{rightReach, from, to}, 1, func(int) (_, _ int32) { return growing[from][to], nothing })
			toLeft[to][from] = c.addItem(part{leftReach, to, from}, 1, func(int) (_, _ int32) { return growing[to][from], nothing })
		}
	}
	for root := range n {
		c.rules = append(c.rules, rule{int32(c.items), toLeft[root][0], toRight[root][n-1], c.addPart(part{link, root, root})})
	}
	c.items++
}

// addItem adds an item with a rule for each of the ways in which it is made of two others.
func (c *chart) addItem(p part, ways int, halves func(way int) (left, right int32)) int32 {
	item, number := int32(c.items), c.addPart(p)
	for way := range ways {
		left, right := halves(way)
		c.rules = append(c.rules, rule{item, left, right, number})
	}
	c.items++
	return item
}

func (c *chart) addPart(p part) int32 {
	if p.kind == noPart {
		return nothing
	}
	c.parts = append(c.parts, p)
	return int32(len(c.parts) - 1)
}
