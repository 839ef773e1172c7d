package browser

import (
	"cmp"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/runs"
)

const casesPerPage = 40

type runPage struct {
	Run      *runs.Run    `json:"run"`
	Others   []string     `json:"others"`
	Slice    string       `json:"slice,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
	Size     int          `json:"size"`
	Accuracy *score       `json:"accuracy"`
	Causes   []runs.Cause `json:"causes"`
	Matrix   *matrix      `json:"confusion"`
	// Rules holds the rules behind most wrong links, and Files the labelled files.
	Rules []tally `json:"rules,omitempty"`
	Files []term  `json:"files,omitempty"`
	Show  string  `json:"show"`
	// Chosen names the cause or the cell whose cases are listed.
	Chosen string    `json:"chosen,omitempty"`
	Cases  []caseRow `json:"cases"`
	Pager  pager     `json:"pager"`
}

// Unit says what the run's cases are.
func (p *runPage) Unit() string {
	return map[runs.Task]string{
		runs.Answer: "questions", runs.Label: "links between clauses", runs.Manuals: "questions to manuals",
		runs.Steps: "lines, commands and conditions", runs.Tracking: "pairs of a thing and a sentence",
	}[p.Run.Task]
}

// missingRun is the error for a run or a case that is not saved. It has a page of its own, with a way on.
type missingRun struct{ error }

func (e missingRun) Unwrap() error { return e.error }

func findRun(rq *request, parameter string) (*runs.Run, error) {
	name := rq.Get(parameter)
	run, err := rq.store.Run(rq.ctx, name)
	if err != nil && !slices.Contains(runs.Names(rq.store.Snapshot), name) {
		return nil, missingRun{missingError(err.Error())}
	}
	return run, err
}

func showRun(rq *request, p *runPage) (err error) {
	if p.Run, err = findRun(rq, "name"); err != nil {
		return err
	}
	for _, name := range runs.Names(rq.store.Snapshot) {
		if name != p.Run.Name && rq.value(vocab.Run, graph.Atom(name)).Text == string(p.Run.Task) {
			p.Others = append(p.Others, name)
		}
	}
	list := listOf(rq.address, p.Run)
	p.Slice, p.Chosen = list.parameters.Get("slice"), list.name()
	cases, warnings, err := list.slice(rq)
	if err != nil {
		return err
	}
	p.Size, p.Warnings, p.Accuracy, p.Causes = len(cases), warnings, scoreOf(runs.Accuracy(cases)), p.Run.Causes(cases)
	if p.Run.Task != runs.Manuals { // whose answers are sentences, no two alike
		p.Matrix = confuse(rq, cases)
	}
	p.Rules, p.Files, p.Show = worstRules(p.Run, cases), labelledFiles(p.Run), list.show(cases)
	p.Cases, p.Pager = pageOfCases(rq, list, list.choose(cases))
	return nil
}

func pageOfCases(rq *request, list caseList, cases []*runs.Case) ([]caseRow, pager) {
	cases, p := paginate(rq.address, cases, casesPerPage)
	p.at("cases")
	return list.rows(cases), p
}

func worstRules(run *runs.Run, cases []*runs.Case) []tally {
	const shown = 8
	counts := map[string]int{}
	for _, c := range cases {
		if c.Wrong && c.Link != nil && c.Link.Rule != "" {
			counts[c.Link.Rule]++
		}
	}
	return commonest(counts, shown, func(name string) string { return link("/rule", "run", run.Name, "name", name) })
}

func labelledFiles(run *runs.Run) (files []term) {
	for i, u := range run.Units {
		if i == 0 || u.File != run.Units[i-1].File {
			files = append(files, term{u.File, link("/document", "run", run.Name, "file", u.File)})
		}
	}
	return files
}

type rulePage struct {
	Run      string    `json:"run"`
	Name     string    `json:"name"`
	Text     string    `json:"text"`
	Show     string    `json:"show"`
	Uses     int       `json:"uses"`
	Accuracy *score    `json:"accuracy"`
	Cases    []caseRow `json:"cases"`
	Pager    pager     `json:"pager"`
}

// showRule lists the links of a run that one rule labelled.
func showRule(rq *request, p *rulePage) error {
	p.Run, p.Name = rq.Get("run"), rq.Get("name")
	run, err := findRun(rq, "run")
	if err != nil {
		return err
	}
	cases := where(run.Cases, func(c *runs.Case) bool { return c.Link != nil && c.Link.Rule == p.Name })
	if len(cases) == 0 {
		return missingError("no rule of that name labelled a link of this run")
	}
	p.Text, p.Uses, p.Accuracy = run.Rules[p.Name], len(cases), scoreOf(runs.Accuracy(cases))
	p.Show = cmp.Or(rq.Get("show"), "all")
	cases = where(cases, func(c *runs.Case) bool { return isShown(c, p.Show) })
	p.Cases, p.Pager = pageOfCases(rq, caseList{run: run}, cases)
	return nil
}
