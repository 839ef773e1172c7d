package units

import "math"

// The ends of a span at which its head may stand.
const (
	leftEnd = iota
	rightEnd
)

// cell is the best way to build a span: its score, and where it splits.
type cell struct {
	score float32
	split int
}

// chart holds Eisner's items by first and last unit. In an open span, the unit at the other end still takes dependents.
type chart struct {
	n            int
	closed, open [][2]cell
	heads        []int
}

// bestTree returns the heads of the best tree over n units in which no links cross. A root's head is Absent.
func bestTree(n int, score func(head, dependent int) float32) []int {
	c := chart{n: n, closed: make([][2]cell, n*n), open: make([][2]cell, n*n), heads: make([]int, n)}
	for width := 1; width < n; width++ {
		for from, to := 0, width; to < n; from, to = from+1, to+1 {
			at := from*n + to
			halves := best(from, to, func(k int) float32 { return c.closed[from*n+k][leftEnd].score + c.closed[(k+1)*n+to][rightEnd].score })
			c.open[at][leftEnd] = cell{halves.score + score(from, to), halves.split}
			c.open[at][rightEnd] = cell{halves.score + score(to, from), halves.split}
			c.closed[at][leftEnd] = best(from+1, to+1, func(k int) float32 { return c.open[from*n+k][leftEnd].score + c.closed[k*n+to][leftEnd].score })
			c.closed[at][rightEnd] = best(from, to, func(k int) float32 { return c.closed[from*n+k][rightEnd].score + c.open[k*n+to][rightEnd].score })
		}
	}
	root := best(0, n, func(k int) float32 {
		return c.closed[k][rightEnd].score + c.closed[k*n+n-1][leftEnd].score + score(Absent, k)
	}).split
	c.heads[root] = Absent
	c.readClosed(0, root, rightEnd)
	c.readClosed(root, n-1, leftEnd)
	return c.heads
}

func best(from, to int, score func(split int) float32) cell {
	top := cell{-math.MaxFloat32, from}
	for k := from; k < to; k++ {
		if s := score(k); s > top.score {
			top = cell{s, k}
		}
	}
	return top
}

func (c *chart) readClosed(from, to, end int) {
	if from == to {
		return
	}
	k := c.closed[from*c.n+to][end].split
	if end == leftEnd {
		c.heads[k] = from
		c.readOpen(from, k, end)
		c.readClosed(k, to, end)
	} else {
		c.heads[k] = to
		c.readClosed(from, k, end)
		c.readOpen(k, to, end)
	}
}

func (c *chart) readOpen(from, to, end int) {
	k := c.open[from*c.n+to][end].split
	c.readClosed(from, k, leftEnd)
	c.readClosed(k+1, to, rightEnd)
}
