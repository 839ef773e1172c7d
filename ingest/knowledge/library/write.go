package library

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/process"
)

// Structure returns the lines of a process file that give a process's kinds, opposites, stages and statements, one thing to a line.
// It leaves out a thing that would be read back as something else, such as one with a comma in it.
func Structure(p process.Process) []string {
	var lines []string
	add := func(line string, meant process.Process) {
		if read, ok := ReadStructure(line); ok && reflect.DeepEqual(read, meant) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, general := range p.KindOf {
		add("kind of: "+general, process.Process{KindOf: []string{general}})
	}
	for _, other := range p.Opposites {
		add("opposite of: "+other, process.Process{Opposites: []string{other}})
	}
	if len(p.Stages) > 0 {
		label, stages := "stages: ", make([]string, len(p.Stages))
		if p.Cycle {
			label = "cycle: "
		}
		for i, names := range p.Stages {
			stages[i] = strings.Join(names, "/")
		}
		add(label+strings.Join(stages, ", "), process.Process{Stages: p.Stages, Cycle: p.Cycle})
	}
	for _, s := range p.Statements {
		s.Line = 0
		add(statementLine(s), process.Process{Statements: []process.Statement{s}})
	}
	return lines
}

func statementLine(s process.Statement) string {
	if s.Aspect == process.Law {
		if s.Sign < 0 {
			return "law: more " + s.Thing + " gives less " + s.To
		}
		return "law: more " + s.Thing + " gives more " + s.To
	}
	line := s.Thing
	if s.From != "" {
		line += " from " + s.From
	}
	if s.To != "" {
		line += " to " + s.To
	}
	for label, kind := range statementLabels {
		if kind == (process.Statement{Aspect: s.Aspect, Sign: s.Sign}) {
			return label + ": " + line
		}
	}
	return ""
}

// ReadStructure returns what one line of structure says, or false if the line is something else.
func ReadStructure(line string) (process.Process, bool) {
	r := reader{processes: make([]process.Process, 1)}
	if strings.ContainsFunc(line, unicode.IsControl) || r.take(line) != nil {
		return process.Process{}, false
	}
	p := r.processes[0]
	return p, len(p.KindOf)+len(p.Opposites)+len(p.Stages)+len(p.Statements) > 0
}
