// Package structure reads from a sentence what the library's lines state of a process: what it needs, makes, changes,
// moves, causes and prevents, what speeds and slows it, its kinds and its stages. It takes only wordings that leave little doubt.
package structure

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// Structure is what one sentence states of one process.
type Structure struct {
	// Statements have no Line. A law has no effect, which is the process itself.
	Statements []process.Statement
	// KindOf holds what the process is a kind of, and Kinds what is a kind of it.
	KindOf, Kinds []string
	Stages        []string
	// Announced is the number of stages that the sentence speaks of without listing them, or SomeStages.
	Announced int
}

// SomeStages stands for a number of stages that is not given.
const SomeStages = -1

// Of reads a tagged sentence in which a span names the process.
func Of(s *english.Sentence, name english.Span) Structure {
	r := newReader(s)
	if r.isFinite(name.From) {
		r.asVerb(name.From)
		return *r.found
	}
	from, to := r.before("own-setting", name.From), r.pastOtherName(name.To)
	if from == name.From && r.is(from-1, "the", "a", "an") {
		from--
	}
	// In "water loss" and "the rate of cooling of the air", the name is only a part of what is spoken of.
	if r.is(to, "of", "-") || r.tagged(to, "NOUN", "PROPN", "NUM", "POS") && !r.opensPredicate(to) || r.is(to, "i", "ii") {
		return Structure{}
	}
	r.stagesAndKinds(from, to)
	switch {
	case r.startsClause(from):
		r.asSubject(to)
	case r.is(from-1, "of"):
		r.afterOf(from-1, to)
	case r.has("setting", from-1) && r.startsClause(from-1) && (r.is(to, ",") || !r.is(from-1, "in", "by")):
		r.clause(r.pastJoint(to))
	}
	if r.endsClause(to) || r.is(to, ",") && r.is(to+1, "and", "while", "whereas", "but") || r.is(to, "by", "because") {
		r.asObject(from)
		r.contrast(to)
	}
	return *r.found
}

// OfPointer reads a sentence that opens with "it" or "this process" for the process.
func OfPointer(s *english.Sentence) Structure {
	r := newReader(s)
	switch end := r.past("pointer", 1); {
	case r.has("pointer", 0):
		r.stagesAndKinds(0, r.past("pointer", 0))
		r.asSubject(r.past("pointer", 0))
	case r.has("setting", 0) && end > 2:
		r.clause(r.pastJoint(end))
	}
	return *r.found
}

// OfMeaning reads, from a token on, words that say what the process is without naming it, as a glossary does.
func OfMeaning(s *english.Sentence, from int) Structure {
	r := newReader(s)
	if r.meaning(from); r.found.Statements == nil {
		r.clause(from)
	}
	return *r.found
}

// OfPoint reads a point in a list under the process's heading, which leaves the subject out: "Needs heat", "Products: sugar, oxygen".
func OfPoint(s *english.Sentence) Structure {
	r := newReader(s)
	switch colon := slices.Index(r.words, ":"); {
	case colon > 0 && (r.past("products", 0) == colon || r.past("makes", 0) == colon):
		r.state(process.Makes, 1, r.list(colon, SomeStages, 1)...)
	case colon > 0 && (r.past("inputs", 0) == colon || r.past("needs", 0) == colon):
		r.state(process.Needs, 1, r.list(colon, SomeStages, 1)...)
	case r.has("pointer", 0):
		return OfPointer(s)
	case strings.HasSuffix(r.word(0), "s") && r.opensPredicate(0), r.has("faster", 0), r.has("slower", 0):
		r.asSubject(0)
	}
	return *r.found
}

// IsVerb reports whether a token that follows a name is a verb that states structure. It needs no tags.
func IsVerb(s *english.Sentence, i int) bool {
	if i+2 >= len(s.Tokens) || !strings.HasSuffix(s.Tokens[i].Text, "s") {
		return false
	}
	r := reader{s: s}
	for _, t := range s.Tokens[i : i+3] {
		word := strings.ToLower(t.Text)
		r.words, r.bases = append(r.words, word), append(r.bases, firstVerb(word))
	}
	list, _ := r.verbAt(0)
	return list != "" && !r.is(1, "of", "are", "and", ",", "that", "can", "in") || r.is(0, "occurs", "happens") || r.is(0, "takes") && r.is(1, "place")
}

// firstVerb returns the base form of a word, if that can be a verb.
func firstVerb(word string) string {
	if lemmas := lexicon.WordNet().Lemmas(word, wordnet.Verb); len(lemmas) > 0 {
		return lemmas[0]
	}
	return word
}
