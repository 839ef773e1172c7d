// Package library reads process files, the plain text format in which teachers write down processes
// with their roles marked inline, and holds the built-in library in that format.
package library

import (
	"regexp"
	"strings"

	"procreason/ingest/process"
	"procreason/query/diag"
)

// Is reports whether a text is a process file: its first line that is no comment names a process.
func Is(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '%' {
			label, _, found := cutLabel(line)
			return found && label == "process"
		}
	}
	return false
}

// Read returns the processes of a process file.
func Read(file, text string) ([]process.Process, error) {
	r := reader{file: file}
	for line := range strings.Lines(text) {
		r.line++
		if err := r.take(strings.TrimSpace(line)); err != nil {
			return nil, err
		}
	}
	return r.processes, nil
}

type reader struct {
	file      string
	line      int
	processes []process.Process
	kind      process.Kind
}

var bullet = regexp.MustCompile(`^([-*•–]|\d+[.)]\s)\s*`)

func (r *reader) take(line string) error {
	if line == "" || line[0] == '%' {
		return nil
	}
	label, value, _ := cutLabel(line)
	if label == "process" {
		if process.Plain(value) == "" {
			return diag.At(r.file, r.line, "the process has no name")
		}
		r.processes = append(r.processes, process.Process{Name: value, Line: r.line})
		r.kind = process.Definition
		return nil
	}
	if len(r.processes) == 0 {
		return diag.At(r.file, r.line, "no process has been named yet").WithHint(`start with a line such as "process: melting"`)
	}
	p := &r.processes[len(r.processes)-1]
	if mark := bullet.FindString(line); mark != "" {
		return r.sentence(p, line[len(mark):])
	}
	if kind, states := statementLabels[label]; states {
		return r.statements(p, label, value, kind)
	}
	switch label {
	case "also":
		p.Aliases = append(p.Aliases, list(value, ",;")...)
	case "kind of":
		p.KindOf = append(p.KindOf, list(value, ",;")...)
	case "opposite of":
		p.Opposites = append(p.Opposites, list(value, ",;")...)
	case "stages", "cycle":
		if p.Stages != nil {
			return diag.At(r.file, r.line, "%s has its stages already", p.Name).WithHint("give all stages on one line")
		}
		p.Cycle = label == "cycle"
		for _, stage := range list(value, ",;") {
			if names := list(stage, "/"); len(names) > 0 {
				p.Stages = append(p.Stages, names)
			}
		}
	case "definitions", "definition":
		r.kind = process.Definition
		return r.sentence(p, value)
	case "examples", "example":
		r.kind = process.Example
		return r.sentence(p, value)
	case "mentions", "mention":
		r.kind = process.Mention
		return r.sentence(p, value)
	case "sections", "section":
		r.kind = process.InSection
		return r.sentence(p, value)
	case "from":
		return r.origin(p, value)
	default:
		return diag.At(r.file, r.line, "this line is neither a heading nor a sentence").WithHint(
			`a sentence is one line that starts with "- "; the headings are process, also, kind of, opposite of, stages, cycle, ` +
				`needs, makes, changes, moves, faster with, slower with, causes, prevents, law, definitions, examples, mentions, sections and from`)
	}
	return nil
}

func cutLabel(line string) (label, value string, found bool) {
	label, value, found = strings.Cut(line, ":")
	return strings.Join(strings.Fields(strings.ToLower(label)), " "), strings.TrimSpace(value), found
}

func list(value, separators string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
