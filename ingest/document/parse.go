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
	// A long block is cut into passages of passageSize, and passages are parsed in jobs of jobSize.
	passageSize = 4 << 10
	jobSize     = 8 << 10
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
	// subject is the process that the sentence opens with, by its name or by "it".
	subject name
	// stated holds the structure that the sentence gives processes.
	stated    []process.Process
	announces announcement
}

// Parse parses every block of a document on all cores. It hands them to visit in order, some sections at a time.
func Parse(ctx context.Context, d *Document, progress graph.Progress, visit func([]Block) error) error {
	return parseSections(ctx, []*Document{d}, progress, nil, func(_ int, blocks []Block) error { return visit(blocks) })
}

// parseSections is Parse for several documents. If annotate is not nil, it runs in parallel too.
func parseSections(ctx context.Context, documents []*Document, progress graph.Progress,
	annotate func(passage, *Block), visit func(document int, blocks []Block) error,
) error {
	results := parallel.MapRuns(ctx, passages(documents), passage.size, jobSize, func(run []passage) ([]parsedPassage, error) {
		return parseRun(run, annotate)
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

type parsedPassage struct {
	passage
	parsed Block
}

// parseRun takes some passages through one model after another, so that each has the processor's cache to itself for a while.
func parseRun(run []passage, annotate func(passage, *Block)) ([]parsedPassage, error) {
	results := make([]parsedPassage, len(run))
	for n, p := range run {
		block, err := p.split()
		if err != nil {
			return nil, err
		}
		results[n] = parsedPassage{p, block}
	}
	for _, r := range results {
		for i := range r.parsed.Sentences {
			r.parse(i, &r.parsed.Sentences[i])
		}
	}
	for _, r := range results {
		for i := range r.parsed.Sentences {
			s := &r.parsed.Sentences[i]
			s.Events = events.Of(&s.Sentence)
		}
	}
	for n := 0; annotate != nil && n < len(results); n++ {
		annotate(results[n].passage, &results[n].parsed)
	}
	return results, nil
}

func (p passage) size() int { return p.to - p.from }
