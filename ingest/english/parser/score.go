package parser

import (
	"strings"
	"unicode/utf8"

	"procreason/ingest/english"
)

// Agreement counts what a system's analysis shares with a treebank's, as the CoNLL 2018 shared task does:
// words are aligned by the characters that they cover, and relations are compared without their subtypes.
type Agreement struct {
	GoldSentences, SystemSentences, Sentences int
	GoldWords, SystemWords, Words             int
	UPOS, XPOS, Lemmas, Heads, Relations      int
}

// extent is a run of a text's characters, not counting spaces.
type extent struct{ from, to int }

type placedWord struct {
	*english.Token
	head extent
}

func place(sentences []english.Sentence) (map[extent]placedWord, map[extent]bool) {
	words, bounds, at := map[extent]placedWord{}, map[extent]bool{}, 0
	for _, s := range sentences {
		extents, start, end := make([]extent, len(s.Tokens)), at, 0
		for i, t := range s.Tokens {
			from := at
			at += utf8.RuneCountInString(strings.Join(strings.FieldsFunc(s.Text[end:t.End], isGap), ""))
			extents[i], end = extent{from, at}, t.End
		}
		for i := range s.Tokens {
			w := placedWord{Token: &s.Tokens[i]}
			if w.Head != english.Root {
				w.head = extents[w.Head]
			}
			words[extents[i]] = w
		}
		bounds[extent{start, at}] = true
	}
	return words, bounds
}

// Add compares two analyses of the same text.
func (a *Agreement) Add(gold, system []english.Sentence) {
	goldWords, goldBounds := place(gold)
	systemWords, systemBounds := place(system)
	a.GoldSentences, a.SystemSentences = a.GoldSentences+len(gold), a.SystemSentences+len(system)
	for _, s := range gold {
		a.GoldWords += len(s.Tokens)
	}
	a.SystemWords += len(systemWords)
	for bounds := range systemBounds {
		count(&a.Sentences, goldBounds[bounds])
	}
	for where, s := range systemWords {
		g, ok := goldWords[where]
		if !ok {
			continue
		}
		a.Words++
		count(&a.UPOS, g.UPOS == s.UPOS)
		count(&a.XPOS, g.XPOS == s.XPOS)
		count(&a.Lemmas, g.Lemma == s.Lemma)
		count(&a.Heads, g.head == s.head)
		count(&a.Relations, g.head == s.head && g.Relation() == s.Relation())
	}
}

func count(total *int, hit bool) {
	if hit {
		*total++
	}
}
