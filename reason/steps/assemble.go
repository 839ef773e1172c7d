package steps

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/format/prose"
	"procreason/reason/steps/page"
)

// draft is a step on its page.
type draft struct {
	*Step
	part int
	// task and procedure are sections, and above is the draft of the Parent.
	task, procedure int
	above           *draft
}

// assembly turns the decisions on a page into steps.
type assembly struct {
	*Reader
	*decisions
	parts  []page.Part
	drafts []*draft
	byPart map[int]*draft
}

func (r *Reader) assemble(d *decisions) *Found {
	a := assembly{Reader: r, decisions: d, parts: r.page.Parts, byPart: map[int]*draft{}}
	a.startSteps()
	a.placeSteps()
	a.describeSteps()
	a.number()
	a.link()
	found := &Found{Warnings: a.findWarnings()}
	for _, s := range a.drafts {
		found.Steps = append(found.Steps, s.Step)
	}
	for rows := range groups(d.listed, 1) {
		found.Listed = append(found.Listed, &Item{a.passage("item", rows, 1), rows[0].name})
	}
	return found
}

// groups yields the runs of rows that agree in their first numbers.
func groups(rows []row, numbers int) func(yield func([]row) bool) {
	return func(yield func([]row) bool) {
		for len(rows) > 0 {
			n := 1
			for n < len(rows) && slices.Equal(rows[n].at[:numbers], rows[0].at[:numbers]) {
				n++
			}
			if !yield(rows[:n]) {
				return
			}
			rows = rows[n:]
		}
	}
}

// join returns the passage of the sentences in one column of some rows.
func (a *assembly) join(rows []row, column int) Passage {
	var p Passage
	var text strings.Builder
	var last *page.Part
	for _, r := range rows {
		part := &a.parts[r.at[column]]
		switch {
		case part == last:
			continue
		case last == nil:
			p.Line = part.Sentence.Line
		case part.Block == last.Block && part.Sentence.Start == last.Sentence.Start+len(last.Sentence.Text):
		case part.In != last.In && !strings.ContainsAny(last.Block.Text[len(last.Block.Text)-1:], ".:!?,;"):
			text.WriteString("; ") // items and cells seldom end in a mark of their own
		default:
			text.WriteByte(' ')
		}
		text.WriteString(part.Text())
		p.Sentences, last = append(p.Sentences, part.Sentence), part
	}
	p.Text = text.String()
	return p
}

func (a *assembly) passage(kind string, rows []row, column int) Passage {
	p := a.join(rows, column)
	p.Node = a.name(kind, p.Line)
	return p
}

// startSteps makes a draft for each step that has a sentence or a command.
func (a *assembly) startSteps() {
	for rows := range groups(a.starts, 1) {
		a.byPart[rows[0].at[0]] = &draft{Step: &Step{Reason: rows[0].name}, part: rows[0].at[0]}
	}
	for s, rows := range a.ofSteps(a.texts) {
		s.Passage = a.join(rows, 1)
	}
	for s, rows := range a.ofSteps(a.code) {
		a.addCommands(s, rows)
	}
	for rows := range groups(a.starts, 1) {
		if s := a.byPart[rows[0].at[0]]; s.Text == "" {
			delete(a.byPart, s.part)
		} else {
			a.steps++
			s.Node, s.Order, a.drafts = a.name("step", s.Line), a.steps, append(a.drafts, s)
		}
	}
}

func (a *assembly) addCommands(s *draft, rows []row) {
	for _, r := range rows {
		code, tab := &a.parts[r.at[1]], ""
		if around := &a.parts[code.In]; around.Kind == page.Kind(prose.Tab) && code.In > s.part {
			tab = around.Label
		} else if code.Before > s.part {
			tab = a.caption(code.Before)
		}
		commands := []string{code.Code.Text}
		if r.name != "whole" {
			commands = page.Commands(code.Code)
		}
		s.Commands, s.Tabs = append(s.Commands, commands...), append(s.Tabs, slices.Repeat([]string{tab}, len(commands))...)
		s.codeLines = append(s.codeLines, code.Code.Line)
	}
	if strings.Join(s.Tabs, "") == "" {
		s.Tabs = nil
	}
	if s.Text == "" && len(s.Commands) > 0 {
		s.Text, s.Line = s.Commands[0], a.parts[rows[0].at[1]].Code.Line
	}
}

// caption returns the text of a block that sets the code after it apart as an alternative: a title, or just "or".
func (a *assembly) caption(block int) string {
	if first := &a.parts[block+1]; first.Kind == page.Sentence && first.In == block {
		if text := strings.Trim(first.Block.Text, ": "); a.parts[block].Kind == page.Title || strings.EqualFold(text, "or") {
			return text
		}
	}
	return ""
}

// ofSteps yields each step with the rows that start with it.
func (a *assembly) ofSteps(rows []row) func(yield func(*draft, []row) bool) {
	return func(yield func(*draft, []row) bool) {
		for group := range groups(rows, 1) {
			if s := a.byPart[group[0].at[0]]; s != nil && !yield(s, group) {
				return
			}
		}
	}
}

func (a *assembly) placeSteps() {
	for s, rows := range a.ofSteps(a.tasks) {
		s.task, s.procedure = rows[0].at[1], rows[0].at[2]
		s.Task, s.Procedure = a.parts[s.task].Label, a.parts[s.procedure].Label
	}
	for s, rows := range a.ofSteps(a.parents) {
		if above := a.byPart[rows[len(rows)-1].at[1]]; above != nil && above.Order < s.Order {
			s.above, s.Parent = above, above.Step
		}
	}
	announced := map[*draft]string{}
	for s, rows := range a.ofSteps(a.names) {
		announced[s] = a.parts[rows[0].at[1]].Phrase(rows[0].at[2], rows[0].at[3])
	}
	for _, s := range a.drafts {
		names := []string{announced[s]}
		for at := a.parts[s.part].In; at != page.None; at = a.parts[at].In {
			if a.parts[at].Kind == page.Section && !slices.Contains(names, a.parts[at].Label) {
				names = append(names, a.parts[at].Label)
			}
		}
		for _, name := range names {
			if name != "" {
				a.places[name]++
				s.under = append(s.under, place{name, a.places[name]})
			}
		}
	}
}

// phrase returns the words of a row that ends in a sentence and two places, without the marks around them.
func (a *assembly) phrase(r row) string {
	text := strings.Trim(a.parts[r.at[1]].Phrase(r.at[2], r.at[3]), " ,;:–—")
	if open := strings.LastIndex(text, "("); open > strings.LastIndex(text, ")") {
		return strings.TrimSpace(text[:open]) // the phrase ends within a remark
	}
	return text
}

func (a *assembly) describeSteps() {
	for s, rows := range a.ofSteps(a.phrases) {
		for _, r := range rows {
			if r.name == "goal" {
				s.Goal = cmp.Or(s.Goal, a.phrase(r))
			} else {
				s.Condition = cmp.Or(s.Condition, a.phrase(r))
			}
		}
	}
	for s, rows := range a.ofSteps(a.verbs) {
		sentence := &a.parts[rows[0].at[1]]
		for _, c := range a.clauses[sentence.Sentence.Node] {
			if c.Span.From < sentence.Skipped+rows[0].at[2] {
				s.unit = c.Node
			}
		}
	}
	for s, rows := range a.ofSteps(a.notes) {
		for note := range groups(rows, 2) {
			s.Notes = append(s.Notes, a.join(note, 2).Text)
		}
	}
}

func (a *assembly) findWarnings() []*Passage {
	var warnings []*Passage
	byPart := map[int]*Passage{}
	for rows := range groups(a.warnings, 1) {
		w := a.passage("warning", rows, 1)
		warnings, byPart[rows[0].at[0]] = append(warnings, &w), &w
	}
	for _, r := range a.warned {
		if w, s := byPart[r.at[0]], a.byPart[r.at[1]]; w != nil && s != nil {
			s.Warnings = append(s.Warnings, w)
		}
	}
	return warnings
}
