package things

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/english"
)

// class is the part that a word plays in finding phrases.
type class uint8

const (
	other class = iota
	noun
	adjective
	participle
	number
	determiner
	pronoun
	verb
	auxiliary
	adverb
	particle
	preposition
	// subordinator opens a clause (until, which), joiner is "and", "or" or a comma, and stop ends a clause.
	subordinator
	joiner
	stop
	opening
	closing
)

// word is a token, or several that are written as one: stir-fry, 1/2, config.yaml.
type word struct {
	english.Span
	lower, lemma, tag string
	class             class
}

var noWord word

type sentence []word

func (s sentence) at(i int) *word {
	if i < 0 || i >= len(s) {
		return &noWord
	}
	return &s[i]
}

func (w *word) is(classes ...class) bool   { return slices.Contains(classes, w.class) }
func (w *word) oneOf(forms ...string) bool { return slices.Contains(forms, w.lower) }
func (w *word) isFinite() bool {
	return w.class == auxiliary && w.tag != "VB" || w.class == verb && (w.tag == "VBZ" || w.tag == "VBP" || w.tag == "VBD")
}

func wordsOf(s *english.Sentence) sentence {
	words := make(sentence, 0, len(s.Tokens))
	for from := 0; from < len(s.Tokens); {
		to := joinedEnd(s.Tokens, from)
		t := &s.Tokens[to-1]
		w := word{Span: english.Span{From: from, To: to}, tag: t.XPOS}
		w.lower = strings.ToLower(s.Phrase(w.Span))
		w.lemma, w.class = w.lower, classOf(t, w.lower)
		switch {
		case to-from > 1 && !strings.ContainsFunc(w.lower, unicode.IsLetter):
			w.class = number
		case to-from > 1 && !w.is(adjective, participle, verb):
			w.class = noun
		case to-from == 1 && w.is(verb, auxiliary):
			w.lemma = strings.ToLower(t.Lemma)
		}
		// A picture or a stray mark neither joins phrases nor parts them.
		if w.class != other || startsWithLetter(w.lower) {
			words = append(words, w)
		}
		from = to
	}
	return words
}

// joinedEnd returns the end of the tokens that hyphens, slashes and dots join to one, with no space between.
func joinedEnd(tokens []english.Token, from int) int {
	to := from + 1
	for to+1 < len(tokens) && tokens[to].Start == tokens[to-1].End && tokens[to+1].Start == tokens[to].End &&
		strings.Contains("-/._", tokens[to].Text) && isWordy(tokens[to-1].Text) && isWordy(tokens[to+1].Text) {
		to += 2
	}
	return to
}

func isWordy(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || unicode.IsNumber(first)
}

func startsWithLetter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}

func classOf(t *english.Token, lower string) class {
	switch lower {
	case "until", "till", "when", "if", "unless", "while", "whilst", "because", "which", "where", "whether", "although":
		return subordinator
	case ",", "&", "/", "+":
		return joiner
	case ";", ":", ".", "!", "?", "-", "--", "–", "—":
		return stop
	case "(", "[":
		return opening
	case ")", "]":
		return closing
	case "to", "before", "after", "using":
		return preposition
	case "%", "°", "ml", "µl", "μl":
		return noun
	case "then", "please", "meanwhile", "not", "n't":
		return adverb
	}
	switch {
	case !isWordy(lower):
		return other
	case (t.UPOS == "ADP" || t.UPOS == "SCONJ" || t.UPOS == "AUX") && len(lower) > len("throughout"):
		return noun // a long word that the tagger has never seen
	case t.XPOS == "PRP$":
		return determiner
	case t.XPOS == "RP":
		return particle
	case t.XPOS == "WDT" || t.XPOS == "WRB":
		return subordinator
	case t.UPOS == "VERB" && (t.XPOS == "VBN" || t.XPOS == "VBG" || t.XPOS == "VBD" && t.Dep == "amod"):
		return participle
	case t.UPOS == "ADJ" && strings.HasSuffix(lower, "ed") && lookUp(lower).verb != "":
		return participle
	}
	return classOfTag(t.UPOS)
}

func classOfTag(upos string) class {
	switch upos {
	case "NOUN", "PROPN", "X":
		return noun
	case "ADJ":
		return adjective
	case "NUM":
		return number
	case "DET":
		return determiner
	case "PRON":
		return pronoun
	case "VERB":
		return verb
	case "AUX":
		return auxiliary
	case "ADV":
		return adverb
	case "ADP":
		return preposition
	case "SCONJ":
		return subordinator
	case "CCONJ":
		return joiner
	}
	return other
}

func (w *word) becomeVerb() { w.class, w.tag, w.lemma = verb, "VB", w.lower }

func (w *word) becomeNominal() {
	if w.class = noun; w.tag == "VBD" {
		w.class = participle
	}
}
