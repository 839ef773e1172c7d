package things

import "strings"

// repairVerbs mends the tags of instructions. The tagger learned from prose, and takes the verb of
// "Season with salt" for a noun, and the noun of "Add the ginger strips" for a verb.
func repairVerbs(s sentence) {
	// commanding says that the clause is a command, and hasVerb that the main clause has begun.
	commanding, hasVerb, subordinate := false, false, false
	for i := range s {
		w := &s[i]
		before := s.at(s.skipAdverbsBack(i - 1))
		opens := before == &noWord || before.class == stop || i == 1 && before.is(opening, closing) || s.at(i-1).lower == "then" || !hasVerb && before.lower == "," && !s.at(0).is(noun, determiner, adjective)
		switch {
		case w.class == subordinator:
			subordinate = true
		case w.class == stop || w.lower == ",":
			subordinate = false
		case !w.is(noun, adjective, verb) && (w.class != participle || !opens || lookUp(w.lower).verb != w.lower):
		case opens && s.opensCommand(i), commanding && before.class == joiner && s.continuesCommand(i):
			w.becomeVerb()
			commanding, hasVerb, subordinate = true, true, false
		case before.oneOf("to") && w.class != verb && s.isInfinitive(i):
			w.becomeVerb()
		case w.class == adjective && s.endsListOfFoods(i):
			w.becomeNominal()
		case !hasVerb && !subordinate && s.at(0).class == preposition && w.lemma == w.lower && w.class == verb && before.class == noun && s.at(i+1).class == determiner:
			w.becomeVerb() // "With the tweezers remove the filter"
			commanding, hasVerb = true, true
		case w.class != verb:
		case s.at(i-1).class == determiner, commanding && !subordinate && s.isMistakenNoun(i):
			w.becomeNominal()
		default:
			hasVerb = hasVerb || !subordinate && before.lower != "to"
		}
	}
}

func (s sentence) skipAdverbsBack(i int) int {
	for s.at(i).class == adverb && lookUp(s[i].lower).verb != s[i].lower {
		i--
	}
	return i
}

// opensCommand reports whether the first word of a clause is the verb of a command.
func (s sentence) opensCommand(i int) bool {
	w, next, entry := &s[i], s.at(i+1), lookUp(s[i].lower)
	switch {
	case w.class == verb:
		return w.tag == "VB" || w.lemma == w.lower
	case next.lower == ":" || next.lower == "of" && (entry.verb == "" || entry.kind != Unknown) || !startsWithLetter(w.lower) || s.isSubject(i):
		return false
	case entry.verb == w.lower:
		return w.class != adjective || next.class != noun || entry.oftenVerb
	}
	// A verb that WordNet lacks, such as vortex or deglaze, shows by what follows it.
	return entry.verb == "" && w.class == noun && !strings.HasSuffix(w.lower, "s") &&
		(next.is(determiner, pronoun) || i == 0 && next.oneOf("for", "with", "at", "to", "until"))
}

// isSubject reports whether a finite verb follows a word in its own clause.
func (s sentence) isSubject(i int) bool {
	for j := i + 1; j < len(s) && !s[j].is(subordinator, joiner, stop, opening, pronoun); j++ {
		if s[j].isFinite() && (s[j].class == auxiliary || lookUp(s[j].lower).oftenVerb || !lookUp(s[i].lower).oftenVerb) {
			return true
		}
	}
	return false
}

// continuesCommand tells a further command after "and" or a comma from a further noun: "and top with", "and pepper to taste".
func (s sentence) continuesCommand(i int) bool {
	w, next, entry := &s[i], s.at(i+1), lookUp(s[i].lower)
	afterVerb := s.at(i-2).class == verb
	switch {
	case entry.verb != w.lower && w.class == noun:
		return next.class == determiner && !strings.HasSuffix(w.lower, "s")
	case entry.verb != w.lower:
		return w.class == verb && w.lemma == w.lower && entry.kind == Unknown
	case next.is(determiner, pronoun), afterVerb:
		return true
	case next.lower == "of" && entry.kind != Unknown, entry.edible && !entry.oftenVerb && s.at(i-1).class != adverb:
		return false
	case entry.edible && !entry.mostlyVerb && s.at(i-2).class == noun && (next.class == joiner || entry.kind == Food && !next.oneOf("with", "together")):
		return false
	case w.class == verb:
		return true
	case w.class == adjective && s.at(i-2).is(adjective, participle):
		return false
	case next.is(preposition, particle, adverb, subordinator, number):
		return entry.oftenVerb || entry.kind != Container && entry.kind != Tool
	}
	return entry.oftenVerb && w.class == noun
}

// isInfinitive finds the verb in "to cool" and "to loosen the nut".
func (s sentence) isInfinitive(i int) bool {
	entry, next := lookUp(s[i].lower), s.at(i+1)
	return entry.verb == s[i].lower && (next.is(determiner, pronoun) || entry.oftenVerb && (next.class != noun || entry.kind == Unknown))
}

// isMistakenNoun finds a supposed verb where a command has no room for one.
func (s sentence) isMistakenNoun(i int) bool {
	before := s.at(i - 1)
	if lookUp(s[i].lower).kind == Unknown && s[i].tag != "VBD" {
		return false
	}
	return before.is(joiner, adjective, number) || before.class == preposition && before.lower != "to" ||
		before.is(noun, verb) && s[i].tag != "VB" && !s.at(i+1).is(determiner, adjective)
}

// endsListOfFoods finds the noun in "eggs, milk and vanilla", which is spelled like an adjective.
func (s sentence) endsListOfFoods(i int) bool {
	return s.at(i-1).class == joiner && s.at(i-2).class == noun && !s.at(i+1).is(noun, adjective, participle) && lookUp(s[i].lower).kind == Food
}
