package prose

import (
	"strconv"
	"strings"
)

// BoxKind is what holds blocks together on the page.
type BoxKind string

// The kinds of box.
const (
	List BoxKind = "list"
	Item BoxKind = "item"
	// Admonition is a note, tip, warning or the like, which the markup sets apart.
	Admonition BoxKind = "admonition"
	Quote      BoxKind = "quote"
	// Tab is one of several panes, of which a reader sees one at a time.
	Tab BoxKind = "tab"
	// Details is a part that a reader has to unfold.
	Details  BoxKind = "details"
	Footnote BoxKind = "footnote"
	Table    BoxKind = "table"
	Row      BoxKind = "row"
)

// Box is a part of the page that holds blocks, code and other boxes.
type Box struct {
	Kind BoxKind
	// Label is an item's number or letter as its author wrote it, an admonition's kind in lower case, or a tab's name.
	Label string
	// In is the box around this one, or nil.
	In *Box
	// next is the number of a list's next item, and numerals how HTML spells it: "1", "a" or "A". Bullets have none.
	next     int
	numerals string
}

// Code is a block of code, sample output or configuration.
type Code struct {
	// Language is what the markup calls it, in lower case, or "".
	Language string
	Text     string
	Line     int
	In       *Box
}

// Comment is a remark in the file that its readers do not see.
type Comment struct {
	Text string
	Line int
	// Alone says that no word stands before it on its line.
	Alone bool
}

// Style is how a run of text is set.
type Style string

// The styles.
const (
	Strong  Style = "bold"
	Literal Style = "code"
	Link    Style = "link"
)

// Span is a styled run of a block's text, in bytes.
type Span struct {
	Style    Style
	From, To int
}

func styleOf(tag string) Style {
	switch tag {
	case "b", "strong":
		return Strong
	case "code", "kbd", "samp", "tt":
		return Literal
	case "a":
		return Link
	}
	return ""
}

// newBox returns the box that an element opens inside another, or else that other one.
func newBox(tag string, m marks, in *Box) *Box {
	box := &Box{Kind: m.box, Label: m.label, In: in}
	switch {
	case m.box != "":
	case tag == "ul":
		box.Kind = List
	case tag == "ol":
		box.Kind, box.numerals, box.next = List, "1", 1
		if m.numerals != "" {
			box.numerals = m.numerals
		}
		if start, err := strconv.Atoi(m.number); err == nil {
			box.next = start
		}
	case tag == "li":
		box.Kind, box.Label = Item, in.nextLabel(m.number)
	case tag == "blockquote":
		box.Kind = Quote
	case tag == "details":
		box.Kind = Details
	case tag == "table":
		box.Kind = Table
	case tag == "tr":
		box.Kind = Row
	default:
		return in
	}
	return box
}

// nextLabel returns the label of a list's next item, which may have been given one.
func (list *Box) nextLabel(given string) string {
	if list == nil || list.numerals == "" {
		return given
	}
	if number, err := strconv.Atoi(given); err == nil {
		list.next = number
	} else if given != "" {
		return given
	}
	number := list.next
	if list.next++; strings.EqualFold(list.numerals, "a") && number >= 1 && number <= 26 {
		return string(list.numerals[0] + byte(number-1))
	}
	return strconv.Itoa(number)
}

// addCode puts code after the latest block. Code that no text comes before has nothing to belong to.
func addCode(blocks []Block, code Code) {
	code.Text = strings.TrimRight(strings.TrimLeft(code.Text, "\n"), " \t\n")
	if n := len(blocks); n > 0 && code.Text != "" {
		blocks[n-1].Code = append(blocks[n-1].Code, code)
	}
}

// dropAnchor takes off the sign that ends a heading and links to it.
func (b *Block) dropAnchor() {
	last := len(b.Spans) - 1
	if b.Kind != Heading || last < 0 || b.Spans[last].Style != Link || b.Spans[last].From == 0 {
		return
	}
	if sign := b.Text[b.Spans[last].From:]; sign == "#" || sign == "¶" || sign == "🔗" {
		b.Text, b.Spans = strings.TrimSpace(b.Text[:b.Spans[last].From]), b.Spans[:last]
	}
}
