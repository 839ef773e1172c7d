// Package table reads TSV, CSV and .xlsx files as people save them.
package table

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on a cell's size in bytes, on the numbers of columns and rows, and on the rows searched for the header.
const (
	maxCell       = 1 << 20
	maxColumns    = 1024
	maxRows       = 2_000_000
	MaxTitleLines = 30
)

// Table is a file whose header has been looked for. It keeps only the text, and cuts rows from it as they are asked for.
type Table struct {
	// Position is that of the header.
	diag.Position
	// Header is nil if no row passed the caller's test.
	Header Header
	sheets []sheet
}

// Header holds column names in lower case, with "_" between words: "Option A (required)" is option_a.
type Header []string

// Row is one row, with tidy cells. Under a header it has no more cells than there are columns.
type Row struct {
	diag.Position
	Cells []string
	// written holds the cells before they were tidied.
	written []string
}

// Column returns the index of the first of the names that the header holds, or -1.
func (h Header) Column(names ...string) int {
	for _, name := range names {
		if i := slices.Index(h, name); i >= 0 {
			return i
		}
	}
	return -1
}

// Has reports whether the header holds any of the names.
func (h Header) Has(names ...string) bool { return h.Column(names...) >= 0 }

// holds reports whether the header has all the names of another.
func (h Header) holds(other Header) bool {
	return !slices.ContainsFunc(other, func(name string) bool { return name != "" && !h.Has(name) })
}

// Cell returns the text in a column, or "" for column -1.
func (r Row) Cell(column int) string { return at(r.Cells, column) }

// Lines returns the lines within a cell, but for empty ones.
func (r Row) Lines(column int) []string {
	var lines []string
	for line := range strings.FieldsFuncSeq(at(r.written, column), func(r rune) bool { return r == '\n' || r == cellBreak }) {
		if line = textfile.Tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func at(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// Errorf returns an error at the row.
func (r Row) Errorf(format string, args ...any) *diag.Error {
	return diag.At(r.File, r.Line, format, args...)
}

// ColumnName returns the spelling that a Header gives to a heading.
func ColumnName(cell string) string {
	cell = strings.ToLower(cell)
	if numbered, ok := strings.CutSuffix(cell, "#"); ok {
		cell = numbered + " number"
	}
	return strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
}

// withoutNote cuts the note off a heading: "Answer 3 (optional)", "Question - up to 100 letters". A label, as in "Option (A)", stays.
func withoutNote(heading string) string {
	const longestLabel = 2
	heading, _, _ = strings.Cut(heading, "(s)")
	for _, opening := range []string{"(", "[", " - ", " – ", " — "} {
		name, note, _ := strings.Cut(heading, opening)
		if len(ColumnName(note)) > longestLabel && ColumnName(name) != "" {
			heading = name
		}
	}
	return strings.TrimSpace(heading)
}

// headerOf names the columns of a row. Headings keep their notes only where nothing else tells them apart.
func headerOf(row Row) Header {
	cells := withoutEmptyTail(row.Cells)
	header, uses := make(Header, len(cells)), map[string]int{}
	for i, cell := range cells {
		if lines := row.Lines(i); len(lines) > 1 && len(lines[1]) > len("Number") {
			cell = lines[0]
		}
		header[i] = ColumnName(withoutNote(cell))
		uses[header[i]]++
	}
	for i, cell := range cells {
		if uses[header[i]] > 1 {
			header[i] = ColumnName(cell)
		}
	}
	return header
}

// Read reads the table in a file. Its header is the first row that isHeader accepts.
func Read(path string, isHeader func(Header) bool) (*Table, error) {
	data, err := textfile.Bytes(path)
	if err != nil {
		return nil, err
	}
	if textfile.IsWorkbook(data) {
		return FromWorkbook(textfile.Name(path), data, isHeader)
	}
	file, err := textfile.Decode(textfile.Name(path), data)
	if err != nil {
		return nil, err
	}
	return FromText(file, isHeader), nil
}

// newTable takes the first header among the sheets, or a later one that adds columns to it.
func newTable(file string, sheets ...sheet) *Table {
	t := &Table{Position: diag.Position{File: file}, sheets: sheets}
	for _, s := range sheets {
		if s.header != nil && s.header.holds(t.Header) && (t.Header == nil || !t.Header.holds(s.header)) {
			t.Position, t.Header = s.top.Position, s.header
		}
	}
	return t
}

// Rows yields the rows, less the empty ones and any title above the header. It ends with the first error.
func (t *Table) Rows(yield func(Row, error) bool) {
	count := 0
	for _, s := range t.sheets {
		if err := t.check(&s); err != nil {
			yield(Row{}, err)
			return
		}
		if t.passesOver(&s) {
			continue
		}
		columns := s.columnsFor(t.Header)
		for row, err := range s.body {
			if count++; count > maxRows {
				err = row.Errorf("the table has more than the limit of %d million rows", maxRows/1_000_000).WithHint("split it into several files")
			}
			if columns != nil {
				row.Cells, row.written = picked(row.Cells, columns), picked(row.written, columns)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// passesOver reports whether a sheet lacks the header that another has.
func (t *Table) passesOver(s *sheet) bool { return s.header == nil && t.Header != nil }

// Skipped names each sheet that Rows passes over though it holds something, with the reason.
func (t *Table) Skipped() (sheets []string) {
	for _, s := range t.sheets {
		if t.passesOver(&s) && len(s.first) > 0 {
			sheets = append(sheets, s.file.Name+": a sheet without the table's header")
		}
	}
	return sheets
}

// check returns why a sheet can neither be read as a part of the table nor be passed over as notes.
func (t *Table) check(s *sheet) error {
	const apart = "if it is no part of the table, hide it or save it as a file of its own"
	switch width, _ := commonWidth(s.first); {
	case t.passesOver(s) && width == len(t.Header) && width > 1:
		return s.first[0].Errorf("this sheet has as many columns as %s, but not its header", t.File).WithHint("copy the header; " + apart)
	case t.passesOver(s):
		return nil
	case !t.Header.holds(s.header):
		return s.top.Errorf("this sheet has other columns than %s", t.File).WithHint("give the sheets the same header; " + apart)
	}
	return s.checkHeader()
}

func picked(cells []string, columns []int) []string {
	chosen := make([]string, len(columns))
	for i, column := range columns {
		chosen[i] = at(cells, column)
	}
	return chosen
}
