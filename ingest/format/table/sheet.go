package table

import (
	"slices"
	"strings"
	"sync"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// sheet is a text file or one sheet of a workbook, and its header if it has one.
type sheet struct {
	scanner
	// first holds the rows that were searched for the header, and top is the header's row.
	first  []Row
	top    Row
	header Header
	// fault is what a workbook's reader found wrong. It counts only if the sheet is read.
	fault error
	// mayBeShort says that rows leave out the empty cells at their end.
	mayBeShort bool
}

// newSheet looks for the header. A row with several names wins over an earlier one with a single name, which may be a title.
func newSheet(from scanner, isHeader func(Header) bool) sheet {
	s := sheet{scanner: from}
	from.file.Text = from.file.Text[:min(len(from.file.Text), 4*maxCell)]
	for row := range from.rows {
		if s.first = append(s.first, row); len(s.first) == MaxTitleLines {
			break
		}
	}
	for _, row := range s.first {
		if header := headerOf(row); (s.header == nil || len(header) > 1) && isHeader(header) {
			if s.top, s.header = row, header; len(header) > 1 {
				break
			}
		}
	}
	return s
}

// rows yields the rows that hold anything.
func (s *scanner) rows(yield func(Row) bool) {
	for line, cells := range s.records {
		both := append(append(make([]string, 0, 2*len(cells)), cells...), cells...)
		row := Row{Position: diag.Position{File: s.file.Name, Line: line}, Cells: both[:len(cells):len(cells)], written: both[len(cells):]}
		for i, cell := range cells {
			if len(cell) <= maxCell {
				row.Cells[i] = textfile.Tidy(cell)
			}
		}
		if len(withoutEmptyTail(row.Cells)) > 0 && !yield(row) {
			return
		}
	}
}

func withoutEmptyTail(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (s *sheet) checkHeader() error {
	if err := checkSize(s.top); err != nil {
		return err
	}
	for i, name := range s.header {
		if name != "" && slices.Index(s.header, name) < i {
			return s.top.Errorf("two columns are named %q", s.top.Cells[i]).WithHint("rename or remove one of them")
		}
	}
	// Rows above the header are taken for a title, which has only a few cells. Full rows there are data: sorting a whole
	// sheet moves the header down.
	above := s.first[:max(0, slices.IndexFunc(s.first, func(row Row) bool { return row.Line == s.top.Line }))]
	if width := len(s.header); width > 2 && len(above)*width > 4 && !slices.ContainsFunc(above, func(row Row) bool {
		return len(withoutEmptyTail(row.Cells)) != width || row.Cell(0) == "" || row.Cell(1) == ""
	}) {
		return above[0].Errorf("this row is as wide as the table, but stands above the header on line %d", s.top.Line).
			WithHint("move the header above it or, if it is a title, remove it")
	}
	return s.fault
}

func checkSize(row Row) error {
	if len(withoutEmptyTail(row.Cells)) > maxColumns {
		return row.Errorf("the row has more than the limit of %d columns", maxColumns)
	}
	if slices.ContainsFunc(row.Cells, func(cell string) bool { return len(cell) > maxCell }) {
		return row.Errorf("a cell is longer than the limit of %d MB", maxCell>>20)
	}
	return nil
}

// columnsFor returns, for each column of the table's header, its place in this sheet. It returns nil if the sheet has
// that very header.
func (s *sheet) columnsFor(header Header) []int {
	if slices.Equal(header, s.header) {
		return nil
	}
	columns := make([]int, len(header))
	for i, name := range header {
		columns[i] = s.header.Column(name)
	}
	return columns
}

// body yields the rows under the header, each with its error if it has one. It leaves out rows that repeat the header.
func (s *sheet) body(yield func(Row, error) bool) {
	width, trimmed := len(s.header), sync.OnceValue(s.lostTrailingSeparators)
	for row := range s.rows {
		if row.Line <= s.top.Line || slices.Equal(row.Cells, s.top.Cells) || row.Line == s.top.Line+1 && isRule(row) {
			continue
		}
		err := checkSize(row)
		switch {
		case err != nil || s.header == nil:
		case len(withoutEmptyTail(row.Cells)) > width:
			err = row.Errorf("ragged row: it has %d cells, but the header on line %d has %d", len(row.Cells), s.top.Line, width).
				WithHint("name every column, and put a cell that holds the separator in double quotes")
		case len(row.Cells) >= width:
			row.Cells = row.Cells[:width]
		case !s.mayBeShort && !trimmed():
			err = row.Errorf("ragged row: it has %d of the %d cells that the header on line %d has", len(row.Cells), width, s.top.Line).
				WithHint("give the row a separator for each empty cell, or remove it")
		}
		if !yield(row, err) {
			return
		}
	}
}

// isRule reports whether a row only underlines the header, as in Markdown.
func isRule(row Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.Trim(cell, "-=:") != "" })
}

// lostTrailingSeparators reports whether an editor has trimmed every line: several rows are short,
// and none ends in an empty cell. One short row among full ones is a mistake.
func (s *sheet) lostTrailingSeparators() bool {
	short := 0
	for line, cells := range s.records {
		if line <= s.top.Line {
			continue
		}
		if len(cells) == 1 || isBlank(cells[len(cells)-1]) {
			return false
		}
		if len(cells) < len(s.header) {
			short++
		}
	}
	return short > 1
}
