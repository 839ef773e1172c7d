// Package prose cuts plain text, Markdown and HTML into blocks of running text that know their lines.
// Code blocks, markup, scripts, navigation and formulas are left out.
package prose

import (
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Format is a way of marking up text.
type Format uint8

// The formats.
const (
	Plain Format = iota
	Markdown
	HTML
)

// FormatOf returns the format that a path's extension names, if it names one.
func FormatOf(path string) (Format, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".txt", ".text":
		return Plain, true
	case ".md", ".markdown", ".mdown", ".mdx":
		return Markdown, true
	case ".html", ".htm", ".xhtml":
		return HTML, true
	}
	return Plain, false
}

// dataExtensions end the names of files that hold data, whose syntax would be taken for sentences.
var dataExtensions = []string{".csv", ".tsv", ".json", ".jsonl", ".jsonld", ".nq", ".nt", ".dl", ".rs3", ".rs4", ".dis", ".rsd", ".rels"}

// Guess returns the format of a file from its name or, failing that, from how its text starts. It refuses data.
func Guess(file textfile.File) (Format, error) {
	if format, ok := FormatOf(file.Name); ok {
		return format, nil
	}
	start := "\n" + strings.TrimSpace(file.Text[:min(len(file.Text), 1<<14)])
	members, inObject := strings.CutPrefix(strings.TrimLeft(start, "[ \t\n"), "{")
	switch extension := strings.ToLower(filepath.Ext(file.Name)); {
	case slices.Contains(dataExtensions, extension):
		return Plain, notProse(file, "a "+extension+" file")
	case inObject && strings.HasPrefix(strings.TrimSpace(members), `"`):
		return Plain, notProse(file, "JSON")
	case strings.HasPrefix(start, "\n<") && strings.Contains(start, "</"):
		return HTML, nil
	case strings.Contains(start, "\n# ") || strings.Contains(start, "\n## ") || strings.Contains(start, "**"):
		return Markdown, nil
	}
	return Plain, nil
}

func notProse(file textfile.File, kind string) error {
	return &textfile.OtherKind{Fault: diag.At(file.Name, 0, "this is %s, not running text", kind).WithHint("give plain text, Markdown or HTML")}
}

// Document is the text of a file.
type Document struct {
	File   string
	Blocks []Block
}

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	ListItem
	GlossaryEntry
	// Cell is a cell of a table that is not a glossary.
	Cell
)

// Block is a run of text on one line, with single spaces.
type Block struct {
	Kind Kind
	// Ordered says that a list item is numbered or lettered, and Lettered that it is the latter.
	Ordered, Lettered bool
	// Aside says that the markup calls the block an exercise, a solution or a list of objectives.
	Aside bool
	// Level is a heading's rank or a list item's depth, from 1. A later paragraph of a list item has its depth too.
	Level int
	Text  string
	// Term is what a glossary entry defines, and Bold holds the phrases set in bold or marked as terms.
	Term string
	Bold []string
	// Line is the line on which the text starts, and breaks says where its later lines start.
	Line   int
	breaks []lineBreak
}

type lineBreak struct{ offset, line int }

// LineAt returns the line of the file on which a byte of Text stands.
func (b *Block) LineAt(offset int) int {
	after := sort.Search(len(b.breaks), func(i int) bool { return b.breaks[i].offset > offset })
	if after == 0 {
		return b.Line
	}
	return b.breaks[after-1].line
}

// Read returns the blocks of a file.
func Read(file textfile.File, format Format) (Document, error) {
	var blocks []Block
	var err error
	switch format {
	case Markdown:
		blocks, err = readMarkdown(file)
	case HTML:
		blocks, err = readHTML(file)
	default:
		blocks = readPlain(file)
	}
	return Document{File: file.Name, Blocks: findGlossaries(blocks)}, err
}

// draft gathers the text of a block, line by line.
type draft struct {
	lines []draftLine
	bold  []string
}

type draftLine struct {
	number int
	text   []byte
}

func (d *draft) add(text string, line int) {
	if n := len(d.lines); n == 0 || d.lines[n-1].number != line {
		d.lines = append(d.lines, draftLine{number: line})
	}
	last := &d.lines[len(d.lines)-1]
	last.text = append(last.text, text...)
}

// fill moves the gathered text into a block, and reports whether there was any.
func (d *draft) fill(b *Block) bool {
	var text []byte
	for _, line := range d.lines {
		piece := closeGaps(textfile.Squeeze(string(line.text)))
		switch {
		case piece == "":
			continue
		case text == nil:
			b.Line = line.number
		default:
			text = joinLines(text, piece)
			b.breaks = append(b.breaks, lineBreak{len(text), line.number})
		}
		text = append(text, piece...)
	}
	b.Text, b.Bold = string(text), d.bold
	d.lines, d.bold = d.lines[:0], nil
	return b.Text != ""
}
