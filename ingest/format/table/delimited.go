package table

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"procreason/ingest/format/textfile"
)

// separators are in order of preference.
const separators = "\t,;|"

// FromText reads a table whose cells are separated by tabs, commas, semicolons or bars.
func FromText(file textfile.File, isHeader func(Header) bool) *Table {
	file = file.Unfenced()
	s := likeliestSheet(file, isHeader)
	// Many programs write tab-separated files with no quoting at all, so a quote mark there may be text.
	if s.separator == '\t' && strings.Contains(file.Text, `"`) {
		bare := scanner{file: file, separator: '\t'}
		if misfits := s.misfits(); s.quotedCells > 0 && s.doubts > 0 && bare.misfits() <= misfits {
			s = newSheet(bare, isHeader)
		}
	}
	return newTable(file.Name, s)
}

// HasHeader tells a table from prose: it starts with a header of several short names that isHeader
// accepts, and most rows below have several cells.
func HasHeader(file textfile.File, isHeader func(Header) bool) bool {
	const longestName = 40
	s := likeliestSheet(file.Unfenced(), isHeader)
	width, _ := commonWidth(slices.DeleteFunc(s.first, func(row Row) bool { return row.Line < s.top.Line }))
	return width > 1 && len(s.top.Cells) > 1 && !slices.ContainsFunc(s.top.Cells, func(name string) bool {
		name = withoutNote(name)
		return len(name) > longestName || strings.HasSuffix(name, ".") && len(name) > len("No.") && !strings.HasSuffix(strings.ToLower(name), " no.")
	})
}

// likeliestSheet tries each separator, and takes the one that gives the widest header. Without a header it takes the one
// that gives most rows of one width, but prefers tabs if most rows have them, since running text is full of commas.
func likeliestSheet(file textfile.File, isHeader func(Header) bool) (best sheet) {
	bestScore := -1
	for _, separator := range []byte(separators) {
		s, score := newSheet(scanner{file: file, separator: separator, quoting: true}, isHeader), 0
		switch width, count := commonWidth(s.first); {
		case s.header != nil:
			score = MaxTitleLines + len(s.top.Cells)
		case width > 1 && separator == '\t':
			score = MaxTitleLines
		case width > 1 && !isPunctuation(s.first):
			score = count
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	return best
}

// isPunctuation reports whether the separators are only the commas of sentences: a space follows each. Rows that mostly
// end in a quiz's key, such as "B", are a table even so.
func isPunctuation(rows []Row) bool {
	keys := 0
	for _, row := range rows {
		if slices.ContainsFunc(row.written[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") }) {
			return false
		}
		if last := row.Cells[len(row.Cells)-1]; len(last) == 1 && last == strings.ToUpper(last) {
			keys++
		}
	}
	return 2*keys <= len(rows)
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

// scanner cuts text into rows. Unlike encoding/csv it takes a quote mark as quoting only if
// the cell is well formed, so a stray one never swallows the rows after it.
type scanner struct {
	file      textfile.File
	separator byte
	quoting   bool
	// doubts counts the signs that quote marks are plain text here: stray ones, and separators within quotes.
	quotedCells, doubts int
}

// misfits counts the rows that have another width than most.
func (s *scanner) misfits() int {
	byWidth, all := make([]int, 2*maxColumns+2), 0
	for _, cells := range s.records {
		byWidth[len(cells)]++
		all++
	}
	return all - slices.Max(byWidth)
}

// records yields the line and cells of each row that is not blank. The next row overwrites the cells.
func (s *scanner) records(yield func(int, []string) bool) {
	var cells []string
	for text, line := s.file.Text, 1; text != ""; {
		start, filled := text, false
		cells = cells[:0]
		for more := true; more; {
			var cell string
			cell, text = s.cell(text)
			if len(cells) <= maxColumns || cell != "" && len(cells) <= 2*maxColumns {
				cells, filled = append(cells, cell), filled || !isBlank(cell)
			}
			more = text != "" && text[0] == s.separator
			text = text[min(1, len(text)):]
		}
		if filled && !yield(line, cells) {
			return
		}
		line += strings.Count(start[:len(start)-len(text)], "\n")
	}
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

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
