package discourse

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
	"procreason/ingest/format/prose"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// Text builds and labels the Document of a text whose blocks arrive in order, a run at a time.
type Text struct {
	Document
	// Stored, if set, is shown the units and links from these on, once they are in a batch and before they are forgotten.
	Stored   func(d *Document, firstUnit, firstLink int)
	labeller *Labeller
	outline  outline
	namer    *process.Namer
}

// NewText starts the document of a file.
func (l *Labeller) NewText(file string) *Text {
	return &Text{Document: Document{File: file}, labeller: l, namer: process.NewNamer(file)}
}

// Add cuts blocks into units, links and labels them. If there is a batch, what it found moves to that.
func (t *Text) Add(ctx context.Context, blocks []document.Block, b *graph.Batch) error {
	cuts := make([]cutBlock, len(blocks))
	err := parallel.Each(ctx, len(blocks), "", nil, func(i int) error {
		cuts[i] = cut(&blocks[i])
		return nil
	})
	if err != nil {
		return err
	}
	oldUnits, oldLinks := len(t.Units), len(t.Links)
	var sectionEnds []int
	for i := range blocks {
		t.place(&blocks[i].Block, &cuts[i])
		if i+1 == len(blocks) || blocks[i+1].Kind == prose.Heading {
			slices.SortFunc(t.outline.links, inReadingOrder)
			t.Links, t.outline.links = append(t.Links, t.outline.links...), nil
			sectionEnds = append(sectionEnds, len(t.Links))
		}
	}
	t.Survey(t.Links[oldLinks:], oldUnits)
	if err := t.labeller.label(ctx, &t.Document, t.Links[oldLinks:], nil); err != nil {
		return err
	}
	from := oldLinks
	for _, to := range sectionEnds {
		chainSteps(t.Links[from:to])
		from = to
	}
	if b == nil {
		t.forgetParses(oldUnits)
	} else {
		t.store(b, t.namer, oldUnits, oldLinks)
		if t.Stored != nil {
			t.Stored(&t.Document, oldUnits, oldLinks)
		}
		t.forget()
	}
	return nil
}

func inReadingOrder(a, b Link) int { return cmp.Or(a.Second-b.Second, b.First-a.First) }

// cutBlock is a block's units, joined into passages: a command with the remarks that follow it, or a run of statements.
type cutBlock struct {
	Document
	heads []int
	// passages holds the root of each. A last sentence that leads in to what follows stands apart.
	passages []int
	leadIn   int
}

func cut(block *document.Block) cutBlock {
	c := cutBlock{leadIn: units.Absent}
	var sentences [][]int
	for i := range block.Sentences {
		s := &block.Sentences[i]
		var members []int
		for _, clause := range clausesOf(block, s) {
			u := NewUnit(clause, s.Events, block.LineAt(s.Start+clause.Token(clause.Span.From).Start))
			u.sentenceNode = s.Node
			members, c.Units = append(members, len(c.Units)), append(c.Units, u)
		}
		sentences = append(sentences, members)
	}
	clauses, roots := c.Clauses(0, len(c.Units)), make([]int, len(sentences))
	c.heads = make([]int, len(clauses))
	for i, members := range sentences {
		roots[i] = units.Builtin().JoinSentence(clauses, members, c.heads)
	}
	if last := len(roots) - 1; block.Kind == prose.Paragraph && c.endsInColon() && !c.Units[roots[last]].isCommand() {
		roots, c.leadIn = roots[:last], roots[last]
	}
	c.joinPassages(clauses, roots)
	return c
}

func (c *cutBlock) endsInColon() bool {
	return len(c.Units) > 0 && strings.HasSuffix(c.Units[len(c.Units)-1].Text, ":")
}

// clausesOf keeps a heading whole: it names what follows, whatever its grammar.
func clausesOf(block *document.Block, s *document.Sentence) []units.Clause {
	if block.Kind == prose.Heading {
		return []units.Clause{units.NewClause(&s.Sentence, SpanOf(&s.Sentence, 0, s.Start+len(s.Text)))}
	}
	return units.Builtin().Cut(&s.Sentence)
}

// joinPassages starts a passage at each command. The statements before the first command prepare for it.
func (c *cutBlock) joinPassages(clauses []*units.Clause, roots []int) {
	for len(roots) > 0 {
		length := len(roots)
		if next := slices.IndexFunc(roots[1:], func(root int) bool { return c.Units[root].isCommand() }); next >= 0 {
			length = next + 1
		}
		isCommand, lead := c.Units[roots[0]].isCommand(), units.Absent
		if isCommand {
			lead = 0
		}
		root := units.Builtin().Join(clauses, roots[:length], c.heads, lead)
		if roots = roots[length:]; !isCommand && len(roots) > 0 {
			c.heads[root] = roots[0]
		} else {
			c.passages = append(c.passages, root)
		}
	}
}

// isCommand reports whether a unit tells the reader to act, unlike "Do not stir", "Be careful" and "(See below.)".
func (u *Unit) isCommand() bool {
	return u.Mood == units.Imperative && !u.IsAside() && !u.MainEvent(u.Events).Negated && u.MainEvent(u.Events).Kind != events.Copula
}

// place appends a block's units to the document, and joins its passages to the text before them.
func (t *Text) place(block *prose.Block, c *cutBlock) {
	base, o := len(t.Units), &t.outline
	heading := o.heading()
	for i, head := range c.heads {
		if head != units.Absent {
			o.hang(base+i, base+head, "")
		}
	}
	for i, root := range c.passages {
		switch isCommand := c.Units[root].isCommand(); {
		case block.Kind == prose.Heading && i == 0:
			heading = o.openSection(block.Level, base+root, strings.HasPrefix(strings.ToLower(block.Text), "step "))
		case block.Kind == prose.Heading:
			o.hang(base+root, base+c.passages[0], "")
		case block.Kind != prose.Paragraph && i == 0:
			ordered := block.Ordered || block.Kind == prose.ListItem && block.Level == 1 && heading != units.Absent && announcesSteps(t.Units[heading].Text)
			c.Units[root].numbered = ordered
			o.addItem(base+root, max(1, block.Level), ordered, isCommand)
		case block.Kind != prose.Paragraph:
			o.addPassage(base+root, max(1, block.Level), isCommand)
		default:
			o.addPassage(base+root, block.Level, isCommand)
		}
	}
	if o.announced = c.endsInColon(); c.leadIn != units.Absent {
		if level := o.at(block.Level); c.Units[c.leadIn].Mood == units.Infinitive {
			level.command = units.Absent // a new goal starts a new sequence
		}
		o.wait(base+c.leadIn, ledIn)
	}
	for i := range c.Units {
		c.Units[i].heading = heading
	}
	t.Units = append(t.Units, c.Units...)
}

// announcesSteps reports whether a heading says that its list is in order, even if that has only bullets.
func announcesSteps(heading string) bool {
	return slices.Contains([]string{"steps", "method", "directions", "instructions", "procedure"}, process.Plain(heading))
}
