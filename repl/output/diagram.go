package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/reason"
	"procreason/reason/steps"
)

// diagram is a flow chart, before it is spelled for Mermaid or Graphviz.
type diagram struct {
	groups []*group
	edges  []edge
	nodes  int
}

// group is a box around the nodes of one procedure.
type group struct {
	title string
	nodes []node
}

type shape uint8

const (
	stepShape shape = iota
	decisionShape
	warningShape
	endShape
)

type node struct {
	id    string
	shape shape
	lines []string
}

type edgeStyle uint8

const (
	flowEdge edgeStyle = iota
	needsEdge
	warningEdge
)

type edge struct {
	from, to, label string
	style           edgeStyle
}

// exit is where an arrow starts, with what it says there.
type exit struct{ from, label string }

func (d *diagram) add(g *group, s shape, lines []string, from ...exit) string {
	d.nodes++
	id := fmt.Sprint("n", d.nodes)
	g.nodes = append(g.nodes, node{id, s, lines})
	for _, e := range from {
		d.edges = append(d.edges, edge{e.from, id, e.label, flowEdge})
	}
	return id
}

// drawing is the state of a diagram within one file.
type drawing struct {
	*diagram
	// ids holds the node of each step, and tests that of its condition.
	ids, tests map[*steps.Step]string
	choices    map[graph.Term]string
	entered    map[steps.Branch]bool
	groupOf    map[*steps.Step]*group
}

func newDiagram(procedures []*reason.Procedure) *diagram {
	d := &diagram{}
	for _, p := range procedures {
		w := drawing{d, map[*steps.Step]string{}, map[*steps.Step]string{}, map[graph.Term]string{}, map[steps.Branch]bool{}, map[*steps.Step]*group{}}
		for _, s := range p.Steps {
			w.addStep(s, w.groupFor(s, p.File, len(procedures) > 1))
		}
		w.addEnds(p.Steps)
		for _, s := range p.Steps {
			for _, earlier := range s.Needs {
				d.edges = append(d.edges, edge{w.ids[earlier], w.ids[s], "", needsEdge})
			}
		}
	}
	return d
}

// groupFor returns the group of the step before, or of another branch of the same choice, or else a new one.
func (w drawing) groupFor(s *steps.Step, file string, namesFile bool) *group {
	switch {
	case len(s.After) > 0:
		w.groupOf[s] = w.groupOf[s.After[0]]
	case len(s.Branches) > 0 && w.choices[s.Branches[0].Choice] != "":
		w.groupOf[s] = w.groups[len(w.groups)-1]
	default:
		title := cmp.Or(s.Procedure, file)
		if namesFile && s.Procedure != "" {
			title = file + ": " + title
		}
		w.groupOf[s] = &group{title: title}
		w.groups = append(w.groups, w.groupOf[s])
	}
	return w.groupOf[s]
}

func (w drawing) addStep(s *steps.Step, g *group) {
	from := w.exits(s.After, s)
	for _, b := range s.Branches {
		if w.choices[b.Choice] == "" {
			w.choices[b.Choice] = w.add(g, decisionShape, []string{"one of"}, from...)
		}
		if !w.entered[b] {
			w.entered[b], from = true, []exit{{w.choices[b.Choice], Clip(lineLength, b.Name)}}
		}
	}
	// A condition that names a branch stands on that branch's arrow already.
	if s.Condition != "" && !slices.Contains(branchesOf(s), s.Condition) {
		w.tests[s] = w.add(g, decisionShape, wrap(s.Condition, lineLength/2), from...)
		from = []exit{{w.tests[s], "yes"}}
	}
	lines := wrap(s.Number+" · "+s.Text, lineLength)
	for _, command := range promptedCommands(s) {
		lines = append(lines, Clip(lineLength, strings.Join(strings.Fields(command), " ")))
	}
	w.ids[s] = w.add(g, stepShape, lines, from...)
	for _, warning := range s.Warnings {
		if !strings.Contains(s.Text, warning.Text) {
			w.edges = append(w.edges, edge{w.add(g, warningShape, wrap(warning.Text, lineLength)), w.ids[s], "", warningEdge})
		}
	}
}

// exits returns the arrows that leave some steps for the next, which may be nil. A condition that fails skips its step with all its sub-steps.
func (w drawing) exits(done []*steps.Step, next *steps.Step) []exit {
	var exits []exit
	for _, s := range done {
		exits = append(exits, exit{from: w.ids[s]})
		for ; s != nil && !isWithin(next, s); s = s.Parent {
			if no := (exit{w.tests[s], "no"}); no.from != "" && !slices.Contains(exits, no) {
				exits = append(exits, no)
			}
		}
	}
	return exits
}

func isWithin(s, above *steps.Step) bool {
	for s != nil && s != above {
		s = s.Parent
	}
	return s != nil
}

// addEnds joins the arrows that leave a procedure, where there are several.
func (w drawing) addEnds(all []*steps.Step) {
	followed, last := map[*steps.Step]bool{}, map[*group][]*steps.Step{}
	for _, s := range slices.Backward(all) {
		for _, earlier := range s.After {
			followed[earlier] = true
		}
		if !followed[s] {
			last[w.groupOf[s]] = append(last[w.groupOf[s]], s)
		}
	}
	for _, g := range w.groups {
		slices.Reverse(last[g])
		if exits := w.exits(last[g], nil); len(exits) > 1 {
			w.add(g, endShape, []string{"end"}, exits...)
		}
	}
}

// The width of a box in characters, and the most that it shows of one text.
const (
	lineLength = 48
	longestBox = 400
)

func wrap(text string, length int) []string {
	var lines []string
	for word := range strings.FieldsSeq(Clip(longestBox, text)) {
		if last := len(lines) - 1; last >= 0 && width(lines[last])+1+width(word) <= length {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
