package browser

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"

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

// unitRow is a unit of text, with the links that attach it to other units.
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
	p.Text, p.Run, p.File = typed(rq.Get("text")), rq.Get("run"), rq.Get("file")
	switch {
	case p.Run != "":
		run, err := findRun(rq, "run")
		if err != nil {
			return err
		}
		p.showPartOf(rq, run)
	case p.File != "":
		document := runs.OfIngested(rq.store.Snapshot, p.File)
		p.Pager = pagerOf(rq.address, document.Len(), unitsPerPage)
		units, links := document.Part(p.Pager.From, p.Pager.To)
		p.lay(units, links, nil)
	case p.Text != "":
		p.File = "pasted text"
		run, err := rq.store.Label(rq.ctx, p.File, p.Text, cmp.Or(rq.Get("rules"), "default"))
		if err == nil {
			p.showPartOf(rq, run)
		}
		return err
	default:
		return nil
	}
	if p.Pager.Total == 0 {
		return missingError(fmt.Sprintf("there are no labelled units of %q here", p.File))
	}
	return nil
}

// showPartOf shows one page of a file's units: the page that the address asks for, or else the one around the chosen
// case.
func (p *documentPage) showPartOf(rq *request, run *runs.Run) {
	chosen, here := run.Case(rq.number("case")), rq.address
	if chosen != nil {
		p.File = chosen.File
	}
	units := run.UnitsOf(p.File)
	if chosen != nil && chosen.Link != nil && len(units) > 0 && !rq.Has("skip") {
		from, _ := chosen.Link.Ends()
		here.Values = maps.Clone(here.Values)
		here.Set("skip", strconv.Itoa(max(0, from-units[0].Number)/unitsPerPage*unitsPerPage))
	}
	links := where(run.Cases, func(c *runs.Case) bool { return c.File == p.File && c.Link != nil })
	p.Accuracy = scoreOf(runs.Accuracy(links))
	units, p.Pager = paginate(here, units, unitsPerPage)
	p.lay(units, links, run.Rules)
}

// lay gives each unit a row, with the links that attach it to others and the text of the rules that labelled them.
func (p *documentPage) lay(units []runs.Unit, links []*runs.Case, rules map[string]string) {
	if len(units) == 0 {
		return
	}
	for _, u := range units {
		p.Units = append(p.Units, unitRow{Unit: u})
	}
	for _, c := range links {
		from, to := c.Link.Ends()
		row := from - units[0].Number
		if row < 0 || row >= len(units) {
			continue
		}
		l := linkRow{Case: c, To: to, RuleText: rules[c.Link.Rule]}
		if p.Run != "" && c.Link.Rule != "" {
			l.RuleURL = link("/rule", "run", p.Run, "name", c.Link.Rule)
		}
		p.Arcs = append(p.Arcs, arc{linkRow: l, from: row, to: to - units[0].Number, nth: len(p.Units[row].Links)})
		p.Units[row].Links = append(p.Units[row].Links, l)
	}
	layArcs(p.Arcs)
}
