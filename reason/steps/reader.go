package steps

import (
	"context"
	"maps"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/ingest/format/prose"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/reason/discourse"
	"procreason/reason/steps/page"
)

// A long text is read a page at a time, so that its parses do not pile up. A page ends at a heading once it has
// fullPage sentences, and anywhere once it has longestPage.
const (
	fullPage    = 4_000
	longestPage = 40_000
)

// Reader finds the units, links and steps of one text, whose blocks arrive in order.
type Reader struct {
	rules *query.Program
	batch *graph.Batch
	text  *discourse.Text
	page  *page.Page
	// clauses holds the units of the page's sentences.
	clauses map[graph.Term][]page.Clause
	found   func(*Found) error
	namer   *process.Namer
	// The rest goes on from page to page. Places counts the steps below each name of a task.
	steps   int
	places  map[string]int
	numbers map[numbering]*counter
	flows   map[*document.Sentence]*flow
}

// NewReader returns a Reader that adds to a batch, and tells found what it has stored: once, or for a long text several times.
func NewReader(rules *query.Program, labeller *discourse.Labeller, b *graph.Batch, found func(*Found) error) *Reader {
	r := &Reader{
		rules: rules, batch: b, text: labeller.NewText(b.Source()), page: page.New(), clauses: map[graph.Term][]page.Clause{}, found: found,
		namer: process.NewNamer(b.Source()), places: map[string]int{}, numbers: map[numbering]*counter{}, flows: map[*document.Sentence]*flow{},
	}
	r.text.Stored = r.keepClauses
	b.At(0)
	b.Add(vocab.StepsRead, graph.String(b.Source()))
	return r
}

// Add reads the next blocks, and keeps them until their page is full or the text ends.
func (r *Reader) Add(ctx context.Context, blocks []document.Block) error {
	if n := r.page.Sentences; n > longestPage || n > fullPage && blocks[0].Kind == prose.Heading {
		if err := r.turnPage(ctx); err != nil {
			return err
		}
	}
	if err := r.text.Add(ctx, blocks, r.batch); err != nil {
		return err
	}
	for i := range blocks {
		r.page.Add(&blocks[i])
	}
	if blocks[len(blocks)-1].Last {
		return r.turnPage(ctx)
	}
	return nil
}

func (r *Reader) keepClauses(d *discourse.Document, firstUnit, firstLink int) {
	links := map[int][]page.Link{}
	for i := range d.Links[firstLink:] {
		l := &d.Links[firstLink+i]
		head, tail := l.First, l.Second
		if l.Head == discourse.Second {
			head, tail = tail, head
		}
		if d.Units[head].Sentence == d.Units[tail].Sentence && l.Relation != "" {
			links[head] = append(links[head], page.Link{Relation: l.Relation, Tail: d.Units[tail].Span.From})
		}
	}
	for i := firstUnit; i < len(d.Units); i++ {
		u := &d.Units[i]
		unit, sentence := u.Nodes()
		r.clauses[sentence] = append(r.clauses[sentence], page.Clause{Node: unit, Span: u.Span, Mood: u.Mood, Links: links[i]})
	}
}

func (r *Reader) turnPage(ctx context.Context) error {
	decided, err := decide(ctx, r.rules, r.page, r.clauses)
	if err != nil {
		return err
	}
	found := r.assemble(decided)
	found.store(r.batch)
	r.storeCode()
	r.storeTables()
	r.page, r.clauses = r.page.Resume(), map[graph.Term][]page.Clause{}
	r.forgetClosedSections()
	return r.found(found)
}

// forgetClosedSections drops the steps that no later one can follow, and with them their parses.
func (r *Reader) forgetClosedSections() {
	open, next := map[*document.Sentence]bool{}, assembly{parts: r.page.Parts}
	for i := range next.parts {
		open[next.heading(i)] = true
	}
	maps.DeleteFunc(r.flows, func(heading *document.Sentence, _ *flow) bool { return !open[heading] })
	maps.DeleteFunc(r.numbers, func(n numbering, _ *counter) bool { return n.parent != nil || !open[n.heading] })
}

// storeCode stores the lines of each block of code with the sentence that leads in to it. Comments, settings and output answer questions too.
func (r *Reader) storeCode() {
	var sentence graph.Term
	number := int64(0)
	for i := range r.page.Parts {
		switch part := &r.page.Parts[i]; {
		case part.Kind == page.Sentence:
			sentence, number = part.Sentence.Node, 0
		case part.Kind == page.Code && sentence != (graph.Term{}):
			r.batch.At(part.Code.Line)
			for line := range strings.Lines(part.Code.Text) {
				if line = strings.TrimSpace(line); line != "" {
					number++
					r.batch.Add(vocab.CodeLine, sentence, graph.Int(number), graph.String(line))
				}
			}
		}
	}
}

// name returns a new node for a step, a warning or the like that starts on a line.
func (r *Reader) name(kind string, line int) graph.Term {
	return graph.Atom(kind + " " + r.namer.Next(line).Text)
}
