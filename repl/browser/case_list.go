package browser

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"procreason/query"
	"procreason/reason/runs"
)

// listParameters choose some cases of a run. The links to those cases keep them, so that "next" stays in the list.
var listParameters = []string{"slice", "cause", "gold", "given", "show"}

// caseList is a choice among the cases of a run.
type caseList struct {
	run        *runs.Run
	parameters url.Values
}

func listOf(here address, run *runs.Run) caseList {
	l := caseList{run, url.Values{}}
	for _, name := range listParameters {
		if value := typed(here.Get(name)); value != "" {
			l.parameters.Set(name, value)
		}
	}
	return l
}

// slice returns the cases that the slice's goal finds for its variable Case, and the engine's warnings. Without a goal it returns all.
func (l caseList) slice(rq *request) (cases []*runs.Case, warnings []string, err error) {
	if !l.parameters.Has("slice") {
		return l.run.Cases, nil, nil
	}
	err = ask(rq, "", l.parameters.Get("slice"), func(r *query.Run, goal *query.Goal) error {
		column := slices.Index(goal.Columns, "Case")
		if column < 0 {
			return errors.New("a slice needs the variable Case, as in: case_text(Case, T), content_word(T, water)")
		}
		rows, err := r.Query(goal)
		for i := 0; err == nil && i < rows.Len(); i++ {
			if c := l.run.CaseOf(rows.Term(i, column)); c != nil {
				cases = append(cases, c)
			}
		}
		warnings = warningsOf(r)
		return err
	})
	slices.SortFunc(cases, func(a, b *runs.Case) int { return a.Number - b.Number })
	return slices.Compact(cases), warnings, err
}

// show returns which of some cases are listed: all, wrong or right. At first it is the wrong ones, if there are any.
func (l caseList) show(cases []*runs.Case) string {
	if slices.ContainsFunc(cases, func(c *runs.Case) bool { return c.Wrong }) {
		return cmp.Or(l.parameters.Get("show"), "wrong")
	}
	return "all"
}

// choose returns the cases of a slice that are listed.
func (l caseList) choose(cases []*runs.Case) []*runs.Case {
	show, cause, gold, given := l.show(cases), l.parameters.Get("cause"), l.parameters.Get("gold"), l.parameters.Get("given")
	return where(cases, func(c *runs.Case) bool {
		return isShown(c, show) && (cause == "" || c.Cause == cause) && (gold == "" || confusionOf(c) == confusion{gold, given})
	})
}

// name says in a few words which cause or cell was chosen, or is "".
func (l caseList) name() string {
	if gold := l.parameters.Get("gold"); gold != "" {
		return gold + ", given " + l.parameters.Get("given")
	}
	return strings.ReplaceAll(l.parameters.Get("cause"), "_", " ")
}

type caseRow struct {
	*runs.Case
	URL string `json:"url"`
}

func (l caseList) rows(cases []*runs.Case) []caseRow {
	rows := make([]caseRow, len(cases))
	for i, c := range cases {
		rows[i] = caseRow{c, l.link(c)}
	}
	return rows
}

func (l caseList) link(c *runs.Case) string {
	number, path := strconv.Itoa(c.Number), "/case"
	switch l.run.Task {
	case runs.Label:
		return link("/document", "run", l.run.Name, "case", number) + "#link-" + number
	case runs.Answer:
		path = "/question"
	}
	return address{path, l.parameters}.With("run", l.run.Name, "case", number)
}

// where returns the cases that pass a test. It filters a copy, because all requests share the run.
func where(cases []*runs.Case, keep func(*runs.Case) bool) []*runs.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c *runs.Case) bool { return !keep(c) })
}

// isShown reports whether a case passes the parameter show: wrong, right, or anything else for all.
func isShown(c *runs.Case, show string) bool {
	return (show != "wrong" || c.Wrong) && (show != "right" || c.Right())
}
