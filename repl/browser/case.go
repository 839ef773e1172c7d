package browser

import (
	"fmt"
	"slices"
	"strconv"

	"procreason/reason/runs"
)

// savedCase is a case of a run, with its place in the list from which it was opened.
type savedCase struct {
	Run  *runs.Run  `json:"run,omitempty"`
	Case *runs.Case `json:"case,omitempty"`
	// List is the URL of that list, at this case. NextWrong is that of its next wrong case.
	List      string `json:"list,omitempty"`
	ListName  string `json:"-"`
	NextWrong string `json:"next_wrong,omitempty"`
	// Edited says that a question is now asked in other words.
	Edited bool `json:"edited,omitempty"`
	// Choice holds the parameters that choose the list, for a form to keep.
	Choice []runs.Trait `json:"-"`
}

// findCase returns the case that the address names, if its run is of one of these tasks.
func findCase(rq *request, tasks ...runs.Task) (s savedCase, err error) {
	run, err := findRun(rq, "run")
	if err != nil {
		return s, err
	}
	c := run.Case(rq.number("case"))
	if c == nil || !slices.Contains(tasks, run.Task) {
		return s, missingRun{missingError(fmt.Sprintf("the run %s has no such case as %q", run.Name, rq.Get("case")))}
	}
	list := listOf(rq.address, run)
	cases, _, err := list.slice(rq)
	cases = list.choose(cases)
	s = savedCase{Run: run, Case: c, ListName: list.name()}
	place, _ := slices.BinarySearchFunc(cases, c.Number, func(c *runs.Case, number int) int { return c.Number - number })
	back := address{"/run", list.parameters}
	if s.List = back.With("name", run.Name) + "#cases"; place < len(cases) && cases[place] == c {
		s.List = back.With("name", run.Name, "skip", strconv.Itoa(place/casesPerPage*casesPerPage)) + "#case-" + strconv.Itoa(c.Number)
	}
	if i := slices.IndexFunc(cases, func(next *runs.Case) bool { return next.Wrong && next.Number > c.Number }); i >= 0 {
		s.NextWrong = list.link(cases[i])
	}
	for _, name := range listParameters {
		if value := list.parameters.Get(name); value != "" {
			s.Choice = append(s.Choice, runs.Trait{Name: name, Value: value})
		}
	}
	return s, err
}

// casePage shows a case that has no page of its own kind: a line of a guide, a change to a thing, or a question to a manual.
type casePage struct {
	savedCase
	// Around holds the case with its neighbours in the same text.
	Around []caseRow `json:"around,omitempty"`
}

func showCase(rq *request, p *casePage) (err error) {
	const beside = 5
	if p.savedCase, err = findCase(rq, runs.Steps, runs.Tracking, runs.Manuals); err != nil {
		return err
	}
	series := p.Case.Trait(runs.Series)
	if series == "" {
		return nil
	}
	cases := where(p.Run.Cases, func(c *runs.Case) bool { return c.Trait(runs.Series) == series })
	place := slices.Index(cases, p.Case)
	p.Around = listOf(rq.address, p.Run).rows(cases[max(0, place-beside):min(len(cases), place+beside+1)])
	return nil
}
