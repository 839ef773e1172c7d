package roletable

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/ingest/process"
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
// further columns, such as a unit or a grade, are roles only beside a usual one. "Name, Result" heads a grade sheet.
func processRoles(h table.Header) Columns {
	if !h.Has("process", "process_name", "processes", "input", "undergoer", "enabler", "trigger") &&
		(!h.Has("result") || !h.Has(definitionNames...) && !h.Has(sentenceNames...)) {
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
	if lower, lowerPhrase := strings.ToLower(sentence), strings.ToLower(phrase); len(lower) == len(sentence) && len(lowerPhrase) == len(phrase) {
		sentence, phrase = lower, lowerPhrase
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

// maxText is the limit in bytes on a cell that is read as English.
const maxText = 32 << 10

func checkLength(row table.Row, columns ...int) error {
	if slices.ContainsFunc(columns, func(column int) bool { return len(row.Cell(column)) > maxText }) {
		return row.Errorf("a cell has more text than the limit of %d kB", maxText>>10)
	}
	return nil
}

// Processes returns the processes of a table of roles or sentences, with a frame for each row that says something.
func Processes(t *table.Table) ([]process.Process, error) {
	if fault := notKnowledge(t); fault != nil {
		return nil, &textfile.OtherKind{Fault: fault}
	}
	h := t.Header
	l := layout{h.Column(processNames...), h.Column(sentenceNames...), h.Column(definitionNames...), processRoles(h)}
	columns := []int{l.names, l.sentence, l.definition}
	for _, role := range l.roles {
		columns = append(columns, role.Index)
	}
	var processes []process.Process
	index, aliased := map[string]int{}, map[[2]string]bool{}
	for row, err := range t.Rows {
		if err = cmp.Or(err, checkLength(row, columns...)); err != nil {
			return nil, err
		}
		named := process.Named(alternatives(strings.ToLower(row.Cell(l.names))))
		name := process.Plain(named.Name)
		if name == "" {
			return nil, row.Errorf("the row has nothing in the %s column", h[l.names])
		}
		if _, seen := index[name]; !seen {
			index[name] = len(processes)
			processes = append(processes, process.Process{Name: named.Name, Line: row.Line})
		}
		p := &processes[index[name]]
		for _, alias := range named.Aliases {
			if pair := [2]string{name, alias}; !aliased[pair] {
				aliased[pair], p.Aliases = true, append(p.Aliases, alias)
			}
		}
		p.Frames = append(p.Frames, l.frames(row)...)
	}
	return processes, nil
}

func notKnowledge(t *table.Table) *diag.Error {
	switch KindOf(t.Header) {
	case Questions:
		return diag.At(t.File, t.Line, "this is a table of questions, not of knowledge").WithHint("give it to `reason answer`")
	case Pairs:
		return diag.At(t.File, t.Line, "this is a table of pairs, not of knowledge").WithHint("give it to `reason label`")
	case Unknown:
		return diag.At(t.File, t.Line, "the table has no header with known columns, such as process and sentence").
			WithHint("it may also have term and definition, or process and roles such as input and result")
	}
	return nil
}

// layout says which column holds what. A missing column is -1.
type layout struct {
	names, sentence, definition int
	roles                       Columns
}

// frames returns a frame for the row's sentence and one for its definition. The first gets the fillers.
func (l layout) frames(row table.Row) []process.Frame {
	var frames []process.Frame
	if text := textfile.Clean(row.Cell(l.sentence)); text != "" {
		frames = append(frames, process.Frame{Text: text, Line: row.Line, Kind: process.Example})
	}
	if text := textfile.Clean(row.Cell(l.definition)); text != "" {
		frames = append(frames, process.Frame{Text: text, Line: row.Line, Kind: process.Definition})
	}
	if len(frames) > 0 {
		frames[0].Fillers = l.roles.Fillers(row, frames[0].Text)
	} else if fillers := l.roles.Fillers(row, ""); fillers != nil {
		frames = append(frames, process.Frame{Line: row.Line, Kind: process.Example, Fillers: fillers})
	}
	return frames
}
