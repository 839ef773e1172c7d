// Package page lays a parsed text out as one tree of sections, boxes, blocks and sentences, and states it as facts.
// It decides nothing about steps: rules do.
package page

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/document"
	"procreason/ingest/format/prose"
)

// Kind is what a part is: one of the constants, or a kind of box.
type Kind string

// The kinds of part that are no boxes.
const (
	Section   Kind = "section"
	Heading   Kind = "heading"
	Title     Kind = "title"
	Paragraph Kind = "paragraph"
	Cell      Kind = "cell"
	Code      Kind = "code"
	Sentence  Kind = "sentence"
)

// Root is the section that holds the whole text, and None stands for no part.
const (
	Root = 0
	None = -1
)

// Part is a node of the tree.
type Part struct {
	Kind Kind
	// In is the part around this one, and Before the one before it there.
	In, Before int
	// Number is the author's for an item or a section. SaysStep is set if they wrote "Step 3".
	Number   string
	SaysStep bool
	// Label is that of a box, or the heading of a section.
	Label string
	// Block is that of a sentence, and the heading of a section.
	Block    *document.Block
	Sentence *document.Sentence
	// Skipped counts the tokens at the start of a sentence that only spell a number.
	Skipped int
	Code    *prose.Code
	// rank is that of a section's heading, and last the latest part right inside this one.
	rank, last int
	resumed    bool
}

// Page is a text's parts in the order of reading.
type Page struct {
	Parts []Part
	// Sentences counts the parts of that kind.
	Sentences int
	boxes     map[*prose.Box]int
	// section is the open section, and item the open item in it that began with "Step 3:", or None.
	section, item int
	block         int
}

// New returns an empty page.
func New() *Page {
	return &Page{Parts: []Part{{Kind: Section, In: None, Before: None, last: None}}, boxes: map[*prose.Box]int{}, item: None}
}

// Resume returns a page for the rest of a long text, on which this one's last sections are still open.
func (p *Page) Resume() *Page {
	next := New()
	var reopen func(section int)
	reopen = func(section int) {
		if section != Root {
			reopen(p.Parts[section].In)
			heading := *p.Parts[section].Block
			heading.Code = nil
			next.Add(&heading)
			next.Parts[next.section].resumed = true
		}
	}
	reopen(p.section)
	return next
}

func (p *Page) add(part Part, in int) int {
	id := len(p.Parts)
	part.In, part.Before, part.last = in, p.Parts[in].last, None
	p.Parts = append(p.Parts, part)
	p.Parts[in].last = id
	return id
}

// place returns the part for a box, which it adds on first sight.
func (p *Page) place(box *prose.Box) int {
	if box == nil {
		return max(p.section, p.item)
	}
	id, ok := p.boxes[box]
	if !ok {
		part := Part{Kind: Kind(box.Kind), Label: box.Label}
		if box.Kind == prose.Item {
			part.Number, part.Label = box.Label, ""
		}
		id = p.add(part, p.place(box.In))
		p.boxes[box] = id
		if item := &p.Parts[id]; item.Before == None && item.Number != "" && !slices.Contains([]string{"0", "1", "a", "A", "i"}, item.Number) {
			p.Parts[item.In].Label = "continued"
		}
	}
	return id
}

// Add appends a block, with its sentences and the code after it. The page keeps the block.
func (p *Page) Add(b *document.Block) {
	if code, ok := asCode(b); ok {
		p.add(Part{Kind: Code, Code: code}, p.place(b.In))
	} else {
		p.addText(b)
	}
	for i := range b.Code {
		p.add(Part{Kind: Code, Code: &b.Code[i]}, p.place(b.Code[i].In))
	}
}

func (p *Page) addText(b *document.Block) {
	number := numberOf(b)
	if !b.Continues {
		p.block = p.addBlock(b, number)
	}
	for i := range b.Sentences {
		s, skipped := &b.Sentences[i], 0
		for skipped < len(s.Tokens) && s.Start+s.Tokens[skipped].Start < number.length {
			skipped++
		}
		if skipped < len(s.Tokens) || len(b.Text) == number.length {
			p.add(Part{Kind: Sentence, Block: b, Sentence: s, Skipped: skipped % len(s.Tokens)}, p.block)
			p.Sentences++
		}
	}
}

func (p *Page) addBlock(b *document.Block, n number) int {
	kind := Paragraph
	switch {
	// A heading within a box opens no section. Unless it starts an item, it is a title there.
	case b.Titles, b.Kind == prose.Heading && b.In != nil && (b.In.Kind != prose.Item || p.boxes[b.In] != Root):
		kind = Title
	case b.In == nil && (b.Kind == prose.Heading || standsForHeading(b, n)):
		p.openSection(b, n)
		kind = Heading
	case b.In == nil && n.saysStep:
		// What follows "Step 3: Do this." belongs to it, up to the next step.
		p.item = p.add(Part{Kind: Kind(prose.Item), Number: n.text, SaysStep: true}, p.stepList())
	case b.Kind == prose.Cell:
		kind = Cell
	}
	in := p.place(b.In)
	if item := &p.Parts[in]; n.text != "" && item.Kind == Kind(prose.Item) && item.last == None {
		item.Number, item.SaysStep = n.text, n.saysStep
	}
	return p.add(Part{Kind: kind}, in)
}

// stepList returns the list of the section's paragraphs that start with "Step".
func (p *Page) stepList() int {
	if p.item != None {
		return p.Parts[p.item].In
	}
	return p.add(Part{Kind: Kind(prose.List)}, p.section)
}

func (p *Page) openSection(b *document.Block, n number) {
	rank := b.Level
	if b.Kind != prose.Heading {
		rank = prose.BoxTitle + 1
	}
	for p.Parts[p.section].rank >= max(1, rank) {
		p.section = p.Parts[p.section].In
	}
	section := Part{Kind: Section, Number: n.text, SaysStep: n.saysStep, Label: strings.TrimRight(b.Text, ": "), Block: b, rank: rank}
	p.section, p.item = p.add(section, p.section), None
}

// standsForHeading reports whether a paragraph is a short phrase in bold, or just "Step 3". "Note" heads only the next block.
func standsForHeading(b *document.Block, n number) bool {
	const longest = 80
	if n.saysStep && n.length == len(b.Text) {
		return true
	}
	bare := strings.TrimRight(b.Text, ": ")
	isBold := len(b.Spans) > 0 && b.Spans[len(b.Spans)-1].Style == prose.Strong && b.Spans[len(b.Spans)-1].From == 0 && b.Spans[len(b.Spans)-1].To >= len(bare)
	return isBold && len(bare) <= longest && !prose.NamesAdmonition(bare) && (n.text != "" || !strings.ContainsAny(b.Text[len(b.Text)-1:], ".!"))
}

// number is how a block starts that has "Step 3:" or "2.1" in its own text.
type number struct {
	text     string
	saysStep bool
	// length counts its bytes in the block.
	length int
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^\pL\pN\s]+ )?(?:(?i:step) ?#?(\d+(?:\.\d+)*[a-z]?|(?i:one|two|three|four|five|six|seven|eight|nine|ten))\b( ?[.:)–—-]+ ?| |$)|(\d{1,3}(?:\.\d+)*)(?: ?[.:)–—-] )|(\d{1,2}(?:\.\d+)+) )`)
})

func numberOf(b *document.Block) number {
	const longest = 32
	match := numberPattern().FindStringSubmatch(b.Text[:min(len(b.Text), longest)])
	if match == nil || b.Continues {
		return number{}
	}
	n := number{text: match[1] + match[3] + match[4], saysStep: match[1] != "", length: len(match[0])}
	// A checklist has bullets, and may have numbers after them.
	if b.Kind == prose.Heading || standsForHeading(b, n) || b.Kind == prose.ListItem && !b.Ordered && match[3] != "" && strings.HasSuffix(match[0], match[3]+". ") {
		return n
	}
	// In running text, "Step 3 is optional" and "2.5 litres" number nothing.
	if rest := b.Text[n.length:]; !n.saysStep || match[2] == " " && strings.ToLower(rest[:min(1, len(rest))]) == rest[:min(1, len(rest))] {
		return number{}
	}
	return n
}

// Phrase returns the text of a sentence from one token to another, as facts count them.
func (p *Part) Phrase(from, to int) string {
	tokens := p.Sentence.Tokens[p.Skipped:]
	if from, to = max(from, 1), min(to, len(tokens)); from > to {
		return ""
	}
	return p.Sentence.Text[tokens[from-1].Start:tokens[to-1].End]
}

// Text returns the text of a sentence, without the number that it starts with.
func (p *Part) Text() string { return p.Phrase(1, len(p.Sentence.Tokens)) }
