package roletable

import (
	"slices"
	"strings"

	"procreason/ingest/process"
	"procreason/ingest/table"
	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// notRoles are columns of bookkeeping.
var notRoles = []string{
	"", "id", "no", "number", "underspecified", "comment", "comments", "note", "notes", "remark", "remarks", "cleaned_question",
	"pattern", "query", "url", "page", "chapter", "annotator",
}

// Columns holds the role of each column that has one.
type Columns []Column

// Column is a role and the index of its column.
type Column struct {
	Role  string
	Index int
}

// RoleColumns takes every column as a role, but for bookkeeping and the given ones.
func RoleColumns(h table.Header, except ...int) Columns {
	var columns Columns
	for i, name := range h {
		if slices.Contains(notRoles, name) || slices.Contains(except, i) {
			continue
		}
		if name == "undergoer" {
			name = "input"
		}
		columns = append(columns, Column{Role: name, Index: i})
	}
	slices.SortStableFunc(columns, func(a, b Column) int { return strings.Compare(a.Role, b.Role) })
	return columns
}

// processRoles returns the role columns of a table of processes. A glossary's
// further columns, such as a unit or a grade, are roles only beside a usual one.
func processRoles(h table.Header) Columns {
	if !h.Has("process", "process_name", "input", "undergoer", "result", "enabler", "trigger") {
		return nil
	}
	return RoleColumns(h, h.Column(processNames...), h.Column(definitionNames...), h.Column(sentenceNames...))
}

// Fillers returns a row's fillers, each with its place in the sentence if it stands there.
func (c Columns) Fillers(row table.Row, sentence string) []process.Filler {
	var fillers []process.Filler
	for _, column := range c {
		for _, text := range alternatives(row.Cell(column.Index)) {
			fillers = append(fillers, process.Filler{Role: column.Role, Text: text, Start: find(sentence, text)})
		}
	}
	return fillers
}

// find returns the offset of a phrase, whatever its case, and prefers a place where a word starts.
func find(sentence, phrase string) int {
	if lower := strings.ToLower(sentence); len(lower) == len(sentence) {
		sentence, phrase = lower, strings.ToLower(phrase)
	}
	if at := strings.Index(" "+sentence, " "+phrase); at >= 0 {
		return at
	}
	return strings.Index(sentence, phrase)
}

func alternatives(cell string) []string {
	var texts []string
	for text := range strings.SplitSeq(textfile.Clean(cell), "|") {
		if text = strings.TrimSpace(text); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Processes returns the processes of a table of roles or sentences, with a frame for each row that says something.
func Processes(t *table.Table) ([]process.Process, error) {
	switch KindOf(t.Header) {
	case Questions:
		return nil, diag.At(t.File, t.Line, "this is a table of questions, not of knowledge").WithHint("give it to `reason answer`")
	case Pairs:
		return nil, diag.At(t.File, t.Line, "this is a table of pairs, not of knowledge").WithHint("give it to `reason label`")
	case Unknown:
		return nil, diag.At(t.File, t.Line, "the table has no header with known columns").
			WithHint("name them process and sentence, term and definition, or process and roles such as input and result")
	}
	names, roles := t.Header.Column(processNames...), processRoles(t.Header)
	var processes []process.Process
	index := map[string]int{}
	for _, row := range t.Rows {
		named := process.Named(alternatives(strings.ToLower(row.Cell(names))))
		name := process.Plain(named.Name)
		if name == "" {
			return nil, row.Errorf("the row has nothing in the %s column", t.Header[names])
		}
		if _, seen := index[name]; !seen {
			index[name] = len(processes)
			processes = append(processes, process.Process{Name: named.Name, Line: row.Line})
		}
		p := &processes[index[name]]
		for _, alias := range named.Aliases {
			if !slices.Contains(p.Aliases, alias) {
				p.Aliases = append(p.Aliases, alias)
			}
		}
		p.Frames = append(p.Frames, framesOf(t.Header, row, roles)...)
	}
	return processes, nil
}

// framesOf returns a frame for the row's sentence and one for its definition. The first gets the fillers.
func framesOf(h table.Header, row table.Row, roles Columns) []process.Frame {
	var frames []process.Frame
	if text := row.Cell(h.Column(sentenceNames...)); text != "" {
		frames = append(frames, process.Frame{Text: textfile.Clean(text), Line: row.Line, Kind: process.Example})
	}
	if text := row.Cell(h.Column(definitionNames...)); text != "" {
		frames = append(frames, process.Frame{Text: textfile.Clean(text), Line: row.Line, Kind: process.Definition})
	}
	if len(frames) > 0 {
		frames[0].Fillers = roles.Fillers(row, frames[0].Text)
	} else if fillers := roles.Fillers(row, ""); fillers != nil {
		frames = append(frames, process.Frame{Line: row.Line, Kind: process.Example, Fillers: fillers})
	}
	return frames
}
