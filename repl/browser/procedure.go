package browser

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason"
	"procreason/reason/steps"
)

const stepsPerPage, guidesPerPage = 500, 50

// pastedName stands for the file of a text that was pasted.
const pastedName = "pasted text"

type procedurePage struct {
	Text  string `json:"text,omitempty"`
	File  string `json:"file,omitempty"`
	Title string `json:"title,omitempty"`
	// Unit is what each line counts: line, page, slide or paragraph.
	Unit   string       `json:"unit,omitempty"`
	Listed []supplyList `json:"listed,omitempty"`
	// Warnings holds those that stand near no step.
	Warnings  []*remark     `json:"warnings,omitempty"`
	Steps     []*stepRow    `json:"steps"`
	Pager     pager         `json:"pager"`
	Findings  []*findingRow `json:"findings"`
	Unchecked bool          `json:"unchecked,omitempty"`
	// Unread says that the file was stored by a version that did not look for steps, or is no text.
	Unread bool        `json:"unread,omitempty"`
	Things []string    `json:"things"`
	Chosen *chosenStep `json:"chosen,omitempty"`
	Trail  *trail      `json:"trail,omitempty"`
	Flow   *flow       `json:"-"`
	// Guides lists the ingested ones, if the address names none.
	Guides []guideRow `json:"guides,omitempty"`
}

// Example is a text to try.
func (*procedurePage) Example() string { return sampleGuide }

// Skip is the value of the parameter that leads to this part of the steps.
func (p *procedurePage) Skip() int { return p.Pager.From - 1 }

// Hidden counts the findings that the summary has no room for.
func (p *procedurePage) Hidden() int { return max(0, len(p.Findings)-findingsShown) }

// Summary returns the first findings.
func (p *procedurePage) Summary() []*findingRow { return p.Findings[:len(p.Findings)-p.Hidden()] }

const findingsShown = 50

// supplyList is the listed items of one kind: tool, ingredient, part or prerequisite.
type supplyList struct {
	Kind  string    `json:"kind"`
	Items []*remark `json:"items"`
}

// remark is a listed item or a warning, with what lint finds in it.
type remark struct {
	Text     string        `json:"text"`
	Line     int           `json:"line"`
	Findings []*findingRow `json:"findings,omitempty"`
}

type findingRow struct {
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
	// Step is the order of the step that it stands beside, or 0.
	Step int `json:"step,omitempty"`
}

func showProcedure(rq *request, p *procedurePage) (err error) {
	var guide *reason.Guide
	switch p.Text, p.File = pasted(rq.Get("text")), rq.Get("file"); {
	case p.File != "":
		if p.File, err = rq.sourceNamed(p.File); err == nil {
			guide, err = rq.store.StoredGuide(rq.ctx, p.File)
		}
		p.Text, p.Title, p.Unread = "", filepath.Base(p.File), !rq.has(vocab.StepsRead, graph.String(p.File))
	case p.Text != "":
		guide, err = rq.store.PastedGuide(rq.ctx, p.Text)
		p.Title = "Your text"
	default:
		p.Guides, p.Pager = listGuides(rq, guidesPerPage)
		return nil
	}
	if err != nil || len(guide.Steps) == 0 {
		return err
	}
	rows := p.describe(guide)
	chosen, here := rq.number("step"), rq.without("step")
	if chosen > len(rows) {
		return missingError(fmt.Sprintf("this text has %d steps, so there is no step %d to choose", len(rows), chosen))
	}
	if chosen > 0 {
		here.Set("skip", strconv.Itoa((chosen-1)/stepsPerPage*stepsPerPage))
		p.Chosen, err = choose(rq, guide, rows, chosen)
	}
	if thing := rq.Get("thing"); thing != "" {
		if p.Trail = follow(guide, rows, thing); p.Trail == nil {
			return missingError(fmt.Sprintf("no step makes, moves or changes %q", thing))
		}
	}
	p.Steps, p.Pager = paginate(here, rows, stepsPerPage)
	p.Flow = layFlow(p.Steps)
	return err
}

// pasted keeps the blank lines at the start of a text, so that lines are counted as in the box.
func pasted(text string) string {
	if typed(text) == "" {
		return ""
	}
	return withPlainLineEnds(text)
}

// describe fills in what does not depend on a choice, and returns the rows of all steps.
func (p *procedurePage) describe(guide *reason.Guide) []*stepRow {
	p.Unit, p.Unchecked = guide.Unit, guide.Unchecked
	if first := guide.Steps[0].Task; first != "" && !slices.ContainsFunc(guide.Steps, func(s *steps.Step) bool { return s.Task != first }) {
		p.Title = first
	}
	faults := faultsOf(guide)
	p.Findings = faults.all
	rows := stepRows(guide, faults)
	if rows[0].Heading == p.Title {
		rows[0].Heading = ""
	}
	for _, item := range guide.Listed {
		at := slices.IndexFunc(p.Listed, func(l supplyList) bool { return l.Kind == item.Kind })
		if at < 0 {
			at, p.Listed = len(p.Listed), append(p.Listed, supplyList{Kind: item.Kind})
		}
		p.Listed[at].Items = append(p.Listed[at].Items, &remark{item.Text, item.Line, faults.take(&item.Passage, 0)})
	}
	placed := map[*steps.Passage]bool{}
	for _, s := range guide.Steps {
		for _, w := range s.Warnings {
			placed[w] = true
		}
	}
	for _, w := range guide.Warnings {
		if !placed[w] {
			p.Warnings = append(p.Warnings, &remark{w.Text, w.Line, faults.take(w, 0)})
		}
	}
	for _, change := range guide.Changes {
		p.Things = append(p.Things, change.Thing)
	}
	slices.SortFunc(p.Things, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
	})
	p.Things = slices.Compact(p.Things)
	return rows
}
