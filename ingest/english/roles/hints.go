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
// They teach the tagger what web text does not: that "forms" and "changes" are often verbs after a noun,
// also where a question or a definition puts them far from their usual place.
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
				if turned, ok := e.turnedRound(at, len(hints)); ok {
					hints = append(hints, turned)
				}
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

// turnedRound rewords a sentence such as "Leaves release oxygen" as "What do leaves release?", "Which oxygen do leaves release?"
// or "This is the process by which leaves release oxygen". The number chooses among these.
func (e *Example) turnedRound(at, number int) (english.Sentence, bool) {
	const longestSubject = 3
	tokens := e.Sentence.Tokens
	verb, end := tokens[at].Text, at+1
	for end < len(tokens) && e.classes[end] != outside && e.classes[end] == e.classes[at+1] {
		end++
	}
	bases := lexicon.WordNet().Lemmas(verb, wordnet.Verb)
	base := slices.MinFunc(bases, func(a, b string) int { return len(a) - len(b) })
	if at > longestSubject || end == at+1 || e.classes[at+1] == trigger || verb != base && !strings.HasSuffix(verb, "s") ||
		slices.ContainsFunc(e.classes[:at], func(c class) bool { return c == outside || c != e.classes[0] }) {
		return english.Sentence{}, false
	}
	subject, auxiliary := strings.ToLower(e.Sentence.Phrase(english.Span{To: at})), "does"
	if verb == base {
		auxiliary = "do"
	}
	text, classes := "What "+auxiliary+" "+subject+" "+base+"?", map[string]string{auxiliary: "AUX", base: "VERB"}
	switch number % 4 {
	case 0:
		text = "This is the process by which " + subject + " " + e.Sentence.Phrase(english.Span{From: at, To: len(tokens)})
		classes = map[string]string{"which": "PRON", verb: "VERB"}
	case 1, 2:
		text = []string{"Which ", "What "}[number%2] + tokens[end-1].Text + strings.TrimPrefix(text, "What")
		classes["Which"], classes["What"] = "DET", "DET"
	}
	turned := parser.Tokenize(text)
	for i := range slices.Backward(turned.Tokens) {
		word := turned.Tokens[i].Text
		turned.Tokens[i].UPOS = classes[word]
		delete(classes, word)
	}
	return turned, true
}
