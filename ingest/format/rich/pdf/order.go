package pdf

import "math"

// stack is a run of lines that were drawn one below the other.
type stack struct {
	lines                    []line
	left, right, top, bottom float64
}

func stacksOf(lines []line) (stacks []stack) {
	for i, l := range lines {
		if i == 0 || !l.overlaps(&lines[i-1]) || l.base > lines[i-1].base || lines[i-1].base-l.base > 2.5*min(l.size, lines[i-1].size) {
			stacks = append(stacks, stack{left: l.left, right: l.right, top: l.base})
		}
		s := &stacks[len(stacks)-1]
		s.lines, s.left, s.right, s.bottom = append(s.lines, l), min(s.left, l.left), max(s.right, l.right), l.base
	}
	return stacks
}

// precedes reports whether a stack is read before another: it stands above it, or beside it on the left.
func (s *stack) precedes(other *stack) bool {
	if s.left < other.right && other.left < s.right {
		return s.bottom > other.top
	}
	return s.right <= other.left && s.bottom <= other.top && other.bottom <= s.top
}

// inReadingOrder keeps the order in which lines were drawn, which is mostly right, but for where the page contradicts it.
func inReadingOrder(lines []line) []line {
	const mostStacks = 1000 // more are the labels of a map or a chart, which have no order
	stacks := stacksOf(lines)
	if len(stacks) > mostStacks {
		return withRoom(lines)
	}
	ordered, seen := make([]line, 0, len(lines)), make([]bool, len(stacks))
	var visit func(i int)
	visit = func(i int) {
		seen[i] = true
		for j := range stacks {
			if !seen[j] && stacks[j].precedes(&stacks[i]) {
				visit(j)
			}
		}
		ordered = append(ordered, stacks[i].lines...)
	}
	for i := range stacks {
		if !seen[i] {
			visit(i)
		}
	}
	return withRoom(ordered)
}

// withRoom measures how far each line ends from the longest of its neighbours, and from the text beside it.
func withRoom(lines []line) []line {
	const reach = 5
	for i := range lines {
		l, margin := &lines[i], lines[i].right
		l.clear = math.Inf(1)
		for _, near := range lines[max(0, i-reach):min(len(lines), i+reach+1)] {
			if near.left > l.right && math.Abs(near.base-l.base) < 3*l.size {
				l.clear = min(l.clear, near.left-l.right)
			}
			if near.overlaps(l) && near.hasSizeOf(l) && !near.code && near.lastCell == 0 {
				margin = max(margin, near.right)
			}
		}
		l.room = margin - l.right
	}
	return lines
}
