// Package typeset holds the paragraphs of a Word file, slides or a PDF, and writes them out
// as HTML for the reader of prose, or as plain text for the reader of quizzes.
package typeset

import (
	"fmt"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
)

// Document is the text of a file, in reading order.
type Document struct {
	Name string
	// Unit is what places count: "page", "slide" or "paragraph".
	Unit       string
	Paragraphs []Paragraph
	omissions  []omission
}

// Paragraph is a paragraph, or else a table.
type Paragraph struct {
	Runs []Run
	// Place is the page, slide or paragraph on which it starts.
	Place int
	// Heading is a heading's rank, from 1.
	Heading int
	// Marker is the bullet, number or letter before it, as it is shown.
	Marker string
	// Indent is where its marker or else its text starts, in points.
	Indent float64
	// Apart says that empty space stands above it.
	Apart bool
	Rows  [][]Cell
	// depth counts the lists around it, and opensList says that it is the first item of the innermost.
	depth     int
	opensList bool
}

// Cell is a cell of a table.
type Cell []Paragraph

// Run is text in one style. It may hold tabs and line breaks.
type Run struct {
	Text       string
	Bold, Code bool
	// Place is set if the paragraph goes on to a later page here.
	Place int
}

// Bullet is the Marker of an item without a number.
const Bullet = "•"

// Text returns the paragraph's words, without its marker.
func (p *Paragraph) Text() string {
	var text strings.Builder
	for _, run := range p.Runs {
		text.WriteString(run.Text)
	}
	return text.String()
}

// IsEmpty reports whether there is nothing to read.
func (p *Paragraph) IsEmpty() bool { return p.Rows == nil && p.all(func(Run) bool { return false }) }

// IsBold reports whether all of the paragraph is in bold type.
func (p *Paragraph) IsBold() bool { return !p.IsEmpty() && p.all(func(r Run) bool { return r.Bold }) }

// IsCode reports whether the paragraph is a line of code: all in typewriter type, and no heading or item.
func (p *Paragraph) IsCode() bool {
	return p.Rows == nil && p.Marker == "" && p.Heading == 0 && !p.IsEmpty() && p.all(func(r Run) bool { return r.Code })
}

func (p *Paragraph) all(holds func(Run) bool) bool {
	return !slices.ContainsFunc(p.Runs, func(r Run) bool { return !holds(r) && strings.TrimSpace(r.Text) != "" })
}

// omission is a kind of content that is not read, with the places that have it.
type omission struct {
	what   string
	places []int
}

// Omit notes that something at a place is not read. The place is 0 for what belongs to the whole file.
func (d *Document) Omit(what string, place int) {
	i := slices.IndexFunc(d.omissions, func(o omission) bool { return o.what == what })
	if i < 0 {
		i, d.omissions = len(d.omissions), append(d.omissions, omission{what: what})
	}
	if o := &d.omissions[i]; place > 0 && (o.places == nil || o.places[len(o.places)-1] != place) {
		o.places = append(o.places, place)
	}
}

func (d *Document) skipped() (parts []string) {
	const shown = 5
	for _, o := range d.omissions {
		places := strings.ReplaceAll(strings.Trim(fmt.Sprint(o.places[:min(len(o.places), shown)]), "[]"), " ", ", ")
		switch n := len(o.places); {
		case n > shown:
			places = fmt.Sprintf(" (%ss %s and %d more)", d.Unit, places, n-shown)
		case n > 1:
			places = fmt.Sprintf(" (%ss %s)", d.Unit, places)
		case n == 1:
			places = fmt.Sprintf(" (%s %s)", d.Unit, places)
		}
		parts = append(parts, fmt.Sprintf("%s: %s%s", d.Name, o.what, places))
	}
	return parts
}

// sheet gathers lines of text, and the place of each.
type sheet struct {
	text   strings.Builder
	places []int
}

// line starts a line.
func (s *sheet) line(place int) {
	if s.places != nil {
		s.text.WriteByte('\n')
	}
	s.places = append(s.places, place)
}

func (s *sheet) write(texts ...string) {
	for _, text := range texts {
		s.text.WriteString(text)
	}
}

func (s *sheet) file(d *Document) textfile.File {
	return textfile.File{Name: d.Name, Text: s.text.String() + "\n", Origin: &textfile.Origin{Unit: d.Unit, Places: s.places, Skipped: d.skipped()}}
}
