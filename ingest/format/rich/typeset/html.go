package typeset

import (
	"cmp"
	"html"
	"strconv"
	"strings"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

// HTML returns the document as running text, with a line for each paragraph.
func (d *Document) HTML() textfile.File {
	var s sheet
	s.blocks(d.Paragraphs, false)
	return s.file(d)
}

func (s *sheet) blocks(paragraphs []Paragraph, inCell bool) {
	var ends []string // the tags that end each open list, with its last item
	closeTo := func(depth int) {
		for ; len(ends) > depth; ends = ends[:len(ends)-1] {
			s.write(ends[len(ends)-1])
		}
	}
	paragraphs = arrange(paragraphs, false)
	for i, p := range paragraphs {
		if closeTo(p.depth); p.opensList {
			closeTo(p.depth - 1)
		}
		s.line(p.Place)
		switch {
		case p.Rows != nil:
			s.table(p)
		case p.Heading > 0 || !inCell && p.standsForHeading():
			rank := strconv.Itoa(min(cmp.Or(p.Heading, lowestRank), lowestRank))
			s.write("<h", rank, ">", html.EscapeString(textfile.Squeeze(p.Marker+" "+p.Text())), "</h", rank, ">")
		case p.Marker != "":
			if p.opensList {
				start, end := listTags(p.Marker)
				s.write(start)
				ends = append(ends, "</li>"+end)
			}
			s.write(`<li value="`, label(p.Marker), `">`)
			s.runs(p.Runs)
		case p.IsCode() && (i > 0 || inCell): // code that no text comes before would belong to nothing
			if i == 0 || i == 1 && !inCell || !paragraphs[i-1].IsCode() {
				s.write("<pre>")
			}
			if s.write(html.EscapeString(p.Text())); i+1 == len(paragraphs) || !paragraphs[i+1].IsCode() {
				s.write("</pre>")
			}
		default:
			s.write("<p>")
			s.runs(p.Runs)
			s.write("</p>")
		}
	}
	closeTo(0)
}

const lowestRank = 6

// standsForHeading reports whether a paragraph is a heading that was only set in bold.
func (p *Paragraph) standsForHeading() bool {
	const longest = 70
	text := strings.TrimSpace(p.Text())
	return p.Marker == "" && p.depth == 0 && p.IsBold() && len(text) <= longest && !prose.EndsSentence(text) && !prose.NamesAdmonition(text)
}

func listTags(marker string) (start, end string) {
	switch numerals(marker) {
	case "":
		return "<ul>", "</ul>"
	case "a", "A":
		return `<ol type="a">`, "</ol>"
	}
	return "<ol>", "</ol>"
}

func (s *sheet) table(p Paragraph) {
	s.write("<table>")
	for i, row := range p.Rows {
		tag := "td"
		if i == 0 && isHeader(row) {
			tag = "th"
		}
		s.write("<tr>")
		for _, cell := range row {
			s.write("<", tag, ">")
			s.blocks(cell, true)
			s.write("</", tag, ">")
		}
		s.write("</tr>")
	}
	s.write("</table>")
}

func isHeader(row []Cell) bool {
	for _, cell := range row {
		if len(cell) != 1 || !cell[0].IsBold() {
			return false
		}
	}
	return len(row) > 1
}

func (s *sheet) runs(runs []Run) {
	for _, run := range merged(runs) {
		if run.Place > 0 {
			s.line(run.Place)
		}
		text := html.EscapeString(run.Text)
		if run.Code {
			text = "<code>" + text + "</code>"
		}
		if run.Bold {
			text = "<b>" + text + "</b>"
		}
		s.write(text)
	}
}

// merged joins neighbours of one style, since editors cut runs anywhere, even within a word.
func merged(runs []Run) (joined []Run) {
	for len(runs) > 0 {
		first, n := runs[0], 1
		for n < len(runs) && runs[n].Place == 0 && (runs[n].Bold == first.Bold && runs[n].Code == first.Code || strings.TrimSpace(runs[n].Text) == "") {
			n++
		}
		first.Text = (&Paragraph{Runs: runs[:n]}).Text()
		joined, runs = append(joined, first), runs[n:]
	}
	return joined
}
