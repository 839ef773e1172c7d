package page

import (
	"cmp"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/units"
	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Clause is a discourse unit of a sentence.
type Clause struct {
	Node graph.Term
	Span english.Span
	Mood units.Mood
	// Links holds the links within the sentence of which the clause is the head.
	Links []Link
}

// Link is a rhetorical link to the clause that starts at a token.
type Link struct {
	Relation string
	Tail     int
}

func integer(n int) graph.Term { return graph.Int(int64(n)) }

// Facts states the page. Clauses holds the units of each sentence, by its node.
func (p *Page) Facts(clauses map[graph.Term][]Clause) *graph.Batch {
	b, leaf, seen := graph.NewBatch("the page"), None, map[string]bool{}
	for id := range p.Parts {
		part, node := &p.Parts[id], integer(id)
		part.addPlace(b, node)
		switch part.Kind {
		case Sentence:
			part.addTokens(b, node, seen)
			part.addClauses(b, node, clauses[part.Sentence.Node])
		case Code:
			shape, program := shapeOf(part.Code)
			b.Add(vocab.CodeIn, node, graph.Atom(cmp.Or(part.Code.Language, "none")))
			b.Add(vocab.CodeShape, node, graph.Atom(shape))
			b.Add(vocab.CodeProgram, node, graph.Atom(program))
		default:
			continue
		}
		if leaf != None {
			b.Add(vocab.PageNext, integer(leaf), node)
		}
		leaf = id
	}
	return b
}

func (p *Part) addPlace(b *graph.Batch, node graph.Term) {
	b.Add(vocab.PagePart, node, graph.Atom(string(p.Kind)))
	if p.In != None {
		b.Add(vocab.PageIn, node, integer(p.In))
	}
	if p.Before != None {
		b.Add(vocab.PageAfter, node, integer(p.Before))
	}
	if p.SaysStep {
		b.Add(vocab.PageNumber, node, graph.Atom("step"))
	} else if p.Number != "" {
		b.Add(vocab.PageNumber, node, graph.Atom("plain"))
	}
	if p.resumed {
		b.Add(vocab.PageLabel, node, graph.Atom("resumed"))
	} else if p.Label != "" && p.Kind != Section {
		b.Add(vocab.PageLabel, node, graph.Atom(strings.ToLower(p.Label)))
	}
}

// addTokens states a sentence's words. Seen holds the words whose own facts are stated.
func (p *Part) addTokens(b *graph.Batch, node graph.Term, seen map[string]bool) {
	tokens := p.Sentence.Tokens[p.Skipped:]
	b.Add(vocab.TokenCount, node, integer(len(tokens)))
	var spans []prose.Span
	for _, span := range p.Block.Spans {
		if span.To > p.Sentence.Start && span.From < p.Sentence.Start+len(p.Sentence.Text) {
			spans = append(spans, span)
		}
	}
	for i := range tokens {
		t, place := &tokens[i], integer(i+1)
		word := units.Word(t)
		b.Add(vocab.Token, node, place, graph.Atom(word), graph.Atom(t.XPOS))
		b.Add(vocab.TokenHead, node, place, graph.Atom(t.Relation()), integer(max(0, t.Head+1-p.Skipped)))
		if units.IsCapitalised(t) {
			b.Add(vocab.TokenStyle, node, place, graph.Atom("capitalised"))
		}
		for _, span := range spans {
			if start := p.Sentence.Start + t.Start; start >= span.From && start < span.To {
				b.Add(vocab.TokenStyle, node, place, graph.Atom(string(span.Style)))
			}
		}
		if t.UPOS == "NOUN" || t.UPOS == "PROPN" || t.UPOS == "VERB" {
			b.Add(vocab.Topic, node, graph.Atom(units.Lemma(t)))
		}
		if !seen[word] {
			seen[word] = true
			if verb := verbIn(word); verb != "" {
				b.Add(vocab.VerbShare, graph.Atom(word), graph.Float(verbShare(verb)))
			}
		}
	}
}

// verbIn returns the verb of WordNet that a word is, or "". That lacks accents, and most verbs that a prefix makes: "sauté", "reflash".
func verbIn(word string) string {
	net := lexicon.WordNet()
	if word = strings.ReplaceAll(word, "é", "e"); net.Has(word, wordnet.Verb) {
		return word
	}
	for _, prefix := range []string{"re", "un", "de", "pre"} {
		stem, ok := strings.CutPrefix(word, prefix)
		if ok && len(stem) > 3 && net.Has(stem, wordnet.Verb) && !net.Has(word, wordnet.Noun) && !net.Has(word, wordnet.Adjective) && !words.IsFunctionWord(word) {
			return stem
		}
	}
	return ""
}

// verbShare is smoothed, so that a word that WordNet's corpus lacks gets a half.
func verbShare(word string) float64 {
	all := 0
	for _, pos := range wordnet.PartsOfSpeech {
		all += words.Frequency(word, pos)
	}
	return float64(words.Frequency(word, wordnet.Verb)+1) / float64(all+2)
}

func (p *Part) addClauses(b *graph.Batch, node graph.Term, clauses []Clause) {
	place := func(token int) graph.Term { return integer(max(1, token+1-p.Skipped)) }
	for _, c := range clauses {
		if c.Span.To <= p.Skipped {
			continue
		}
		b.Add(vocab.Clause, node, place(c.Span.From), place(c.Span.To-1), graph.Atom(string(c.Mood)))
		for _, link := range c.Links {
			b.Add(vocab.ClauseLink, node, place(c.Span.From), place(link.Tail), graph.Atom(link.Relation))
		}
	}
}
