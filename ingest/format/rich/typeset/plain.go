package typeset

import (
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
)

// Plain returns the document as one would type a quiz: a line for each paragraph, with its number or letter,
// Markdown's marks for headings and bold type, and tabs between the cells of a row.
func (d *Document) Plain() textfile.File {
	var s sheet
	s.typed(d.Paragraphs)
	return s.file(d)
}

func (s *sheet) typed(paragraphs []Paragraph) {
	var above Paragraph
	for _, p := range arrange(paragraphs, true) {
		// Without a gap, a paragraph below a list would be taken for the rest of its last item.
		if p.Apart || p.Heading > 0 || above.Rows != nil || p.Marker == "" && p.depth < above.depth {
			s.line(p.Place)
		}
		if above = p; p.Rows != nil {
			s.typedRows(p)
			continue
		}
		s.line(p.Place)
		if p.Heading > 0 {
			s.write("# ", strings.TrimSpace(p.typedMarker()+p.Text()))
			continue
		}
		s.write(strings.Repeat("   ", max(0, p.depth-1)), p.typedMarker())
		for _, run := range merged(p.Runs) {
			if bare := strings.TrimSpace(run.Text); run.Bold && bare != "" {
				run.Text = strings.Replace(run.Text, bare, "**"+bare+"**", 1)
			}
			s.write(run.Text)
		}
	}
}

func (p *Paragraph) typedMarker() string {
	switch p.Marker {
	case "":
		return ""
	case label(p.Marker):
		return p.Marker + ". "
	}
	return p.Marker + " "
}

// typedRows keeps rows of data on one line each. Where a table only lays out questions or options, its cells are read in turn.
func (s *sheet) typedRows(table Paragraph) {
	for _, row := range table.Rows {
		place, isLayout := table.Place, false
		texts := make([]string, len(row))
		for i, cell := range row {
			for _, p := range arrange(cell, true) {
				isLayout = isLayout || p.Rows != nil || len(row) == 1 || p.Marker != "" && (texts[i] != "" || i == 0)
				place, texts[i] = p.Place, textfile.Squeeze(texts[i]+" "+p.typedMarker()+p.Text())
			}
		}
		if isLayout {
			s.typed(slices.Concat(row...))
		} else {
			s.line(place)
			s.write(strings.Join(texts, "\t"))
		}
	}
}
