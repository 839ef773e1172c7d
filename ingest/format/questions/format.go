package questions

import (
	"path/filepath"
	"slices"
	"strings"

	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// draftsOf tells the format of a file, and gives it to that reader.
func draftsOf(name string, data []byte, notes *report) drafts {
	if textfile.IsWorkbook(data) {
		t, err := table.FromWorkbook(name, data, isHeader)
		if err != nil {
			return failed(err)
		}
		if notes != nil {
			notes.skipped = t.Skipped()
		}
		return fromTable(t, notes)
	}
	file, err := textfile.Decode(name, data)
	extension := strings.ToLower(filepath.Ext(name))
	switch file = file.Unfenced(); {
	case err != nil:
		return failed(err)
	case isJSON(file.Text) || slices.Contains([]string{".json", ".jsonl"}, extension):
		return fromJSON(file, notes)
	case table.HasHeader(file, isHeader) && !hasQuizAboveHeader(file), slices.Contains([]string{".tsv", ".csv"}, extension), startsWithTabbedQuestion(file), hasOptionColumns(file):
		return fromTable(table.FromText(file, isHeader), notes)
	}
	if format := otherQuizFormat(file); format != "" {
		return failed(diag.At(name, 0, "questions cannot be read from %s", format).WithHint("export them as Aiken, CSV or plain text"))
	}
	return fromText(file, notes)
}

// hasQuizAboveHeader reports whether the table in a text is only a part of a quiz, such as its answer key.
func hasQuizAboveHeader(file textfile.File) bool {
	header := table.FromText(file, isHeader).Line
	above := lines{unread: file.Text}
	for place := 0; above.at(place).kind != endOfFile && above.at(place).number < header; place++ {
		if l := above.at(place); l.box || l.kind == markerLine && l.marker.place == 1 {
			return true
		}
	}
	return false
}

// hasOptionColumns reports whether a text is a table without a header: rows of one width, with a column for each option and one for the key.
func hasOptionColumns(file textfile.File) bool {
	rows, err := sampleOf(table.FromText(file, func(table.Header) bool { return false }))
	if err != nil || len(rows) == 0 || slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != len(rows[0].Cells) }) {
		return false
	}
	columns, err := guessColumns(rows)
	has := func(p part) bool { return slices.ContainsFunc(columns, func(c column) bool { return c.part == p }) }
	return err == nil && has(optionPart) && has(keyPart)
}

// otherQuizFormat names the formats that quiz tools export and that are not read, or returns "".
func otherQuizFormat(file textfile.File) string {
	first := strings.ToLower(file.FirstStatement())
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(first, prefix) })
	}
	switch {
	case starts("<?xml", "<quiz"):
		return "XML, such as Moodle XML or QTI"
	case starts("<!doctype html", "<html"):
		return "a web page"
	case starts("::", "$category:", "// question:"), strings.EqualFold(filepath.Ext(file.Name), ".gift"):
		return "Moodle's GIFT format"
	}
	return ""
}

// failed yields an error, or nothing if that is nil.
func failed(err error) drafts {
	return func(yield func(Question, error) bool) {
		if err != nil {
			yield(Question{}, err)
		}
	}
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(strings.TrimLeft(text, "[ \t\n"), "{") || text == "[]"
}

// startsWithTabbedQuestion tells a table without a header from a quiz that has tabs after its numbers.
func startsWithTabbedQuestion(file textfile.File) bool {
	for number, line := range file.Lines {
		if number > table.MaxTitleLines {
			break
		}
		cells := strings.Split(strings.TrimSpace(line[:min(len(line), maxLength)]), "\t")
		for i, cell := range cells[:len(cells)-1] {
			// In a quiz, tabs may also stand between the options of a line.
			if stem, options := splitOptions(cell); stem != "" && options != nil && !startsWithMarker(cells[i+1]) {
				return true
			}
		}
	}
	return false
}

func startsWithMarker(text string) bool {
	m, ok := markerAt(text, 0)
	return ok && m.place > 1 && m.end < len(text)
}
