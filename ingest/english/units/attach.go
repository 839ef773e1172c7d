package units

import (
	"slices"
)

// window is the most units that are linked as one tree. The search is cubic, so a longer run is linked piece by piece.
const window = 40

// Attach links the units of a run of sentences into one tree, first within each sentence and then between them.
// It returns for each unit the index of the one that it hangs from, which is Absent for the root.
func (m *Model) Attach(clauses []*Clause) []int {
	heads := make([]int, len(clauses))
	var roots []int
	for _, sentence := range bySentence(clauses) {
		roots = append(roots, m.JoinSentence(clauses, sentence, heads))
	}
	m.Join(clauses, roots, heads, Absent)
	return heads
}

// JoinSentence is Join for the units of one sentence. If it is a command, that is its root, whatever the parse says.
func (m *Model) JoinSentence(clauses []*Clause, members, heads []int) int {
	lead := slices.IndexFunc(members[:min(len(members), window)], func(i int) bool {
		c := clauses[i]
		return c.Mood == Imperative && (c.Span.From == 0 || c.followsFrontedClause())
	})
	return m.Join(clauses, members, heads, lead)
}

// Join makes one tree of some members: the units of a sentence, or the roots of several sentences.
// It fills in their heads and returns their root, which is the member at index lead unless that is Absent.
func (m *Model) Join(clauses []*Clause, members, heads []int, lead int) int {
	root, previous := Absent, Absent
	for piece := range slices.Chunk(members, window) {
		top := Absent
		for i, head := range m.decode(clauses, piece, lead) {
			if head == Absent {
				top = piece[i]
			} else {
				heads[piece[i]] = piece[head]
			}
		}
		lead = min(lead, 0)
		if heads[top], previous = previous, top; root == Absent {
			root = top
		}
	}
	return root
}

// bySentence groups the indexes of units.
func bySentence(clauses []*Clause) (groups [][]int) {
	for i, c := range clauses {
		if i == 0 || c.Sentence != clauses[i-1].Sentence {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

// decode returns the tree with the most links that are expected to be right. That is not the likeliest tree:
// where the model is unsure, as it often is between sentences, it settles for the links that many likely trees share.
func (m *Model) decode(clauses []*Clause, members []int, lead int) []int {
	if len(members) == 1 {
		return []int{Absent}
	}
	c := chartFor(len(members))
	scores, _ := newGroup(clauses, members).score(m.links, c.parts)
	c.forceRoot(scores, lead)
	chances := c.chances(scores)
	c.forceRoot(chances, lead)
	return c.bestTree(chances)
}
