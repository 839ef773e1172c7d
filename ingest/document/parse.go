package document

import (
	"context"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/format/prose"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// MaxSentence is the limit on the bytes of a sentence. The splitter cuts sentences long before it, unless they have no spaces.
const MaxSentence = 32 << 10

// Sizes in bytes of text, which bound the memory that parses take.
const (
	// passageSize is parsed as one job.
	passageSize = 4 << 10
	// A visitor gets whole sections until it has visitSize, and a section in parts of sectionSize.
	visitSize   = 32 << 10
	sectionSize = 128 << 10
)

// Block is a block with its parsed sentences. A very long one goes on in further paragraphs, which share its Text.
type Block struct {
	prose.Block
	Sentences []Sentence
	// Continues marks those further paragraphs.
	Continues bool
	// Last marks the end of the document.
	Last bool
}

// Sentence is a parsed sentence. Its Start is an offset into its block's Text.
type Sentence struct {
	english.Sentence
	Line   int
	Node   graph.Term
	Events []events.Event
	// about holds the processes that the sentence bears on, the closest first.
	about []reference
}

// Parse parses every block of a document on all cores. It hands them to visit in order, some sections at a time.
func Parse(ctx context.Context, d *Document, progress graph.Progress, visit func([]Block) error) error {
	return parseSections(ctx, []*Document{d}, progress, nil, func(_ int, blocks []Block) error { return visit(blocks) })
}

// parseSections is Parse for several documents. If annotate is not nil, it runs in parallel too.
func parseSections(ctx context.Context, documents []*Document, progress graph.Progress,
	annotate func(passage, *Block), visit func(document int, blocks []Block) error,
) error {
	type result struct {
		passage
		parsed Block
	}
	results := parallel.Map(ctx, passages(documents), func(p passage) (result, error) {
		block, err := p.split()
		if err != nil {
			return result{}, err
		}
		for i := range block.Sentences {
			s := &block.Sentences[i]
			p.parse(i, s)
			s.Events = events.Of(&s.Sentence)
		}
		if annotate != nil {
			annotate(p, &block)
		}
		return result{p, block}, nil
	})
	meter := newMeter(documents, "reading text", progress)
	var section []Block
	var namer *process.Namer
	current, size, inSection := -1, 0, 0
	for r, err := range results {
		if err != nil {
			return err
		}
		if r.parsed.Kind == prose.Heading {
			inSection = 0
		}
		if len(section) > 0 && (r.document != current || inSection == 0 && size > visitSize || inSection > sectionSize) {
			section[len(section)-1].Last = r.document != current
			if err := visit(current, section); err != nil {
				return err
			}
			section, size, inSection = nil, 0, 0
		}
		if r.document != current {
			current, namer = r.document, process.NewNamer(r.d.Source)
		}
		for i := range r.parsed.Sentences {
			r.parsed.Sentences[i].Node = namer.Next(r.parsed.Sentences[i].Line)
		}
		section, size, inSection = append(section, r.parsed), size+r.to-r.from, inSection+r.to-r.from
		meter.advance(r.passage)
	}
	meter.finish()
	if len(section) == 0 {
		return ctx.Err()
	}
	section[len(section)-1].Last = true
	return visit(current, section)
}
