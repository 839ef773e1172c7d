package prose

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
)

// scope is an open element, with what its text inherits.
type scope struct {
	tag string
	// block is the kind of block that text here makes.
	block             Block
	hidden, bold      bool
	listDepth         int
	ordered, lettered bool
	// verbatim says that text here is code, in that language if it is known.
	verbatim bool
	language string
	namesTab bool
	// styledFrom is the size of the draft when the element opened.
	styledFrom int
}

// outline turns a stream of tags and text into blocks. HTML and Markdown both feed it.
type outline struct {
	file     string
	scopes   []scope
	draft    draft
	blocks   []Block
	comments []Comment
	// tabNames holds the names of the tabs to come.
	tabNames []string
	// code is the open block of code, and codeText its text so far.
	code     Code
	codeText []byte
	// boldText is the text of the open bold element, and term that of the last <dt>.
	boldText []byte
	term     string
	// rowStart is the first block of the open table row. In a glossary's table, rows become entries.
	rowStart      int
	glossaryTable bool
	err           error
}

func newOutline(file string) *outline { return &outline{file: file, scopes: []scope{{}}} }

func (o *outline) top() *scope { return &o.scopes[len(o.scopes)-1] }

func (o *outline) text(text string, line int) {
	if o.top().hidden {
		return
	}
	if o.top().verbatim {
		o.codeText = append(o.codeText, text...)
		return
	}
	if o.top().bold {
		o.boldText = append(o.boldText, text...)
	}
	for piece := range strings.SplitSeq(text, "\n") {
		o.draft.add(piece, line)
		line++
	}
}

// open starts an element, after closing those that it ends without saying so.
func (o *outline) open(tag string, m marks, line int) {
	if isBlock(tag) {
		o.closeImplied(tag)
		if !o.top().hidden {
			o.flush()
		}
	}
	if m == (marks{}) && o.isLeftOpen(tag) {
		return
	}
	if len(o.scopes) > maxNesting {
		o.err = tooDeep(o.file, line)
		return
	}
	s := *o.top()
	namesButton := tag == "button" && s.tag == "p" // as in "Press Start"
	s.tag, s.hidden = tag, s.hidden || m.hidden || isHidden(tag) && !namesButton
	s.bold = s.bold || m.term || tag == "b" || tag == "strong" || tag == "dfn"
	s.block.Aside = s.block.Aside || m.aside
	s.block.In, s.block.Titles = newBox(tag, m, s.block.In), s.block.Titles || m.boxTitle || tag == "summary"
	s.language, s.styledFrom = cmp.Or(m.language, s.language), o.draft.size
	s.namesTab = s.namesTab || m.tabName
	if tag == "pre" && !s.verbatim {
		s.verbatim, o.code = true, Code{Line: line, In: s.block.In}
	}
	if s.verbatim {
		o.code.Language = cmp.Or(s.language, o.code.Language)
	}
	switch tag {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.block.Kind, s.block.Level = Heading, int(tag[1]-'0')
	case "ul", "ol":
		s.listDepth, s.ordered, s.lettered = s.listDepth+1, tag == "ol", strings.EqualFold(m.numerals, "a")
	case "li":
		s.block.Kind, s.block.Level = ListItem, max(1, s.listDepth)
		s.block.Ordered, s.block.Lettered = s.ordered, s.lettered
	case "dd":
		s.block.Kind = GlossaryEntry
	case "td", "th", "caption":
		s.block.Kind = Cell
		if row := s.block.In; tag == "th" && row != nil && row.Kind == Row {
			row.Label = "header"
		}
	case "table":
		o.glossaryTable = false
	case "tr":
		o.rowStart = len(o.blocks)
	case "div":
		if m.title {
			s.block.Kind, s.block.Level = Heading, BoxTitle
		}
	}
	o.scopes = append(o.scopes, s)
}

// isLeftOpen reports whether a formatting element is open several times over. Old pages never close them, and browsers allow that.
func (o *outline) isLeftOpen(tag string) bool {
	const several = 3
	if !slices.Contains([]string{"a", "b", "big", "em", "font", "i", "small", "strong", "u"}, tag) {
		return false
	}
	open := 0
	for i := range o.scopes {
		if o.scopes[i].tag == tag {
			open++
		}
	}
	return open >= several
}

// BoxTitle is the rank of the title of a box, which heads no section.
const BoxTitle = 7

func (o *outline) closeImplied(tag string) {
	ends := []string{"p"}
	switch tag {
	case "li":
		ends = append(ends, "li")
	case "dt", "dd":
		ends = append(ends, "dt", "dd")
	case "td", "th":
		ends = append(ends, "td", "th")
	case "tr":
		ends = append(ends, "td", "th", "tr")
	}
	for i := len(o.scopes) - 1; i > 0; i-- {
		if open := o.scopes[i].tag; slices.Contains(ends, open) {
			o.closeTo(i)
		} else if isBlock(open) {
			return
		}
	}
}

// close ends the innermost element with that tag, if one is open.
func (o *outline) close(tag string) {
	for i := len(o.scopes) - 1; i > 0; i-- {
		if o.scopes[i].tag == tag {
			o.closeTo(i)
			return
		}
	}
}

func (o *outline) closeTo(depth int) {
	for len(o.scopes) > depth {
		s := *o.top()
		if s.bold && !o.scopes[len(o.scopes)-2].bold {
			if phrase := textfile.Squeeze(string(o.boldText)); phrase != "" {
				o.draft.bold = append(o.draft.bold, phrase)
			}
			o.boldText = o.boldText[:0]
		}
		if style := styleOf(s.tag); style != "" && s.styledFrom < o.draft.size {
			o.draft.styled = append(o.draft.styled, styledText{style, s.styledFrom, o.draft.size})
		}
		if s.verbatim && isBlock(s.tag) && !bytes.HasSuffix(o.codeText, []byte("\n")) {
			o.codeText = append(o.codeText, '\n') // some pages make an element of each line
		}
		if s.verbatim && !o.scopes[len(o.scopes)-2].verbatim {
			o.code.Text, o.codeText = string(o.codeText), o.codeText[:0]
			addCode(o.blocks, o.code)
		}
		if isBlock(s.tag) && !s.hidden {
			o.flush()
		}
		if s.tag == "tr" {
			o.endRow()
		}
		o.scopes = o.scopes[:len(o.scopes)-1]
	}
}

func (o *outline) flush() {
	block := o.top().block
	if !o.draft.fill(&block) {
		return
	}
	if slices.ContainsFunc(o.scopes, func(s scope) bool { return s.tag == "dt" }) {
		o.term = strings.TrimRight(block.Text, ": ")
		return
	}
	block.dropAnchor()
	if block.Kind == GlossaryEntry {
		if block.Term = o.term; o.term == "" {
			block.Kind = Paragraph
		}
	}
	o.blocks = append(o.blocks, block)
	// What follows in the same list item goes on with it, and is no new item.
	for i := len(o.scopes) - 1; o.scopes[i].block.Kind == ListItem; i-- {
		o.scopes[i].block.Kind = Paragraph
		if o.scopes[i].tag == "li" {
			break
		}
	}
}

func (o *outline) endRow() {
	row := o.blocks[min(o.rowStart, len(o.blocks)):]
	if len(row) < 2 {
		return
	}
	switch strings.ToLower(row[1].Text) {
	case "definition", "meaning", "description", "what happens", "what it means":
		o.glossaryTable = true
	default:
		if o.glossaryTable {
			row[1].Kind, row[1].Term = GlossaryEntry, row[0].Text
			o.blocks = slices.Delete(o.blocks, o.rowStart, o.rowStart+1)
		}
	}
}

func (o *outline) finish() (Document, error) {
	o.closeTo(1)
	o.flush()
	return Document{Blocks: o.blocks, Comments: o.comments}, o.err
}
