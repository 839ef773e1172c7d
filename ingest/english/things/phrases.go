package things

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/english"
)

// phraseEnd returns the end of the noun phrase that starts at a word, or that word's index if none does.
func (s sentence) phraseEnd(from int) int {
	if s[from].class == pronoun {
		return from + 1
	}
	if s[from].is(adverb, verb) || s[from].class == participle && s.isVerbal(from) {
		return from
	}
	end := from
	for i := from; i < len(s); i++ {
		w := &s[i]
		afterNoun := end > from && end == i && s[i-1].class == noun
		switch {
		case w.class == noun, w.class == number && afterNoun && !s.at(i+1).is(noun, adjective):
			end = i + 1
		case w.lower == "of" && i > from && s.isAmount(i-1, from):
		case afterNoun && !s.isAmount(i-1, from) && (w.is(determiner, number) || w.class == participle && s.at(i+1).class != noun):
			return end
		case w.is(determiner, number, adjective, participle):
		case w.class == adverb && !afterNoun && s.at(i+1).is(participle, adjective):
		case w.class == joiner && end == from && i > from && s[i-1].is(adjective, participle) && s.at(i+1).is(adjective, participle) && s[from].class == determiner:
		case w.oneOf("to", "or", "-") && s.at(i-1).class == number && s.at(i+1).class == number && i > from:
		default:
			return s.endOrPronoun(from, end)
		}
	}
	return s.endOrPronoun(from, end)
}

// endOrPronoun lets "this" and "all" stand alone.
func (s sentence) endOrPronoun(from, end int) int {
	if end == from && s[from].class == determiner && isThingPronoun(s[from].lower) {
		s[from].class = pronoun
		return from + 1
	}
	return end
}

// isVerbal reports whether a participle opens a clause ("stirring the sauce", "is melted") and not a noun phrase ("melted butter").
func (s sentence) isVerbal(i int) bool {
	before, next := s.at(s.skipAdverbsBack(i-1)), s.at(i+1)
	switch {
	case before.class == auxiliary, !next.is(noun, adjective, participle):
		return true
	case s[i].tag == "VBG":
		return before.oneOf("before", "after", "by", "while", "without", "when") || before.lower == "," && !isCompound(s[i].lower, next.lower)
	}
	return false
}

// isAmount reports whether a word says how much there is of what follows: 2 cups of, half of, the rest of.
func (s sentence) isAmount(i, from int) bool {
	w := &s[i]
	if w.class == number || w.oneOf("half", "rest", "remainder", "some", "all", "each", "any", "most", "both", "bit", "couple", "plenty", "lot") {
		return true
	}
	// A unit has a number before it: a cup of flour is flour, but the cup is a cup.
	counted := i > from && (s[i-1].is(number, adjective) || s[i-1].oneOf("a", "an"))
	// Nor is "a glass bowl" a glass of anything.
	counted = counted && (s[i-1].class == number || s.at(i+1).lower == "of")
	return w.class == noun && (counted && lookUp(w.lower).unit || i == from && unicode.IsDigit(rune(w.lower[0])))
}

// mention describes the noun phrase from one word up to another.
func (s sentence) mention(from, to int) Mention {
	m := Mention{Span: english.Span{From: s[from].From, To: s[to-1].To}, Form: Bare}
	if s[from].class == pronoun {
		m.Word, m.Form, m.Kind = s[from].lower, Pronoun, Unknown
		return m
	}
	// In "buffer AW1" and "Motor 6", the last word only says which.
	head := to - 1
	for head > from && s[head-1].class == noun && !s.isAmount(head-1, from) && s[head].isLabel() {
		head--
	}
	for i := from; i < to; i++ {
		switch w := &s[i]; {
		case i == head:
		case i > head:
			m.Modifiers = append(m.Modifiers, w.lower)
		case m.noteForm(w):
		case w.class == number || m.Amount == "" && unicode.IsDigit(rune(w.lower[0])):
			m.noteAmount(w.lower)
		case w.class == noun && m.Unit == "" && s.isAmount(i, from):
			m.Unit = lookUp(w.lower).noun
			m.noteAmount("1")
		case w.class == participle && w.tag != "VBG" && lookUp(w.lower).verb != "":
			m.States = append(m.States, lookUp(w.lower).verb)
		case w.is(noun, adjective, participle):
			m.Modifiers = append(m.Modifiers, lookUp(w.lower).noun)
		}
	}
	entry := lookUp(s[head].lower)
	m.Word, m.Kind = entry.noun, entry.kind
	switch {
	case head > from && isCompound(s[head-1].lower, s[head].lower):
		m.Kind = lookUp(s[head-1].lower + " " + entry.noun).kind
	case entry.unit && s.at(head-1).class == number && entry.kind != Food:
		m.Kind = Measure
	}
	return m
}

func (w *word) isLabel() bool {
	return len(w.lower) == 1 || strings.ContainsFunc(w.lower, unicode.IsDigit) || len(w.lower) == 2 && lookUp(w.lower).kind != Tool
}

func (m *Mention) noteAmount(amount string) {
	if m.Amount == "" {
		m.Amount = amount
	}
	if m.Form == Bare || m.Form == Indefinite {
		m.Form = Measured
	}
}

// noteForm reports whether a word does no more than set the mention's form.
func (m *Mention) noteForm(w *word) bool {
	form := Definite
	switch {
	case w.oneOf("another", "new", "separate", "clean", "second", "different", "additional", "extra", "more"):
		form = Fresh
	case w.oneOf("remaining", "rest", "remainder", "half", "excess", "any", "leftover", "unused", "other"):
		form = Partial
	case w.oneOf("a", "an", "some", "few", "little", "no"):
		form = Indefinite
	case w.class != determiner && w.lower != "same":
		return false
	}
	// The most telling word decides: "a new tube" is fresh, and "the rest of the flour" is partial.
	order := []Form{Bare, Indefinite, Measured, Definite, Partial, Fresh}
	if slices.Index(order, form) > slices.Index(order, m.Form) {
		m.Form = form
	}
	return true
}

// readReference reads "step 3" or "steps 4 to 6 and 8" at a word, and returns where that ends.
func (r *reader) readReference(from int) int {
	s := r.words
	if !s[from].oneOf("step", "steps") {
		return from
	}
	end := from
	for i := from + 1; i < len(s) && unicode.IsDigit(rune(s[i].lower[0])); i += 2 {
		// In "repeat step 2, 3 times", the last number counts something else.
		if i > from+1 && s.at(i+1).class == noun || s.at(i+1).oneOf("times", "more") {
			break
		}
		for number := range strings.FieldsFuncSeq(s[i].lower, func(c rune) bool { return c == '-' || c == '/' }) {
			r.References = append(r.References, Reference{number, s.at(from-1).oneOf("from", "in", "of", "during", "at", "repeat")})
		}
		if end = i + 1; !s.at(i+1).oneOf("to", "through", "and", "or", ",", "&", "-", "–") {
			break
		}
	}
	// "Step 3: Mix" names itself, and "step 3 of the setup guide" a step of another text.
	if from == 0 && (end == len(s) || s.at(end).is(stop, opening) || s.at(end).class == verb && !s[end].isFinite()) ||
		s.at(end).oneOf("of", "in") && s.namesText(end+1) {
		r.References = nil
	}
	return end
}

// namesText reports whether the words from one on name another text, or a part of one.
func (s sentence) namesText(from int) bool {
	if s.at(from).lower == "this" {
		return false
	}
	return s.at(from-1).lower == "of" || slices.ContainsFunc(s[min(from, len(s)):min(from+6, len(s))], func(w word) bool {
		return w.oneOf("guide", "manual", "protocol", "instructions", "documentation", "docs", "readme", "recipe", "tutorial", "runbook", "section", "chapter")
	})
}
