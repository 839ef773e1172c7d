package document

import (
	"context"
	"iter"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/syntax"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
	"procreason/ingest/prose"
	"procreason/query/diag"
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

// passage is a block, or a part of a long one that ends with a sentence.
type passage struct {
	// document is the index of d among the documents that are read together.
	document int
	d        *Document
	block    int
	from, to int
	// heading is the title of the passage's section, and opens says that it is near its start.
	heading string
	opens   bool
}

// passages yields the text of documents, but for the blocks that are skipped.
func passages(documents []*Document) iter.Seq2[passage, error] {
	const openingBlocks = 6
	return func(yield func(passage, error) bool) {
		for i, d := range documents {
			heading, headingAt := "", 0
			for j := range d.Blocks {
				block := &d.Blocks[j]
				if block.Kind == prose.Heading {
					heading, headingAt = block.Text, j
				}
				if d.skipped != nil && d.skipped[j] {
					continue
				}
				for from := 0; from < len(block.Text); {
					to := len(block.Text)
					if d.given == nil {
						to = from + passageEnd(block.Text[from:])
					}
					if !yield(passage{i, d, j, from, to, heading, from == 0 && j-headingAt <= openingBlocks}, nil) {
						return
					}
					from = to
				}
			}
		}
	}
}

// passageEnd returns the length of the first passage of a text: it ends where a late sentence starts.
func passageEnd(text string) int {
	for size := passageSize; ; size *= 2 {
		if len(text) <= 2*size {
			return len(text)
		}
		if sentences := syntax.Split(text[:size]); len(sentences) > 2 {
			return sentences[len(sentences)-2].Start
		}
		if size > 2*MaxSentence {
			return size
		}
	}
}

// split returns the passage's sentences, not yet parsed.
func (p passage) split() (Block, error) {
	block := Block{Block: p.d.Blocks[p.block]}
	if p.from > 0 && block.Kind != prose.Paragraph {
		if block.Kind == prose.Heading {
			block.Level = 0
		}
		block.Kind = prose.Paragraph
	}
	if p.d.given != nil {
		for _, s := range p.d.given[p.block] {
			s.Tokens = slices.Clone(s.Tokens)
			block.Sentences = append(block.Sentences, Sentence{Sentence: s.Sentence, Line: s.Line})
		}
	} else {
		for _, s := range syntax.Split(block.Text[p.from:p.to]) {
			s.Start += p.from
			block.Sentences = append(block.Sentences, Sentence{Sentence: s, Line: block.LineAt(s.Start)})
		}
	}
	for _, s := range block.Sentences {
		if len(s.Text) > MaxSentence {
			return block, diag.At(p.d.File, s.Line, "the sentence is longer than the limit of %d kB", MaxSentence>>10).
				WithHint("take out data that is not running text")
		}
	}
	return block, nil
}

// parse gives the passage's i-th sentence a tree, unless it has had one.
func (p passage) parse(i int, s *Sentence) {
	if tokens, ok := p.d.trees[place{p.block, s.Start}]; ok {
		s.Tokens = tokens
	} else if p.d.given == nil || !p.d.given[p.block][i].Parsed {
		syntax.Parse(&s.Sentence)
	}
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
	return visit(current, section)
}

// meter reports progress in bytes of text.
type meter struct {
	stage    string
	progress graph.Progress
	// starts holds the bytes before each document, and then those of all.
	starts []int64
	done   int64
}

func newMeter(documents []*Document, stage string, progress graph.Progress) *meter {
	m := &meter{stage: stage, progress: progress, starts: []int64{0}}
	for i, d := range documents {
		m.starts = append(m.starts, m.starts[i]+d.size())
	}
	return m
}

func (m *meter) advance(p passage) {
	m.done = max(m.done, m.starts[p.document]) + int64(p.to-p.from)
	m.progress.Report(m.stage, m.done, m.starts[len(m.starts)-1])
}

func (m *meter) finish() {
	total := m.starts[len(m.starts)-1]
	m.progress.Report(m.stage, total, total)
}

// asks reports whether a text is a question or has a gap to fill.
func asks(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, `"')”’ `), "?") || strings.Contains(text, "___")
}
