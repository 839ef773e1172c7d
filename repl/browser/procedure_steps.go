package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/reason"
	"procreason/reason/steps"
)

// stepRow has the columns of reason steps, but that a step is known by its order.
type stepRow struct {
	Order     int           `json:"order"`
	Task      string        `json:"task"`
	Number    string        `json:"number"`
	Line      int           `json:"line"`
	Text      string        `json:"text"`
	Commands  []command     `json:"commands,omitempty"`
	Goal      string        `json:"goal,omitempty"`
	Condition string        `json:"condition,omitempty"`
	Warnings  []*remark     `json:"warnings,omitempty"`
	Notes     []string      `json:"notes,omitempty"`
	Branches  []string      `json:"branch,omitempty"`
	Needs     []stepRef     `json:"needs,omitempty"`
	Findings  []*findingRow `json:"findings,omitempty"`

	// Heading is the task, on its first step. Restarts says that the numbers start again without one.
	Heading  string `json:"-"`
	Restarts bool   `json:"-"`
	Sub      bool   `json:"-"`
	// Part is chosen, needed, fails or changes: what the step is to the step or the thing that was chosen.
	Part   string    `json:"-"`
	Change *trailRow `json:"-"`
	// shared says that another step has the same number, and list counts the headings and restarts above the step.
	shared bool
	list   int
	unit   string
}

type command struct {
	Text string `json:"text"`
	Tab  string `json:"tab,omitempty"`
}

// stepRef points to a step. Its Label is the number, with whatever else it takes to tell which step that is.
type stepRef struct {
	Order int    `json:"order"`
	Label string `json:"label"`
}

// ref returns the name of a step as it is seen from another, which may be nil.
func (r *stepRow) ref(from *stepRow) stepRef {
	if r.shared && (from == nil || from.list != r.list) {
		return stepRef{r.Order, fmt.Sprintf("%s (%s %d)", r.Number, r.unit, r.Line)}
	}
	return stepRef{r.Order, r.Number}
}

func stepRows(guide *reason.Guide, faults faults) []*stepRow {
	rows, numbered := make([]*stepRow, len(guide.Steps)), map[string]*stepRow{}
	list := 0
	for i, s := range guide.Steps {
		r := &stepRow{
			Order: s.Order, Task: s.Task, Number: s.Number, Line: s.Line, Text: s.Text, Goal: s.Goal, Condition: s.Condition, Notes: s.Notes,
			Findings: faults.take(&s.Passage, s.Order), Sub: s.Parent != nil, unit: guide.Unit,
		}
		for n, text := range s.Commands {
			if r.Commands = append(r.Commands, command{Text: text}); s.Tabs != nil {
				r.Commands[n].Tab = s.Tabs[n]
			}
		}
		for _, w := range s.Warnings {
			r.Warnings = append(r.Warnings, &remark{Text: w.Text, Line: w.Line})
			r.Findings = append(r.Findings, faults.take(w, s.Order)...)
		}
		for _, branch := range s.Branches {
			r.Branches = append(r.Branches, branch.Name)
		}
		same := numbered[s.Number]
		if same != nil {
			same.shared, r.shared = true, true
		}
		if i == 0 || s.Task != rows[i-1].Task {
			r.Heading, r.Restarts = s.Task, i > 0 && s.Task == ""
		} else {
			r.Restarts = same != nil && same.list == list
		}
		if r.Heading != "" || r.Restarts {
			list++
		}
		r.list, rows[i], numbered[s.Number] = list, r, r
	}
	for i, s := range guide.Steps {
		for _, earlier := range s.Needs {
			rows[i].Needs = append(rows[i].Needs, rows[earlier.Order-1].ref(rows[i]))
		}
	}
	return rows
}

// phrase is a piece of a step's text. Its Kind is condition, goal or warning, or empty.
type phrase struct{ Text, Kind string }

// Wording returns the step's text with its condition, goal and warnings marked, and those that do not stand in the text.
func (r *stepRow) Wording() (wording struct{ Text, Apart []phrase }) {
	var marks []phrase
	for _, w := range r.Warnings {
		marks = append(marks, phrase{w.Text, "warning"})
	}
	wording.Text = []phrase{{Text: r.Text}}
	for _, mark := range append(marks, phrase{r.Condition, "condition"}, phrase{r.Goal, "goal"}) {
		if mark.Text == "" || slices.Contains(r.Branches, mark.Text) && !strings.Contains(r.Text, mark.Text) {
			continue
		}
		at := slices.IndexFunc(wording.Text, func(p phrase) bool { return p.Kind == "" && strings.Contains(p.Text, mark.Text) })
		if at < 0 {
			wording.Apart = append(wording.Apart, mark)
			continue
		}
		before, after, _ := strings.Cut(wording.Text[at].Text, mark.Text)
		wording.Text = slices.Replace(wording.Text, at, at+1, phrase{Text: before}, mark, phrase{Text: after})
	}
	return wording
}

// faults hands out the findings of a guide, each to the first passage that has its place.
type faults struct {
	all    []*findingRow
	byNode map[graph.Term][]*findingRow
}

func faultsOf(guide *reason.Guide) faults {
	f := faults{byNode: map[graph.Term][]*findingRow{}}
	for _, found := range guide.Findings {
		row := &findingRow{Line: found.Line, Rule: found.Rule, Message: found.Message}
		f.all, f.byNode[found.Where] = append(f.all, row), append(f.byNode[found.Where], row)
	}
	return f
}

// take returns the findings in a passage and its sentences, which stand beside the step of some order.
func (f faults) take(p *steps.Passage, order int) (found []*findingRow) {
	nodes := []graph.Term{p.Node}
	for _, s := range p.Sentences {
		nodes = append(nodes, s.Node)
	}
	for _, node := range nodes {
		for _, row := range f.byNode[node] {
			row.Step, found = order, append(found, row)
		}
		delete(f.byNode, node)
	}
	slices.SortStableFunc(found, func(a, b *findingRow) int { return cmp.Compare(a.Line, b.Line) })
	return found
}
