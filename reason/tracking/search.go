package tracking

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query"
)

// labels is one more than the greatest label of likeliest_path. Label 0 stands before the first position and after the last.
const labels = 10

// A list cannot hold terms with variables, so a rule packs three numbers into one: (First * labels + Label) * scoreRange + the score.
// The score is in hundredths, and half of scoreRange is added to it.
const scoreRange = 1_000_000

type entry struct{ first, label, score int }

func unpack(list graph.Term) (entries []entry) {
	for item := range strings.SplitSeq(strings.Trim(list.Text, "[]"), ",") {
		if n, err := strconv.Atoi(strings.TrimSpace(item)); err == nil && n >= 0 {
			entries = append(entries, entry{n / scoreRange / labels, n / scoreRange % labels, n%scoreRange - scoreRange/2})
		}
	}
	return entries
}

// likeliestPath is the Viterbi search as a primitive. The rules give it the scores, and say which label may follow which.
var likeliestPath = query.Primitive{
	Name: "likeliest_path", Args: []string{"+Scores", "+Transitions", "Position", "Label", "Previous"},
	Help: "the label of each position on the path with the greatest sum of scores, and the position before it; both lists hold packed numbers",
	Call: func(in []graph.Term, emit func(...graph.Term)) {
		previous := 0
		for _, e := range viterbi(unpack(in[0]), unpack(in[1])) {
			emit(number(e.first), number(e.label), number(previous))
			previous = e.first
		}
	},
}

// viterbi returns one entry for each position, or none if no path is allowed. Scores must be in order of position.
func viterbi(scores, transitions []entry) (path []entry) {
	const impossible = math.MinInt / 4
	type column struct {
		position    int
		total, from [labels]int
	}
	var none [labels]int
	for i := range none {
		none[i] = impossible
	}
	columns := []column{{total: none}}
	columns[0].total[0] = 0
	scores = append(scores, entry{first: -1})
	for i, e := range scores {
		if i == 0 || e.first != scores[i-1].first {
			columns = append(columns, column{position: e.first, total: none})
		}
		before, c := &columns[len(columns)-2], &columns[len(columns)-1]
		for _, t := range transitions {
			if t.label == e.label && t.first < labels && before.total[t.first] > impossible {
				if total := before.total[t.first] + t.score + e.score; total > c.total[e.label] {
					c.total[e.label], c.from[e.label] = total, t.first
				}
			}
		}
	}
	if columns[len(columns)-1].total[0] == impossible {
		return nil
	}
	for i, label := len(columns)-1, 0; i > 1; i-- {
		label = columns[i].from[label]
		path = append(path, entry{first: columns[i-1].position, label: label})
	}
	slices.Reverse(path)
	return path
}
