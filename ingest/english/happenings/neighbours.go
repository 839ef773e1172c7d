package happenings

import (
	"slices"

	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/wordnet"
)

// The parser loses about one link in five, and more in long sentences of science. Where it leaves a verb without a
// doer or an object, or takes the verb for a noun, the words next to the verb stand in.

// mayBeVerb reports whether a word that was read as a noun could be the verb of the noun before it: "the complex recruits enzymes".
func (s *sentence) mayBeVerb(i int) bool {
	word := s.word(i)
	return i > 0 && i+2 < len(s.Tokens) && s.Tokens[i].UPOS == "NOUN" && s.isNoun(i-1) && s.Tokens[i+1].UPOS != "PUNCT" && s.Tokens[i+1].UPOS != "VERB" &&
		s.Tokens[i+1].UPOS != "AUX" && s.word(i+1) != "of" &&
		words.Frequency(words.Base(word), wordnet.Verb) > words.Frequency(words.Base(word), wordnet.Noun)/2
}

func (s *sentence) isNoun(i int) bool {
	return s.Tokens[i].UPOS == "NOUN" || s.Tokens[i].UPOS == "PROPN"
}

func (s *sentence) inNounPhrase(i int) bool {
	t := &s.Tokens[i]
	return slices.Contains([]string{"NOUN", "PROPN", "ADJ", "NUM", "DET", "SYM", "X"}, t.UPOS) || t.Relation() == "amod" || t.Text == "-"
}

// neighbour returns the noun phrase just after (1) or before (-1) a verb, past adverbs, auxiliaries and an aside in brackets.
func (s *sentence) neighbour(verb, way int) (parts []Part) {
	i, depth := verb+way, 0
	for ; i >= 0 && i < len(s.Tokens); i += way {
		if word := s.word(i); word == "(" || word == ")" {
			depth = 1 - depth
		} else if upos := s.Tokens[i].UPOS; depth == 0 && upos != "ADV" && upos != "AUX" && word != "not" && word != `"` {
			break
		}
	}
	for ; i >= 0 && i < len(s.Tokens) && (s.inNounPhrase(i) || len(parts) > 0 && (s.word(i) == "of" || way < 0 && s.word(i) == "in")); i += way {
		parts = append(parts, Part{Place: s.first + i, Main: s.isNoun(i) && (i+1 == len(s.Tokens) || i+1 == verb || !s.isNoun(i+1))})
	}
	return parts
}

// addNeighbours fills the sides that an event lacks.
func (s *sentence) addNeighbours(e *Event, verb int) {
	lacks := func(side Side) bool {
		return !slices.ContainsFunc(e.Parts, func(p Part) bool { return p.Side == side })
	}
	switch {
	case s.Tokens[verb].Relation() == "amod":
	case s.isPassive(verb):
		if lacks(DoneTo) {
			e.add(s.neighbour(verb, -1), DoneTo, "none")
		}
		if lacks(Doer) && s.word(verb+1) == "by" {
			e.add(s.neighbour(verb+1, 1), Doer, "none")
		}
	default:
		if lacks(Doer) {
			e.add(s.neighbour(verb, -1), Doer, "none")
		}
		if lacks(DoneTo) {
			e.add(s.neighbour(verb, 1), DoneTo, "none")
		}
	}
}
