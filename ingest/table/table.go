// Package table reads TSV, CSV and .xlsx files as people save them.
package table

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// The limits on a cell's size in bytes, on the number of columns, and on the rows searched for the header.
const (
	MaxCell       = 1 << 20
	MaxColumns    = 1024
	MaxTitleLines = 30
)

// Table is the rows of a file, less the empty ones and any title above the header.
type Table struct {
	// Position is that of the header.
	diag.Position
	// Header is nil if no row passed the caller's test.
	Header Header
	Rows   []Row
}

// Header holds column names in lower case, with "_" between words: "Option A" is option_a.
type Header []string

// Row is one row, with tidy cells. Under a header there is one cell for each column.
type Row struct {
	diag.Position
	Cells []string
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

// Cell returns the text in a column, or "" for column -1.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Errorf returns an error at the row.
func (r Row) Errorf(format string, args ...any) *diag.Error {
	return diag.At(r.File, r.Line, format, args...)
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
	return FromText(file, isHeader)
}

// ColumnName returns the spelling that a Header gives to a heading.
func ColumnName(cell string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
}

func headerOf(cells []string) Header {
	header := make(Header, len(cells))
	for i, cell := range cells {
		header[i] = ColumnName(cell)
	}
	return withoutEmptyTail(header)
}

func withoutEmptyTail(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// findHeader returns the index of the header among the rows, or -1. A row with
// several names wins over an earlier one with a single name, which may be a title.
func findHeader(rows []Row, isHeader func(Header) bool) int {
	found := -1
	for i, row := range rows[:min(len(rows), MaxTitleLines)] {
		if header := headerOf(row.Cells); isHeader(header) {
			if len(header) > 1 {
				return i
			}
			if found < 0 {
				found = i
			}
		}
	}
	return found
}

// newRow tidies cells, and reports whether they hold anything.
func newRow(file string, line int, cells []string) (Row, bool) {
	for i, cell := range cells {
		cells[i] = textfile.Tidy(cell)
	}
	return Row{Position: diag.Position{File: file, Line: line}, Cells: cells}, len(withoutEmptyTail(cells)) > 0
}

// assemble finds the header and fits the rows to it. With mayBeShort, rows may leave out empty cells at their end.
func assemble(file string, rows []Row, isHeader func(Header) bool, mayBeShort bool) (*Table, error) {
	for _, row := range rows {
		if len(withoutEmptyTail(row.Cells)) > MaxColumns {
			return nil, row.Errorf("the row has more than the limit of %d columns", MaxColumns)
		}
		if slices.ContainsFunc(row.Cells, func(cell string) bool { return len(cell) > MaxCell }) {
			return nil, row.Errorf("a cell is longer than the limit of %d MB", MaxCell>>20)
		}
	}
	at := findHeader(rows, isHeader)
	if at < 0 {
		return &Table{Position: diag.Position{File: file}, Rows: rows}, nil
	}
	top := rows[at]
	t := &Table{Position: top.Position, Header: headerOf(top.Cells), Rows: rows[at+1:]}
	for i, name := range t.Header {
		if name != "" && slices.Index(t.Header, name) < i {
			return nil, top.Errorf("two columns are named %q", top.Cells[i]).WithHint("rename or remove one of them")
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool { return slices.Equal(row.Cells, top.Cells) })
	return t, t.fitRows(mayBeShort || t.lostTrailingSeparators())
}

func (t *Table) fitRows(mayBeShort bool) error {
	width := len(t.Header)
	for i, row := range t.Rows {
		switch {
		case len(withoutEmptyTail(row.Cells)) > width:
			return row.Errorf("ragged row: it has %d cells, but the header on line %d has %d", len(row.Cells), t.Line, width).
				WithHint("name every column, and put a cell that holds the separator in double quotes")
		case len(row.Cells) >= width:
			t.Rows[i].Cells = row.Cells[:width]
		case mayBeShort:
			t.Rows[i].Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
		default:
			return row.Errorf("ragged row: it has %d of the %d cells that the header on line %d has", len(row.Cells), width, t.Line).
				WithHint("give the row a separator for each empty cell, or remove it")
		}
	}
	return nil
}

// lostTrailingSeparators reports whether an editor has trimmed every line: several rows are short,
// and none ends in an empty cell. One short row among full ones is a mistake.
func (t *Table) lostTrailingSeparators() bool {
	short := 0
	for _, row := range t.Rows {
		if len(row.Cells) == 1 || row.Cells[len(row.Cells)-1] == "" {
			return false
		}
		if len(row.Cells) < len(t.Header) {
			short++
		}
	}
	return short > 1
}
