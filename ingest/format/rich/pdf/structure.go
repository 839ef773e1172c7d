package pdf

import (
	"maps"
	"math"
	"slices"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// headingSize is how much larger than the running text a heading is at least.
const headingSize = 1.12

// paragraphsOf finds the paragraphs, headings and tables in lines that are in reading order.
func paragraphsOf(pages []page) []typeset.Paragraph {
	j := newJoiner(pages)
	passages := j.passages()
	paragraphs, sizes := make([]typeset.Paragraph, len(passages)), map[int]bool{}
	shift := 0.0
	for i, p := range passages {
		first := p.lines[0]
		paragraphs[i] = typeset.Paragraph{Runs: j.runs(p), Place: first.page, Indent: first.left, Apart: p.apart}
		if i > 0 && (first.page != passages[i-1].last().page || first.base > passages[i-1].last().base) {
			shift = pages[first.page-1].columnOffset(first)
		}
		if paragraphs[i].Indent -= shift; j.isHeading(p) {
			paragraphs[i].Heading = int(math.Round(first.size))
			sizes[paragraphs[i].Heading] = true
		}
	}
	ascending := slices.Sorted(maps.Keys(sizes))
	for i, p := range paragraphs {
		if p.Heading > 0 {
			paragraphs[i].Heading = len(ascending) - slices.Index(ascending, p.Heading)
		}
	}
	return withTables(paragraphs)
}

// columnOffset returns how far to the right a column that starts with a line is set, so that a list keeps its depth in it.
func (p *page) columnOffset(first *line) float64 {
	if first.left < 0.45*p.width {
		return 0
	}
	leftmost, column := first.left, first.left
	for _, l := range p.lines {
		if leftmost = min(leftmost, l.left); l.left >= 0.45*p.width {
			column = min(column, l.left)
		}
	}
	return column - leftmost
}

func (j *joiner) isHeading(p passage) bool {
	const mostLines = 3
	first := p.lines[0]
	marker := strings.TrimSpace(typeset.MarkerOf(first.text))
	return first.size > headingSize*j.body && len(p.lines) <= mostLines && !strings.HasSuffix(p.last().text, ".") &&
		(marker == "" || first.bold && marker != typeset.Bullet)
}

// markCode finds the lines that are code.
func markCode(pages []page) {
	var runs []*typeset.Run
	for _, p := range pages {
		for _, l := range p.lines {
			runs = append(runs, typeset.RunsOf([]typeset.Paragraph{{Runs: l.runs}})...)
		}
	}
	typeset.PlainIfAllCode(runs)
	for _, p := range pages {
		for i, l := range p.lines {
			p.lines[i].code = (&typeset.Paragraph{Runs: l.runs}).IsCode()
		}
	}
}

// withTables makes a table of each run of paragraphs that have wide gaps.
func withTables(paragraphs []typeset.Paragraph) (all []typeset.Paragraph) {
	isRow := func(p *typeset.Paragraph) bool {
		return p.Heading == 0 && strings.Contains(p.Text(), "\t") && typeset.MarkerOf(p.Text()) == ""
	}
	for len(paragraphs) > 0 {
		n := 0
		for n < len(paragraphs) && isRow(&paragraphs[n]) {
			n++
		}
		p := paragraphs[0]
		if n > 1 {
			p.Runs = nil
			for _, row := range paragraphs[:n] {
				p.Rows = append(p.Rows, cellsOf(row))
			}
		}
		all, paragraphs = append(all, p), paragraphs[max(n, 1):]
	}
	return all
}

func cellsOf(row typeset.Paragraph) []typeset.Cell {
	cells := []typeset.Cell{{{Place: row.Place}}}
	for _, run := range row.Runs {
		for i, text := range strings.Split(run.Text, "\t") {
			if i > 0 {
				cells = append(cells, typeset.Cell{{Place: row.Place}})
			}
			p := &cells[len(cells)-1][0]
			p.Runs = append(p.Runs, typeset.Run{Text: text, Bold: run.Bold, Code: run.Code})
		}
	}
	return cells
}
