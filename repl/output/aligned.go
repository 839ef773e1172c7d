package output

import (
	"bufio"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	// sampleRows rows set the column widths, so that a long table streams in flat memory.
	sampleRows = 1000
	// widestPadding keeps one long cell from pushing a whole column off the screen. No cell is cut.
	widestPadding = 72
	spaces        = "                                "
)

// aligned prints a table for people.
type aligned struct {
	columns []string
	waiting [][]string
	widths  []int
	// texts is the latest row, whose memory the next one takes.
	texts []string
}

func (a *aligned) row(out *bufio.Writer, cells []Cell) {
	a.texts = a.texts[:0]
	for _, cell := range cells {
		a.texts = append(a.texts, Line(cell.text))
	}
	if a.widths != nil {
		a.print(out, a.texts)
	} else if a.waiting = append(a.waiting, slices.Clone(a.texts)); len(a.waiting) == sampleRows {
		a.end(out)
	}
}

func (a *aligned) end(out *bufio.Writer) {
	if a.widths != nil {
		return
	}
	a.widths = make([]int, len(a.columns))
	header, rule := make([]string, len(a.columns)), make([]string, len(a.columns))
	for i, column := range a.columns {
		header[i] = Line(column)
		a.widths[i] = width(header[i])
		for _, row := range a.waiting {
			a.widths[i] = max(a.widths[i], min(width(row[i]), widestPadding))
		}
		rule[i] = strings.Repeat("-", a.widths[i])
	}
	for _, row := range append([][]string{header, rule}, a.waiting...) {
		a.print(out, row)
	}
	a.waiting = nil
}

func (a *aligned) print(out *bufio.Writer, texts []string) {
	line := out.AvailableBuffer()
	gap := 0
	for i, s := range texts {
		if s != "" {
			for ; gap > len(spaces); gap -= len(spaces) {
				line = append(line, spaces...)
			}
			line, gap = append(append(line, spaces[:gap]...), s...), 0
		}
		if i < len(texts)-1 {
			gap += max(0, a.widths[i]-width(s)) + 2
		}
	}
	_, _ = out.Write(append(line, '\n')) // the writer keeps its first error
}

func width(s string) int {
	if printableASCII(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}
