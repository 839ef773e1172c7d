package document

import (
	"context"
	"maps"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/format/prose"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// keptTokens bounds the parses that are kept from the search for names. A few textbooks fit, in some 40 MB.
const keptTokens = 300_000

// learnNames gathers the names of all documents before any is read closely, so that one chapter's definition serves the others.
func learnNames(ctx context.Context, documents []*Document, o Options) (*names, error) {
	n := newNames()
	for _, spelling := range slices.Sorted(maps.Keys(o.Known)) {
		if spelling == o.Known[spelling] {
			n.add(spelling, spelling)
		}
	}
	for _, spelling := range slices.Sorted(maps.Keys(o.Known)) {
		n.add(spelling, o.Known[spelling])
	}
	type result struct {
		passage
		terms  [][]string
		parsed []*Sentence
	}
	meter := newMeter(documents, "finding names", o.Progress)
	// A glossary's spelling is the best, so names from running text wait.
	var later [][]string
	seen := map[string]bool{}
	trees, room := make([]map[place]*[]english.Token, len(documents)), keptTokens
	for r, err := range parallel.Map(ctx, passages(documents), func(p passage) (result, error) {
		terms, parsed, err := termsIn(p)
		return result{p, terms, parsed}, err
	}) {
		if err != nil {
			return nil, err
		}
		if spellings := spellingsOf(r.d.Blocks[r.block].Term); spellings != nil {
			n.learn(spellings)
		}
		for _, spellings := range r.terms {
			if all := strings.Join(spellings, "|"); !seen[all] {
				seen[all], later = true, append(later, spellings)
			}
		}
		for _, s := range r.parsed {
			if room -= len(s.Tokens); room < 0 {
				break
			}
			if trees[r.document] == nil {
				trees[r.document] = map[place]*[]english.Token{}
			}
			trees[r.document][place{r.block, s.Start}] = new(s.Tokens)
		}
		meter.advance(r.passage)
	}
	for i, d := range documents {
		d.trees = trees[i]
	}
	meter.finish()
	for _, spellings := range later {
		n.learn(spellings)
	}
	return n, ctx.Err()
}

// termsIn returns the names that a passage brings in: as a heading, in bold, or by defining them.
// It also returns the sentences that it had to parse.
func termsIn(p passage) (terms [][]string, parsed []*Sentence, err error) {
	block, err := p.split()
	if err != nil {
		return nil, nil, err
	}
	if block.Kind == prose.Heading {
		heading := block.Text[p.from:p.to]
		if spellings := stagedIn(heading, true); spellings != nil {
			return [][]string{spellings}, nil, nil
		}
		if term := headingTerm(heading); block.Level < prose.BoxTitle && isTerm(term) && namesProcess(term) {
			return [][]string{{term}}, nil, nil
		}
		return nil, nil, nil
	}
	if spellings := p.spellings(); spellings != nil {
		terms = append(terms, spellings)
	}
	for i := range block.Sentences {
		s := &block.Sentences[i]
		if spellings := stagedIn(s.Text, false); spellings != nil {
			terms = append(terms, spellings)
		}
		bold := boldSpans(&s.Sentence, block.Bold)
		if asks(s.Text) || bold == nil && !mayIntroduce(&s.Sentence) {
			continue
		}
		p.parse(i, s)
		terms, parsed = append(terms, introduced(&s.Sentence)...), append(parsed, s)
		for _, span := range bold {
			if phraseFrom(&s.Sentence, span.From).To >= span.To && isTerm(s.Phrase(span)) && hasSubject(&s.Sentence) {
				terms = append(terms, []string{singular(&s.Sentence, span)})
			}
		}
	}
	return terms, parsed, nil
}

// namesProcess reports whether a heading is just the name of a process, and no task such as "cleaning the filter".
func namesProcess(heading string) bool {
	parts := strings.Fields(heading)
	if len(parts) > 3 || len(parts) > 1 && strings.HasSuffix(parts[0], "ing") {
		return false
	}
	return happens(heading) && !slices.ContainsFunc(parts, func(part string) bool { return isOneOf(part, "and", "of", "the", "a", "in", "for", "to", "your") })
}

// namesOwnThing reports whether a sentence tells the reader to do something, where "a folder called backups" is no term of the subject.
// What is "known as" something had that name before the reader came to it.
func namesOwnThing(s *english.Sentence) bool {
	if strings.Contains(s.Text, "known as") || strings.Contains(s.Text, "referred to as") {
		return false
	}
	for root := range s.Children(english.Root) {
		if s.Tokens[root].XPOS == "VB" && !hasSubject(s) && !strings.Contains(s.Text, "process") {
			return !isOneOf(strings.ToLower(s.Tokens[root].Text), "recall", "remember", "note", "consider", "notice")
		}
	}
	return false
}

// hasSubject tells a statement from an instruction, where bold type marks buttons and not terms.
func hasSubject(s *english.Sentence) bool {
	return slices.ContainsFunc(s.Tokens, func(t english.Token) bool {
		return t.Relation() == "nsubj" && t.Head != english.Root && s.Tokens[t.Head].Head == english.Root && !strings.EqualFold(t.Text, "you")
	})
}

// boldSpans returns where a sentence has the first of each of a block's bold phrases.
func boldSpans(s *english.Sentence, bold []string) []english.Span {
	const mostPhrases = 50
	var spans []english.Span
	for _, phrase := range bold[:min(len(bold), mostPhrases)] {
		start := strings.Index(s.Text, phrase)
		if start < 0 || process.Plain(phrase) == "" {
			continue
		}
		from := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Start == start })
		last := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.End == start+len(phrase) })
		if from >= 0 && last >= from {
			spans = append(spans, english.Span{From: from, To: last + 1})
		}
	}
	return spans
}
