// Package prose cuts plain text, Markdown and HTML into blocks of running text that know their lines.
// Code blocks and comments are kept beside the text. Markup, scripts, navigation and formulas are left out.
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
	if file.Origin != nil {
		return HTML, nil
	}
	if format, ok := FormatOf(file.Name); ok && !file.IsTurtle() {
		return format, nil
	}
	kind := file.DataKind()
	switch extension := strings.ToLower(filepath.Ext(file.Name)); {
	case slices.Contains(dataExtensions, extension):
		return Plain, notProse(file, "a "+extension+" file")
	case kind != "":
		return Plain, notProse(file, kind)
	}
	return FormatOfText(file.Text), nil
}

// FormatOfText tells the format of running text from how it starts.
func FormatOfText(text string) Format {
	switch start := "\n" + strings.TrimSpace(text[:min(len(text), 1<<14)]); {
	case strings.HasPrefix(start, "\n<") && strings.Contains(start, "</"):
		return HTML
	case looksLikeMarkdown(start):
		return Markdown
	}
	return Plain
}

// looksLikeMarkdown reports whether the start of a text, after a newline, has a mark that plain text seldom has.
func looksLikeMarkdown(start string) bool {
	marks := []string{"\n# ", "\n## ", "\n### ", "**", "](", "> [!", "\n!!! ", "\n:::", `=== "`, " `", "\n---\ntitle:"}
	// Old plain text quotes `like this', which leaves no closing backtick.
	return slices.ContainsFunc(marks, func(mark string) bool {
		_, after, found := strings.Cut(start, mark)
		line, _, _ := strings.Cut(after, "\n")
		return found && (mark != " `" || strings.Contains(line, "`") && !strings.Contains(line, "'"))
	})
}

func notProse(file textfile.File, kind string) error {
	return &textfile.OtherKind{Fault: diag.At(file.Name, 0, "this is %s, not running text", kind).WithHint("give plain text, Markdown or HTML")}
}

// Document is the text of a file.
type Document struct {
	File string
	// Title is a heading that the front matter gives. Its Text is empty if there is none.
	Title    Block
	Blocks   []Block
	Comments []Comment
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
	// Titles says that the block is the title of the box that it is in.
	Titles bool
	// Level is a heading's rank or a list item's depth, from 1. A later paragraph of a list item has its depth too.
	Level int
	Text  string
	// Term is what a glossary entry defines, and Bold holds the phrases set in bold or marked as terms.
	Term  string
	Bold  []string
	Spans []Span
	// In is the innermost box around the block, or nil. Code holds the code between this block and the next.
	In   *Box
	Code []Code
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

// Read returns the text of a file.
func Read(file textfile.File, format Format) (d Document, err error) {
	name, origin := file.Name, file.Origin // so that a long text is not kept in memory for their sake
	switch format {
	case Markdown:
		d, err = readMarkdown(file)
	case HTML:
		d, err = readHTML(file)
	default:
		if d.Blocks = readFlashcards(file); d.Blocks == nil {
			d.Blocks = readPlain(file)
		}
	}
	d.File, d.Blocks = name, findGlossaries(d.Blocks)
	d.cite(origin)
	return d, origin.Relocate(err)
}
