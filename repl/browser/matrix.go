package browser

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"procreason/reason/runs"
	"procreason/repl/output"
)

// matrix counts cases by gold label (rows) and given label (columns), in words. The most confused labels come first.
type matrix struct {
	Names []string `json:"names"`
	Cells [][]cell `json:"cells"`
	// Worst lists the commonest mistakes.
	Worst []tally `json:"worst"`
	// Omitted counts the labels that did not fit: those least confused.
	Omitted int `json:"omitted"`
}

type cell struct {
	Count int    `json:"count"`
	URL   string `json:"url,omitempty"`
	// Shade is from 1 to 4, by the count.
	Shade int `json:"-"`
}

// confusion is a gold label and the label that was given for it.
type confusion struct{ gold, given string }

func confusionOf(c *runs.Case) confusion {
	if c.Right() { // a relation may be right under another name
		return confusion{plainLabel(c.Wanted()), plainLabel(c.Wanted())}
	}
	return confusion{plainLabel(c.Wanted()), cmp.Or(plainLabel(c.Given()), "(none)")}
}

// plainLabel makes one label of "Decrease" and "decrease.".
func plainLabel(label string) string {
	return cmp.Or(strings.TrimRight(strings.ToLower(label), ".,;:!? "), label)
}

// confuse returns nil if no case has a gold label.
func confuse(rq *request, cases []*runs.Case) *matrix {
	const room, listed = 18, 7
	counts, mistakes := map[confusion]int{}, map[string]int{}
	for _, c := range cases {
		if c.Gold != "" {
			counts[confusionOf(c)]++
		}
	}
	if len(counts) == 0 {
		return nil
	}
	wrong := func(p confusion) int {
		if p.gold == p.given {
			return 0
		}
		return counts[p]
	}
	for p := range counts {
		mistakes[p.gold] += wrong(p)
		mistakes[p.given] += wrong(p)
	}
	// Among mistakes that are as common, those go first whose labels are both often mistaken.
	rank := func(p confusion) [3]int { return [3]int{wrong(p), mistakes[p.gold] * mistakes[p.given], counts[p]} }
	pairs := slices.SortedFunc(maps.Keys(counts), func(a, b confusion) int {
		x, y := rank(a), rank(b)
		return cmp.Or(slices.Compare(y[:], x[:]), strings.Compare(a.gold, b.gold), strings.Compare(a.given, b.given))
	})
	casesOf := func(p confusion) string {
		return rq.With("gold", p.gold, "given", p.given, "show", "all", "cause", "", "skip", "") + "#cases"
	}
	m := &matrix{}
	for _, p := range pairs {
		if wrong(p) > 0 && len(m.Worst) < listed {
			m.Worst = append(m.Worst, tally{term{output.Clip(50, p.gold) + ", given " + output.Clip(50, p.given), casesOf(p)}, counts[p]})
		}
		if names := slices.Compact(slices.Sorted(slices.Values(append([]string{p.gold, p.given}, m.Names...)))); len(names) <= room {
			m.Names = names
		}
		if len(m.Names) == room && len(m.Worst) == listed {
			break
		}
	}
	slices.SortStableFunc(m.Names, func(a, b string) int { return mistakes[b] - mistakes[a] })
	m.Omitted = len(mistakes) - len(m.Names)
	most := float64(slices.Max(slices.Collect(maps.Values(counts))))
	for _, gold := range m.Names {
		row := make([]cell, len(m.Names))
		for i, given := range m.Names {
			if p := (confusion{gold, given}); counts[p] > 0 {
				row[i] = cell{counts[p], casesOf(p), int(math.Ceil(4 * math.Log1p(float64(counts[p])) / math.Log1p(most)))}
			}
		}
		m.Cells = append(m.Cells, row)
	}
	return m
}
