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

// matrix counts cases by gold label (rows) and given label (columns), in words.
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

func givenName(c *runs.Case) string {
	if c.Right() { // a relation may be right under another name
		return c.Wanted()
	}
	return cmp.Or(c.Given(), "(none)")
}

// confuse returns nil if no case has a gold label.
func confuse(rq *request, cases []*runs.Case) *matrix {
	const room, listed = 18, 7
	type pair struct{ gold, given string }
	counts := map[pair]int{}
	for _, c := range cases {
		if c.Gold != "" {
			counts[pair{c.Wanted(), givenName(c)}]++
		}
	}
	if len(counts) == 0 {
		return nil
	}
	type counted struct {
		pair
		errors, cases int
	}
	pairs, all := make([]counted, 0, len(counts)), map[string]bool{}
	for p, n := range counts {
		if all[p.gold], all[p.given] = true, true; p.gold == p.given {
			pairs = append(pairs, counted{p, 0, n})
		} else {
			pairs = append(pairs, counted{p, n, n})
		}
	}
	slices.SortFunc(pairs, func(a, b counted) int {
		if order := cmp.Or(b.errors-a.errors, b.cases-a.cases); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.gold, b.gold), strings.Compare(a.given, b.given))
	})
	casesOf := func(p pair) string {
		return rq.With("gold", p.gold, "given", p.given, "show", "all", "cause", "", "skip", "") + "#cases"
	}
	m := &matrix{}
	for _, p := range pairs {
		if p.errors > 0 && len(m.Worst) < listed {
			m.Worst = append(m.Worst, tally{term{output.Clip(50, p.gold) + ", given " + output.Clip(50, p.given), casesOf(p.pair)}, p.cases})
		}
		names := slices.Compact(slices.Sorted(slices.Values(append([]string{p.gold, p.given}, m.Names...))))
		if len(names) <= room {
			m.Names = names
		}
		if len(m.Names) == room && len(m.Worst) == listed {
			break
		}
	}
	m.Omitted = len(all) - len(m.Names)
	most := float64(slices.Max(slices.Collect(maps.Values(counts))))
	for _, gold := range m.Names {
		row := make([]cell, len(m.Names))
		for i, given := range m.Names {
			if n := counts[pair{gold, given}]; n > 0 {
				row[i] = cell{n, casesOf(pair{gold, given}), int(math.Ceil(4 * math.Log1p(float64(n)) / math.Log1p(most)))}
			}
		}
		m.Cells = append(m.Cells, row)
	}
	return m
}
