package output

import (
	"bufio"
	"strings"
)

// delimited prints TSV or CSV.
type delimited struct {
	separator  byte
	appendText func(line []byte, s string) []byte
}

func newDelimited(out *bufio.Writer, separator byte, appendText func([]byte, string) []byte, columns []string) delimited {
	d := delimited{separator, appendText}
	header := make([]Cell, len(columns))
	for i, column := range columns {
		header[i] = Text(column)
	}
	d.row(out, header)
	return d
}

func (d delimited) row(out *bufio.Writer, cells []Cell) {
	line := out.AvailableBuffer()
	for i, cell := range cells {
		if i > 0 {
			line = append(line, d.separator)
		}
		line = d.appendCell(line, cell)
	}
	_, _ = out.Write(append(line, '\n')) // the writer keeps its first error
}

func (d delimited) appendCell(line []byte, cell Cell) []byte {
	if cell.kind == text {
		return d.appendText(line, cell.text)
	}
	return append(line, cell.text...)
}

func (delimited) end(*bufio.Writer) {}

func appendTSV(line []byte, s string) []byte { return append(line, Line(s)...) }

func appendCSV(line []byte, s string) []byte {
	s = Safe(s)
	// A spreadsheet would run such a cell as a formula. A dash alone is none.
	if rest := strings.TrimLeft(s, " \t\n"); rest != "" && rest != "-" && strings.IndexByte("=+-@", rest[0]) >= 0 {
		s = "'" + s
	}
	// Some spreadsheets also cut at semicolons and tabs.
	if !strings.ContainsAny(s, ",;\"\n\t") {
		return append(line, s...)
	}
	line = append(line, '"')
	line = append(line, strings.ReplaceAll(s, `"`, `""`)...)
	return append(line, '"')
}
