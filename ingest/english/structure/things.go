package structure

import (
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// longestThing is the number of tokens past which a phrase is more likely a misread clause than the name of a thing.
const longestThing = 7

// thing reads a noun phrase, and returns it without its article. The text is empty for one that names nothing by itself,
// such as "these products". If there is no phrase, end is i.
func (r reader) thing(i int) (text string, end int) {
	from := i
	for r.has("amount", from) {
		from = r.past("amount", from)
	}
	to := r.nounsEnd(from)
	if to == from {
		if r.has("pointing", from) || r.tagged(from, "PRON") {
			return "", r.nounsEnd(from + 1)
		}
		return "", i
	}
	vague := r.has("pointing", from) || r.has("empty", to-1) && (to == from+1 || r.is(to, "of", "in") || r.bases[to-1] != "change") || r.tagged(from, "NUM")
	if r.is(to, "of") {
		whole, end := r.thing(to + 1)
		to, vague = max(to, end), vague || whole == "" || r.is(end-1, ")")
	}
	if vague || to-from > longestThing || len(r.word(from)) < 2 && to == from+1 {
		return "", r.pastAside(to)
	}
	return r.phrase(from, to), r.pastAside(to)
}

// phrase returns the words between two tokens, without the capital that only starts a sentence.
func (r reader) phrase(from, to int) string {
	text, first := r.s.Phrase(english.Span{From: from, To: to}), r.s.Tokens[from].Text
	if from == 0 && len(first) > 1 && first[1:] == strings.ToLower(first[1:]) {
		return r.words[0] + text[len(first):]
	}
	return text
}

// nounsEnd returns the token after the last noun of a run of adjectives and nouns.
func (r reader) nounsEnd(from int) int {
	end := from
	for i := from; r.word(i) != "" && (i == from || !r.isMistaggedVerb(i)); i++ {
		modifies := r.tagged(i+1, "NOUN", "PROPN", "ADJ")
		switch {
		case r.tagged(i, "NOUN", "PROPN"), r.isMistaggedNoun(i, from):
			end = i + 1
		case r.tagged(i, "ADJ", "NUM", "HYPH", "POS"), r.tagged(i+1, "HYPH"), r.tagged(i-1, "HYPH") && i > from:
		case r.tagged(i, "VBN", "VBG") && modifies && end == from:
		default:
			return end
		}
	}
	return end
}

// isMistaggedVerb finds the verb in "liquid water changes into vapor".
func (r reader) isMistaggedVerb(i int) bool {
	return (r.has("changes", i) || r.has("moves", i)) && r.is(i+1, "into", "from", "to") && (r.tagged(i-1, "NOUN", "PROPN") || r.tagged(i-1, "ADJ") && r.is(i-2, "a", "the")) && !r.tagged(i-2, "VERB") && strings.HasSuffix(r.word(i), "s")
}

// isMistaggedNoun finds the nouns in "from solid to liquid" and "causes cooling".
func (r reader) isMistaggedNoun(i, from int) bool {
	alone := r.endsClause(i+1) || r.isMistaggedVerb(i+1) || r.isFinite(i+1) && r.is(i-1, "a") || r.is(i+1, ",", "and", "or") && i == from && !r.tagged(i+2, "ADJ") || r.is(i+1, "into") || r.is(i+1, "to") && r.is(i-1, "from", "a")
	return alone && (i == from || r.tagged(i-1, "ADJ")) && (r.tagged(i, "VBG") || r.tagged(i, "ADJ", "VB", "VBP") && lexicon.WordNet().Has(r.word(i), wordnet.Noun))
}

// things reads a list such as "light, water and carbon dioxide". It stops before "and releases oxygen", and before the subject of another clause.
func (r reader) things(i int) (texts []string, end int) {
	end = i
	// What follows a comma belongs to the list only if an "and" closes it.
	var pending []string
	for at, first := i, true; ; first = false {
		text, next := r.thing(at)
		if next == at || !first && (r.opensPredicate(at) || r.isFinite(next) && r.is(at-2, ",") && len(pending) == 0) {
			return texts, end
		}
		pending = append(pending, text)
		if first || r.is(at-1, "and", "or") {
			texts, pending, end = append(texts, pending...), nil, next
			if !first {
				return texts, end
			}
		}
		if at = r.pastJoint(next); at == next {
			return texts, end
		}
	}
}

// objects is things after a verb, where a phrase that has a verb of its own belongs to the next clause.
func (r reader) objects(i int) (texts []string, end int) {
	if texts, end = r.things(i); len(texts) > 1 && r.isFinite(end) {
		texts = texts[:len(texts)-1]
	}
	return texts, end
}

func (r reader) pastJoint(i int) int {
	if r.is(i, ",") {
		i++
	}
	if r.is(i, "and", "or") {
		i++
	}
	return i
}

func (r reader) isFinite(i int) bool { return r.tagged(i, "VBZ", "VBP", "VBD", "MD") }

// opensPredicate reports whether a verb starts at a token. One of the lists counts whatever its tag, if it ends in -s and has an object.
func (r reader) opensPredicate(i int) bool {
	if r.isFinite(i) || r.tagged(i, "VB", "VBG") && !r.isMistaggedNoun(i, i) {
		return true
	}
	_, end := r.verbAt(i)
	return end > i && strings.HasSuffix(r.word(i), "s") && r.tagged(end, "DET", "NOUN", "ADJ", "PROPN")
}
