package typeset

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/format/prose"
)

// arrange cuts paragraphs at their line breaks, takes off the markers that were typed, and nests the lists.
// Empty paragraphs become space. A break in mid-sentence is kept unless every line is to stand alone.
func arrange(paragraphs []Paragraph, byLine bool) (arranged []Paragraph) {
	var lists nesting
	apart := false
	for _, whole := range paragraphs {
		for _, p := range whole.lines(byLine) {
			if p.IsEmpty() {
				apart = true
				continue
			}
			if p.Marker == "" && p.Heading == 0 && !p.IsCode() {
				p.takeMarker()
			}
			p.Apart, apart = p.Apart || apart, false
			lists.place(&p)
			arranged = append(arranged, p)
		}
	}
	return arranged
}

func (p Paragraph) lines(byLine bool) []Paragraph {
	texts := strings.Split(p.Text(), "\n")
	if len(texts) == 1 {
		return []Paragraph{p}
	}
	lines, n, isCode := []Paragraph{p}, 0, p.IsCode()
	lines[0].Runs = nil
	for _, run := range p.Runs {
		for i, piece := range strings.Split(run.Text, "\n") {
			if i > 0 {
				n++
				if byLine || isCode || p.Heading == 0 && (prose.EndsSentence(texts[n-1]) || texts[n-1] == "" || MarkerOf(texts[n]) != "") {
					next := Paragraph{Place: p.Place, Indent: p.Indent}
					if p.Marker != "" {
						next.Indent += 2 * sameIndent // it stays in the item
					}
					lines = append(lines, next)
				} else {
					piece = " " + piece
				}
			}
			last := &lines[len(lines)-1]
			last.Runs = append(last.Runs, Run{Text: piece, Bold: run.Bold, Code: run.Code, Place: run.Place})
		}
	}
	return lines
}

// MarkerOf returns the start of a line up to the end of its bullet, number or letter, or "" if it has none.
func MarkerOf(line string) string {
	bare := strings.TrimLeftFunc(line, unicode.IsSpace)
	marker := prose.ItemMarker(strings.ReplaceAll(bare[:min(len(bare), 16)], "\t", " "))
	if marker == "" || len(marker) == len(bare) {
		return ""
	}
	return line[:len(line)-len(bare)+len(marker)]
}

func (p *Paragraph) takeMarker() {
	marker := MarkerOf(p.Text())
	if marker == "" {
		return
	}
	const tab, space = 36, 4
	indent := marker[:len(marker)-len(strings.TrimLeft(marker, " \t"))]
	p.Indent += float64(tab*strings.Count(indent, "\t") + space*strings.Count(indent, " "))
	p.Marker, p.Runs = strings.TrimSpace(marker), slices.Clone(p.Runs)
	for i, left := 0, len(marker); left > 0; i++ {
		cut := min(left, len(p.Runs[i].Text))
		p.Runs[i].Text, left = p.Runs[i].Text[cut:], left-cut
	}
}

// label returns the number or letter in a marker such as "(a)", "2.1" or "Step 3:". A bullet has none.
func label(marker string) string {
	words := strings.FieldsFunc(marker, func(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return ""
	}
	return strings.Trim(words[len(words)-1], ".")
}

// numerals tells markers that cannot belong to one list: "" for bullets, "a", "A", "1", "1." for 2.1, and so on.
func numerals(marker string) string {
	switch label := label(marker); {
	case label == "":
		return ""
	case strings.ContainsFunc(label, unicode.IsDigit):
		return "1" + strings.Repeat(".", strings.Count(label, "."))
	case label == strings.ToLower(label):
		return "a"
	}
	return "A"
}

// sameIndent is the difference in points that the eye takes for none, as between "9." and "10." set flush right.
const sameIndent = 7

// maxDepth keeps lists that creep to the right within what the reader of prose takes.
const maxDepth = 12

// nesting holds the open lists. It goes by what a reader sees, since authors seldom use a list's own levels.
type nesting []openList

type openList struct {
	indent   float64
	numerals string
}

func (n *nesting) place(p *Paragraph) {
	open := *n
	closeWhile := func(ends func(openList) bool) {
		for len(open) > 0 && ends(open[len(open)-1]) {
			open = open[:len(open)-1]
		}
	}
	switch own := (openList{p.Indent, numerals(p.Marker)}); {
	case p.Heading > 0:
		open = nil
	case p.IsCode():
	case p.Marker == "":
		closeWhile(func(l openList) bool { return l.indent+sameIndent >= p.Indent })
	default:
		closeWhile(func(l openList) bool { return l.indent > p.Indent+sameIndent })
		inLine := func(l openList) bool { return l.indent+sameIndent >= p.Indent }
		if i := slices.IndexFunc(open, func(l openList) bool { return inLine(l) && l.numerals == own.numerals }); i >= 0 {
			open, p.opensList = open[:i+1], slices.Contains([]string{"1", "a", "A"}, label(p.Marker))
			break
		}
		// Without an indent, letters and bullets still go under a number, but nothing goes under a bullet.
		closeWhile(func(l openList) bool { return inLine(l) && (l.numerals == "" || own.numerals == "1") })
		open, p.opensList = append(open[:min(len(open), maxDepth-1)], own), true
	}
	*n, p.depth = open, len(open)
}
