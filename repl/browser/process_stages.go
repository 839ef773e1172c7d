package browser

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/stored"
)

// sequence is the stages of a process, as one entry lists them.
type sequence struct {
	Stages []stage `json:"stages"`
	Cycle  bool    `json:"cycle"`
	Source string  `json:"source,omitempty"`
}

type stage struct {
	term
	Number int64 `json:"number"`
	// Others holds its other names.
	Others []term `json:"others,omitempty"`
	node   graph.Term
}

// Ring cuts a cycle into the four sides of its drawing, clockwise from the top.
func (s sequence) Ring() [4][]stage {
	n := len(s.Stages)
	side := (n - 1) / 2
	return [4][]stage{s.Stages[:1], s.Stages[1 : 1+side], s.Stages[1+side : n-side], s.Stages[n-side:]}
}

// sequencesOf returns one sequence for each different list of stages that the sources give.
func sequencesOf(rq *request, node graph.Term) (sequences []sequence) {
	v, bySource := rq.store.Snapshot, map[string][]stage{}
	for row := range slices.Chunk(stored.Tuples(v, vocab.Stage, 0, node), 3) {
		s := stage{node: v.Term(row[2])}
		s.Number, _ = v.Term(row[1]).Int()
		// The node of a stage ends with its first name, as in "water cycle/1 evaporation".
		_, first, _ := strings.Cut(strings.TrimPrefix(s.node.Text, node.Text), " ")
		s.term = rq.processCalled(node, cmp.Or(first, s.node.Text))
		for _, name := range rq.column(vocab.StageName, 0, s.node, 1) {
			if name != first {
				s.Others = append(s.Others, rq.processCalled(node, name))
			}
		}
		for _, origin := range v.Relation(graph.KeyOf(vocab.Stage)).Origins(row) {
			bySource[origin.Source] = append(bySource[origin.Source], s)
		}
	}
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		stages := bySource[source]
		slices.SortFunc(stages, func(a, b stage) int { return cmp.Compare(a.Number, b.Number) })
		if !slices.ContainsFunc(sequences, func(s sequence) bool {
			return slices.EqualFunc(s.Stages, stages, func(a, b stage) bool { return a.node == b.node })
		}) {
			sequences = append(sequences, sequence{stages, slices.Contains(rq.column(vocab.Step, 0, stages[len(stages)-1].node, 1), stages[0].node.Text), source})
		}
	}
	return sequences
}
