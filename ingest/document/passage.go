package document

import (
	"iter"
	"slices"
	"sort"

	"procreason/ingest/english"
	"procreason/ingest/english/parser"
	"procreason/ingest/format/prose"
	"procreason/query/diag"
)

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
		if sentences := parser.Split(text[:size]); len(sentences) > 2 {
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
	if block.Continues = p.from > 0; p.to < len(block.Text) {
		block.Code = nil
	}
	if p.d.given != nil {
		for _, s := range p.d.given[p.block] {
			s.Tokens = slices.Clone(s.Tokens)
			block.Sentences = append(block.Sentences, Sentence{Sentence: s.Sentence, Line: s.Line})
		}
	} else {
		for _, s := range parser.Split(block.Text[p.from:p.to]) {
			s.Start += p.from
			if n := len(block.Sentences); n > 0 && withinCode(block.Spans, s.Start) {
				block.Sentences[n-1].extend(s, block.Text)
			} else {
				block.Sentences = append(block.Sentences, Sentence{Sentence: s, Line: block.LineAt(s.Start)})
			}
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

// withinCode reports whether an offset cuts a run of code, whose full stops end no sentence: `cmd.Run()`. Spans are in the order of their ends.
func withinCode(spans []prose.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].To > offset })
	return i < len(spans) && spans[i].Style == prose.Literal && spans[i].From < offset
}

// extend appends the next sentence of a text, before either is parsed.
func (s *Sentence) extend(next english.Sentence, text string) {
	shift := next.Start - s.Start
	s.Tokens = slices.Clip(s.Tokens)
	for _, t := range next.Tokens {
		t.Start, t.End = t.Start+shift, t.End+shift
		s.Tokens = append(s.Tokens, t)
	}
	s.Text = text[s.Start : next.Start+len(next.Text)]
}

// parse gives the passage's i-th sentence a tree, unless it has had one.
func (p passage) parse(i int, s *Sentence) {
	if tokens, ok := p.d.trees[place{p.block, s.Start}]; ok && *tokens != nil {
		s.Tokens, *tokens = *tokens, nil // so that they go with the sentence
	} else if p.d.given == nil || !p.d.given[p.block][i].Parsed {
		parser.Parse(&s.Sentence)
	}
}
