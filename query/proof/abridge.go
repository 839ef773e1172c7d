package proof

import (
	"cmp"
	"math"
	"slices"

	"procreason/graph"
)

// shownContributions is the most bindings of one aggregate in an abridged proof.
const shownContributions = 3

// Abridged returns a copy that prints in at most so many lines. It opens first the steps that carry most of the
// result: a contribution to an aggregate carries its share of the values. The other steps are marked as Folded.
func (n *Node) Abridged(lines int) *Node {
	type pending struct {
		whole, shown *Node
		weight       float64
	}
	var queue []pending
	fold := func(nodes []*Node, weight float64) (folded []*Node) {
		for _, node := range nodes {
			shown := *node
			shown.Premises, shown.Contributions, shown.Explanation, shown.Omitted, shown.Cut = nil, nil, nil, 0, false
			below := len(node.Premises)+len(node.Contributions) > 0
			shown.Folded, shown.Repeated = below || node.Cut || node.Repeated, false
			if _, scores := node.score(); below && scores {
				queue = append(queue, pending{node, &shown, weight})
			} else if below { // a mere condition matters less than a step that gives a number
				queue = append(queue, pending{node, &shown, weight / 3})
			}
			folded = append(folded, &shown)
		}
		return folded
	}
	root, opened := fold([]*Node{n}, 1)[0], map[*Node]bool{}
	for lines--; len(queue) > 0; {
		slices.SortStableFunc(queue, func(a, b pending) int { return cmp.Compare(b.weight, a.weight) })
		next := queue[0]
		queue = queue[1:]
		whole, shown := next.whole, next.shown
		kept := whole.deciding()
		omitted := whole.Omitted + len(whole.Contributions) - len(kept)
		needed := len(whole.Premises) + min(omitted, 1)
		for _, c := range kept {
			needed += 1 + len(c.Premises)
		}
		if opened[whole] || needed > lines {
			continue
		}
		lines, opened[whole], shown.Folded, shown.Omitted = lines-needed, true, false, omitted
		// A little is lost at each level, so that one deep branch does not take all the room.
		shown.Premises = fold(whole.Premises, 0.9*next.weight)
		for _, c := range kept {
			share := 1.0
			if largest := kept[0].size(); largest > 0 {
				share = min(1, c.size()/largest)
			}
			shown.Contributions = append(shown.Contributions, Contribution{c.Values, fold(c.Premises, 0.9*next.weight*share)})
		}
	}
	return root
}

func (c Contribution) size() float64 {
	value, _ := c.Values[0].Float()
	return math.Abs(value)
}

// score returns the fraction that a step ends in, as a score or a weight is.
func (n *Node) score() (float64, bool) {
	if len(n.Args) == 0 || n.Args[len(n.Args)-1].Kind != graph.KindFloat {
		return 0, false
	}
	return n.Args[len(n.Args)-1].Float()
}

// deciding returns the weightiest contributions that do not pull against the result.
func (n *Node) deciding() []Contribution {
	result, _ := n.score()
	kept := slices.DeleteFunc(slices.Clone(n.Contributions), func(c Contribution) bool {
		value, _ := c.Values[0].Float()
		return value*result < 0
	})
	return kept[:min(len(kept), shownContributions)]
}
