package cues

import (
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/units"
)

// addEnding describes the phrase that ends a unit. The next unit may belong to it, whatever the parse says.
func (c *Facts) addEnding(node graph.Term, u *Unit) {
	last := u.LastWord()
	c.noteWord(vocab.LastWord, node, u.lemma(last))
	c.noteWord(vocab.LastField, node, units.FieldOf(u.Token(last)))
	c.note(vocab.LastPhrase, node, u.phraseKind(last))
	c.noteWord(vocab.LastRole, node, u.Token(last).Relation())
	verb := last
	for u.Has(verb) && !strings.HasPrefix(u.Token(verb).XPOS, "VB") {
		verb--
	}
	c.note(vocab.LastVerb, node, u.lemma(verb))
}

// phraseKind says how a noun is determined. For any other word it gives the word's class.
func (u *Unit) phraseKind(head int) string {
	if tag := u.Token(head).UPOS; tag != "NOUN" {
		return wordClasses[tag]
	}
	kind := "bare"
	for child := range u.Sentence.Children(head) {
		switch t := u.Token(child); {
		case t.XPOS == "JJS" || slices.Contains(rankingWords, units.Lemma(t)):
			return "ranked"
		case t.Dep == "nmod:poss":
			kind = "owned"
		case t.Dep == "det" && slices.Contains(definiteWords, units.Lemma(t)):
			kind = "definite"
		case t.Dep == "det":
			kind = "indefinite"
		}
	}
	return kind
}

var (
	rankingWords  = []string{"first", "second", "third", "last", "next", "only"}
	definiteWords = []string{"the", "this", "that", "these", "those"}
	wordClasses   = map[string]string{
		"PROPN": "name", "PRON": "pronoun", "NUM": "number", "VERB": "verb", "AUX": "verb",
		"ADJ": "adjective", "ADV": "adverb", "ADP": "preposition",
	}
)

// hasYear reports whether a token of the unit is a number from 1000 to 2099.
func (u *Unit) hasYear() bool {
	return slices.ContainsFunc(u.Tokens(), func(t english.Token) bool {
		return len(t.Text) == 4 && t.UPOS == "NUM" && t.Text >= "1000" && t.Text <= "2099"
	})
}

// isAcronym reports whether the unit is one word, in capitals.
func (u *Unit) isAcronym() bool {
	word := u.Token(u.Lead).Text
	return u.Lead == u.LastWord() && len(word) > 1 && word == strings.ToUpper(word) && word != strings.ToLower(word)
}
