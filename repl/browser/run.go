package browser

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/reason/runs"
)

const casesPerPage = 40

type runPage struct {
	Run      *runs.Run    `json:"run"`
	Others   []string     `json:"others"`
	Slice    string       `json:"slice,omitempty"`
	Size     int          `json:"size"`
	Accuracy *score       `json:"accuracy"`
	Causes   []runs.Cause `json:"causes"`
	Matrix   *matrix      `json:"confusion"`
	// Rules holds the rules behind most wrong links, and Files the labelled files.
	Rules []tally   `json:"rules,omitempty"`
	Files []term    `json:"files,omitempty"`
	Show  string    `json:"show"`
	Cases []caseRow `json:"cases"`
	Pager pager     `json:"pager"`
}

type caseRow struct {
	*runs.Case
	URL string `json:"url"`
}

func findRun(rq *request, parameter string) (*runs.Run, error) {
	name := rq.Get(parameter)
	run, err := rq.store.Run(rq.ctx, name)
	if err != nil && !slices.Contains(runs.Names(rq.store.Snapshot), name) {
		return nil, missingError(err.Error())
	}
	return run, err
}

func caseLink(run *runs.Run, c *runs.Case) string {
	number := strconv.Itoa(c.Number)
	if run.Task == runs.Label {
		return link("/document", "run", run.Name, "case", number) + "#link-" + number
	}
	return link("/question", "run", run.Name, "case", number)
}

func caseRows(run *runs.Run, cases []*runs.Case) []caseRow {
	rows := make([]caseRow, len(cases))
	for i, c := range cases {
		rows[i] = caseRow{c, caseLink(run, c)}
	}
	return rows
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
	cases := p.Run.Cases
	if p.Slice = typed(rq.Get("slice")); p.Slice != "" {
		if cases, err = slice(rq, p.Run, p.Slice); err != nil {
			return err
		}
	}
	p.Size, p.Accuracy, p.Causes, p.Matrix = len(cases), scoreOf(runs.Accuracy(cases)), p.Run.Causes(cases), confuse(rq, cases)
	p.Rules, p.Files = worstRules(p.Run, cases), labelledFiles(p.Run)
	if p.Show = "all"; len(p.Causes) > 0 {
		p.Show = cmp.Or(rq.Get("show"), "wrong")
	}
	cause, gold, given := rq.Get("cause"), rq.Get("gold"), rq.Get("given")
	cases = where(cases, func(c *runs.Case) bool {
		return isShown(c, p.Show) && (cause == "" || c.Cause == cause) && (gold == "" || c.Wanted() == gold && givenName(c) == given)
	})
	cases, p.Pager = paginate(rq.address, cases, casesPerPage)
	p.Cases = caseRows(p.Run, cases)
	return nil
}

// slice returns the cases that a goal finds for its variable Case.
func slice(rq *request, run *runs.Run, text string) (cases []*runs.Case, err error) {
	err = ask(rq, "", text, func(r *query.Run, goal *query.Goal) error {
		column := slices.Index(goal.Columns, "Case")
		if column < 0 {
			return errors.New("a slice needs the variable Case, as in: case_text(Case, T), content_word(T, water)")
		}
		rows, err := r.Query(goal)
		for i := 0; err == nil && i < rows.Len(); i++ {
			if c := run.CaseOf(rows.Term(i, column)); c != nil {
				cases = append(cases, c)
			}
		}
		return err
	})
	slices.SortFunc(cases, func(a, b *runs.Case) int { return a.Number - b.Number })
	return slices.Compact(cases), err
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
	cases, p.Pager = paginate(rq.address, cases, casesPerPage)
	p.Cases = caseRows(run, cases)
	return nil
}

// where returns the cases that pass a test. It filters a copy, because all requests share the run.
func where(cases []*runs.Case, keep func(*runs.Case) bool) []*runs.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c *runs.Case) bool { return !keep(c) })
}

// isShown reports whether a case passes the parameter show: wrong, right, or anything else for all.
func isShown(c *runs.Case, show string) bool {
	return (show != "wrong" || c.Wrong) && (show != "right" || c.Right())
}
