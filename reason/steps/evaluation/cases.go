package evaluation

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/reason/runs"
	"procreason/reason/steps"
)

// Cases returns what Score compares as the cases of a run: each line, each labelled command, and the condition of each step
// that was found. Lines that are rightly left alone are cases too, so that a comparison of two runs sees a false step go away.
func (l Labels) Cases(files []textfile.File, found []*steps.Found) (cases []*runs.Case) {
	for i, file := range files {
		read := byLine(found[i])
		for number, text := range file.Lines {
			at := place{l.Files[i], number}
			if _, unsure := l.borderline[at]; !unsure {
				cases = append(cases, l.casesAt(at, strings.TrimSpace(text), read)...)
			}
		}
	}
	return cases
}

// reading is what was found in a file, by line.
type reading struct {
	starting        map[int][]*steps.Step
	warning, inStep map[int]bool
}

func byLine(f *steps.Found) reading {
	r := reading{map[int][]*steps.Step{}, map[int]bool{}, map[int]bool{}}
	for _, s := range f.Steps {
		r.starting[s.Line] = append(r.starting[s.Line], s)
		for _, sentence := range s.Sentences {
			r.inStep[sentence.Line] = true
		}
	}
	for _, w := range f.Warnings {
		r.warning[w.Line] = true
	}
	return r
}

func (l Labels) casesAt(at place, text string, read reading) (cases []*runs.Case) {
	add := func(text, gold, given string) *runs.Case {
		c := &runs.Case{ID: at.File + ":" + strconv.Itoa(at.Line), File: at.File, Line: at.Line, Text: text, Gold: gold, Predicted: given, Wrong: gold != given}
		cases = append(cases, c)
		return c
	}
	labelled, isStep := l.steps[at]
	_, isWarning := l.warnings[at]
	started := read.starting[at.Line]
	gold, given := kindOfLine(isStep, isWarning), kindOfLine(started != nil, read.warning[at.Line])
	if text == "" && gold == given {
		return nil
	}
	line := add(text, gold, given)
	if line.Note(runs.Series, at.File); started != nil {
		line.Note("rule", started[0].Reason)
	} else if read.inStep[at.Line] {
		line.Note("inside", "step")
	}
	for _, command := range labelled.Commands {
		attached := slices.ContainsFunc(started, func(s *steps.Step) bool { return hasCommand(s, command) })
		if c := add("Command: "+command, "command", present("command", attached)); started == nil {
			c.Note("step", "missed")
		}
	}
	if isStep && started != nil {
		add("Condition in: "+text, present("condition", labelled.Condition), present("condition", slices.ContainsFunc(started, hasCondition)))
	}
	return cases
}

func kindOfLine(step, warning bool) string {
	switch {
	case step && warning:
		return "step and warning"
	case step:
		return "step"
	case warning:
		return "warning"
	}
	return "text"
}

func present(part string, is bool) string {
	if is {
		return part
	}
	return "no " + part
}

func hasCondition(s *steps.Step) bool { return s.Condition != "" }
