package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/discourse"
	"procreason/reason/runs"
	"procreason/reason/stored"
)

const unitsPerPage = 100

type documentPage struct {
	Text     string    `json:"text,omitempty"`
	Run      string    `json:"run,omitempty"`
	File     string    `json:"file,omitempty"`
	Accuracy *score    `json:"accuracy,omitempty"`
	Units    []unitRow `json:"units"`
	Pager    pager     `json:"pager"`
	// Chosen holds the two units of the case that the address names.
	Chosen []int `json:"chosen,omitempty"`
}

// unitRow is a unit of text, with the links that attach it to other units.
type unitRow struct {
	runs.Unit
	Links []linkRow `json:"links"`
	// Step is the author's number for the step that starts here.
	Step string `json:"step,omitempty"`
	// Classes holds the page of each event's VerbNet class, if the store has VerbNet.
	Classes map[string]string `json:"-"`
	Arcs    []arcPiece        `json:"-"`
	// Open says that the chosen case hangs here, and Marked that it has an end here.
	Open, Marked bool `json:"-"`
}

type linkRow struct {
	*runs.Case
	// To is the number of the unit at the other end.
	To int `json:"to"`
	// Says reads from this unit to that one, as in "is the goal of".
	Says  string `json:"says"`
	Class string `json:"-"`
	// Other is the text of that unit.
	Other    string `json:"-"`
	RuleText string `json:"rule_text,omitempty"`
	RuleURL  string `json:"rule_url,omitempty"`
}

func showDocument(rq *request, p *documentPage) error {
	p.Text, p.Run, p.File = pasted(rq.Get("text")), rq.Get("run"), rq.Get("file")
	switch {
	case p.Run != "":
		run, err := findRun(rq, "run")
		if err != nil {
			return err
		}
		if p.File != "" {
			if p.File, err = fileNamed(p.File, filesOf(run)); err != nil {
				return err
			}
		}
		p.showPartOf(rq, run)
	case p.File != "":
		var err error
		if p.File, err = rq.sourceNamed(p.File); err != nil {
			return err
		}
		document := runs.OfIngested(rq.store.Snapshot, p.File)
		p.Pager = pagerOf(rq.address, document.Len(), unitsPerPage)
		units, links := document.Part(p.Pager.From, p.Pager.To)
		p.lay(rq, units, links, nil)
		p.Text = ""
		p.numberStoredSteps(rq)
	case p.Text != "":
		p.File = pastedName
		run, err := rq.store.Label(rq.ctx, p.File, p.Text, cmp.Or(rq.Get("rules"), "default"))
		if err != nil {
			return err
		}
		p.showPartOf(rq, run)
		return p.numberPastedSteps(rq)
	default:
		return nil
	}
	if p.Pager.Total == 0 {
		return missingError(fmt.Sprintf("%q has no running text that was cut into units", p.File))
	}
	return nil
}

func filesOf(run *runs.Run) (files []string) {
	for _, u := range run.Units {
		files = append(files, u.File)
	}
	return slices.Compact(files)
}

// numberStoredSteps marks the unit that holds the first instruction of each step.
func (p *documentPage) numberStoredSteps(rq *request) {
	v := rq.store.Only(func(source string) bool { return source == p.File })
	for i, u := range p.Units {
		for unit := range stored.Match(v, vocab.Unit, 1, graph.Int(int64(u.Number))) {
			for step := range stored.Match(v, vocab.StepUnit, 1, unit[0]) {
				p.Units[i].Step = rq.value(vocab.StepNumber, step[0]).Text
			}
		}
	}
}

func (p *documentPage) numberPastedSteps(rq *request) error {
	guide, err := rq.store.PastedGuide(rq.ctx, p.Text)
	if err != nil {
		return err
	}
	unitOf, numberOf := stored.ValuesIn(guide.Facts, vocab.StepUnit), stored.ValuesIn(guide.Facts, vocab.Unit)
	for _, s := range guide.Steps {
		number, _ := numberOf[unitOf[s.Node]].Int()
		if row := int(number) - p.Pager.From; row >= 0 && row < len(p.Units) {
			p.Units[row].Step = s.Number
		}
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
		here = here.without("skip")
		here.Set("skip", strconv.Itoa(max(0, from-units[0].Number)/unitsPerPage*unitsPerPage))
	}
	links := where(run.Cases, func(c *runs.Case) bool { return c.File == p.File && c.Link != nil })
	p.Accuracy = scoreOf(runs.Accuracy(links))
	units, p.Pager = paginate(here, units, unitsPerPage)
	if chosen != nil && chosen.Link != nil {
		hanging, holding := chosen.Link.Ends()
		p.Chosen = []int{hanging, holding}
	}
	p.lay(rq, units, links, run.Rules)
}

// lay gives each unit a row, with the links that attach it to others and the text of the rules that labelled them.
func (p *documentPage) lay(rq *request, units []runs.Unit, links []*runs.Case, rules map[string]string) {
	if len(units) == 0 {
		return
	}
	for _, u := range units {
		row := unitRow{Unit: u, Classes: map[string]string{}, Open: slices.Index(p.Chosen, u.Number) == 0, Marked: slices.Contains(p.Chosen, u.Number)}
		for _, e := range u.Events {
			if rq.has(vocab.ClassRole, graph.Atom(e.Class)) {
				row.Classes[e.Class] = atomOf(e.Class).URL
			}
		}
		p.Units = append(p.Units, row)
	}
	var arcs []arc
	for _, c := range links {
		from, to := c.Link.Ends()
		row := from - units[0].Number
		if row < 0 || row >= len(units) {
			continue
		}
		wording := wordingOf(c.Predicted)
		l := linkRow{Case: c, To: to, Says: wording.asTail, Class: wording.class, RuleText: rules[c.Link.Rule]}
		if (c.Link.Head == string(discourse.Second)) == (from == c.Link.Second) {
			l.Says = wording.asHead
		}
		if c.Wrong {
			l.Class = "wrong"
		}
		if other := to - units[0].Number; other >= 0 && other < len(units) {
			l.Other = units[other].Text
		}
		if p.Run != "" && c.Link.Rule != "" {
			l.RuleURL = link("/rule", "run", p.Run, "name", c.Link.Rule)
		}
		arcs = append(arcs, arc{from: row, to: to - units[0].Number, class: l.Class})
		p.Units[row].Links = append(p.Units[row].Links, l)
	}
	layArcs(arcs, p.Units)
}
