package browser

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"procreason/reason/discourse"
	"procreason/reason/runs"
)

const unitsPerPage = 100

type documentPage struct {
	Text     string    `json:"text,omitempty"`
	Run      string    `json:"run,omitempty"`
	File     string    `json:"file,omitempty"`
	Accuracy *score    `json:"accuracy,omitempty"`
	Units    []unitRow `json:"units"`
	Pager    pager     `json:"pager"`
	Arcs     []arc     `json:"-"`
}

// Height is that of the drawing of the arcs.
func (p *documentPage) Height() int { return len(p.Units) * unitHeight }

// unitRow is a unit with the links that it hangs by.
type unitRow struct {
	runs.Unit
	Links []linkRow `json:"links"`
}

type linkRow struct {
	*runs.Case
	// To is the number of the unit at the other end.
	To       int    `json:"to"`
	RuleText string `json:"rule_text,omitempty"`
	RuleURL  string `json:"rule_url,omitempty"`
}

func showDocument(rq *request, p *documentPage) error {
	run, err := p.read(rq)
	if run == nil || err != nil {
		return err
	}
	units := slices.DeleteFunc(slices.Clone(run.Units), func(u runs.Unit) bool { return u.File != p.File })
	if len(units) == 0 && p.Text == "" {
		return missingError(fmt.Sprintf("there are no labelled units of %q here", p.File))
	}
	cases := slices.DeleteFunc(slices.Clone(run.Cases), func(c *runs.Case) bool { return c.File != p.File || c.Link == nil })
	p.Accuracy = scoreOf(runs.Accuracy(cases))
	here := rq.address
	if c := run.Case(rq.number("case")); c != nil && c.Link != nil && !rq.Has("skip") {
		from, _ := ends(c.Link)
		here.Values = maps.Clone(here.Values)
		here.Set("skip", strconv.Itoa(max(0, from-units[0].Number)/unitsPerPage*unitsPerPage))
	}
	if units, p.Pager = paginate(here, units, unitsPerPage); len(units) == 0 {
		return nil
	}
	for _, u := range units {
		p.Units = append(p.Units, unitRow{Unit: u})
	}
	for _, c := range cases {
		from, to := ends(c.Link)
		row := from - units[0].Number
		if row < 0 || row >= len(units) {
			continue
		}
		l := linkRow{Case: c, To: to, RuleText: run.Rules[c.Link.Rule]}
		if p.Run != "" && c.Link.Rule != "" {
			l.RuleURL = link("/rule", "run", p.Run, "name", c.Link.Rule)
		}
		p.Arcs = append(p.Arcs, arc{linkRow: l, from: row, to: to - units[0].Number, nth: len(p.Units[row].Links)})
		p.Units[row].Links = append(p.Units[row].Links, l)
	}
	layArcs(p.Arcs)
	return nil
}

// read finds the document: in a saved run, in the store, or pasted. It returns no run if there is none to show.
func (p *documentPage) read(rq *request) (run *runs.Run, err error) {
	p.Text, p.Run, p.File = typed(rq.Get("text")), rq.Get("run"), rq.Get("file")
	switch {
	case p.Run != "":
		if run, err = findRun(rq, "run"); err != nil {
			return nil, err
		}
		if c := run.Case(rq.number("case")); c != nil {
			p.File = c.File
		}
	case p.File != "":
		run = runs.OfIngested(rq.store.Snapshot, p.File)
	case p.Text != "":
		p.File = "pasted text"
		run, err = rq.store.Label(rq.ctx, p.File, p.Text, cmp.Or(rq.Get("rules"), "default"))
	}
	return run, err
}

// ends returns a link's satellite and its nucleus. Of two nuclei, the later hangs from the earlier.
func ends(l *runs.Link) (from, to int) {
	if l.Nucleus == string(discourse.Second) {
		return l.First, l.Second
	}
	return l.Second, l.First
}
