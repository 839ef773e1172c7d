package roles

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/parser"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// VerbHints returns the sentences of some processes whose trigger must be a verb, with that word's UPOS set.
// They teach the tagger what web text does not: that "forms" and "changes" are often verbs after a noun.
func VerbHints(processes []process.Process) []english.Sentence {
	var hints []english.Sentence
	for _, p := range processes {
		for _, frame := range p.Frames {
			e := Example{Sentence: parser.Tokenize(frame.Text)}
			e.classes = make([]class, len(e.Sentence.Tokens))
			e.mark(frame.Fillers)
			if at := slices.Index(e.classes, trigger); at > 0 && e.mustBeVerb(at) {
				e.Sentence.Tokens[at].UPOS = "VERB"
				hints = append(hints, e.Sentence)
			}
		}
	}
	return hints
}

// mustBeVerb rules out a trigger that could be a noun or adjective, as in "is the slow change of".
func (e *Example) mustBeVerb(at int) bool {
	tokens := e.Sentence.Tokens
	among := func(words ...string) func(english.Token) bool {
		return func(t english.Token) bool { return slices.Contains(words, strings.ToLower(t.Text)) }
	}
	if len(lexicon.WordNet().Lemmas(tokens[at].Text, wordnet.Verb)) == 0 || strings.HasSuffix(tokens[at].Text, "ing") ||
		at+1 < len(tokens) && among("of", "is", "are")(tokens[at+1]) {
		return false
	}
	return e.classes[at-1] != outside || !slices.ContainsFunc(tokens[:at], among("is", "are", "was", "were")) &&
		!among("the", "a", "an", "of", "by", "in", "for", "its", "their", "'s")(tokens[at-1])
}
