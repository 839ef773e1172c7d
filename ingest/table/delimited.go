package table

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"procreason/ingest/textfile"
)

// separators are in order of preference.
const separators = "\t,;|"

// FromText reads a table whose cells are separated by tabs, commas, semicolons or bars.
func FromText(file textfile.File, isHeader func(Header) bool) (*Table, error) {
	s := scanner{file: file, separator: chooseSeparator(file, isHeader), quoting: true}
	rows := s.rows(len(file.Text))
	// Many programs write tab-separated files with no quoting at all, so a quote mark there may be text.
	if s.separator == '\t' && s.quotedCells > 0 && s.doubts > 0 {
		bare := scanner{file: file, separator: '\t'}
		if bareRows := bare.rows(len(file.Text)); misfits(bareRows) <= misfits(rows) {
			rows = bareRows
		}
	}
	return assemble(file.Name, rows, isHeader, false)
}

// HasHeader tells a table from prose: it starts with a header of several short names that isHeader
// accepts, and most rows below have several cells.
func HasHeader(file textfile.File, isHeader func(Header) bool) bool {
	const longestName = 40
	rows := firstRows(file, chooseSeparator(file, isHeader))
	at := findHeader(rows, isHeader)
	if at < 0 || slices.ContainsFunc(rows[at].Cells, func(name string) bool {
		return len(name) > longestName || strings.HasSuffix(name, ".") && len(name) > len("No.")
	}) {
		return false
	}
	width, _ := commonWidth(rows[at:])
	return width > 1 && len(rows[at].Cells) > 1
}

func firstRows(file textfile.File, separator byte) []Row {
	file.Text = file.Text[:min(len(file.Text), MaxCell)]
	s := scanner{file: file, separator: separator, quoting: true}
	return s.rows(MaxTitleLines)
}

// chooseSeparator takes the separator that gives the widest header or, with no header, the most rows of one width.
func chooseSeparator(file textfile.File, isHeader func(Header) bool) byte {
	best, bestScore := separators[0], 0
	for _, separator := range []byte(separators) {
		rows := firstRows(file, separator)
		score := 0
		if at := findHeader(rows, isHeader); at >= 0 {
			score = MaxTitleLines + len(rows[at].Cells)
		} else if width, count := commonWidth(rows); width > 1 {
			score = count
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

func commonWidth(rows []Row) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		n := len(row.Cells)
		if counts[n]++; counts[n] > count || counts[n] == count && n > width {
			width, count = n, counts[n]
		}
	}
	return width, count
}

func misfits(rows []Row) int {
	_, count := commonWidth(rows)
	return len(rows) - count
}

// scanner cuts text into rows. Unlike encoding/csv it takes a quote mark as quoting only if
// the cell is well formed, so a stray one never swallows the rows after it.
type scanner struct {
	file      textfile.File
	separator byte
	quoting   bool
	// doubts counts what a spreadsheet would hardly write: stray quote marks, and separators within quotes.
	quotedCells, doubts int
}

func (s *scanner) rows(limit int) []Row {
	var rows []Row
	text, line, width := s.file.Text, 1, 1
	for text != "" && len(rows) < limit {
		cells := make([]string, 0, width)
		start := text
		for more := true; more; {
			var cell string
			cell, text = s.cell(text)
			if len(cells) <= MaxColumns || cell != "" && len(cells) <= 2*MaxColumns {
				cells = append(cells, cell)
			}
			more = text != "" && text[0] == s.separator
			text = text[min(1, len(text)):]
		}
		if row, filled := newRow(s.file.Name, line, cells); filled {
			rows = append(rows, row)
		}
		line += strings.Count(start[:len(start)-len(text)], "\n")
		width = len(cells)
	}
	return rows
}

// cell returns the cell at the start of a text, and the text from the separator or line end after it.
func (s *scanner) cell(text string) (cell, rest string) {
	if inner, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); ok && s.quoting {
		if cell, rest, ok := s.quoted(inner); ok {
			s.quotedCells++
			if strings.IndexByte(cell, s.separator) >= 0 {
				s.doubts++
			}
			return cell, rest
		}
	}
	end := 0
	for ; end < len(text) && (text[end] != s.separator || endsEntity(text[:end+1])) && text[end] != '\n'; end++ {
		if text[end] == '"' {
			s.doubts++
		}
	}
	return text[:end], text[end:]
}

// endsEntity keeps the semicolon of "&amp;" from ending a cell.
func endsEntity(text string) bool {
	const longest = 10
	if text[len(text)-1] != ';' {
		return false
	}
	text = text[max(0, len(text)-longest):]
	at := strings.LastIndexByte(text, '&')
	return at >= 0 && utf8.RuneCountInString(html.UnescapeString(text[at:])) == 1
}

func (s *scanner) quoted(text string) (cell, rest string, ok bool) {
	for end := 0; ; end += 2 {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", "", false
		}
		end += next
		if !strings.HasPrefix(text[end:], `""`) {
			rest = strings.TrimLeft(text[end+1:], " ")
			return strings.ReplaceAll(text[:end], `""`, `"`), rest, rest == "" || rest[0] == s.separator || rest[0] == '\n'
		}
	}
}
