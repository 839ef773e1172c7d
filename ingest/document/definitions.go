package document

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// The word lists, which words/lists.txt holds and explains.
var (
	vagueNouns      = words.Named("vague-noun")
	inquiryNouns    = words.Named("inquiry-noun")
	pointingWords   = words.Named("pointing-word")
	happeningNouns  = words.Named("happening-noun")
	falseProcesses  = words.Named("false-process")
	numberedParts   = words.Named("numbered-part")
	namingCues      = words.Named("naming-cue")
	headingOpenings = words.Named("heading-opening")
	remarkWords     = words.Named("remark-word")
	taskVerbs       = words.Named("task-verb")
)

// mayIntroduce picks, without a parse, the sentences that may bring in a name.
func mayIntroduce(s *english.Sentence) bool {
	for i := range min(len(s.Tokens), maxNameTokens) {
		if subjectIsDefined(s, i, false) || isDoer(s, i) {
			return true
		}
	}
	return slices.ContainsFunc(namingCues.All(),
		func(cue string) bool { return strings.Contains(s.Text, cue) })
}

// isDoer reports whether the word before a token is the name of a process that does something: "Weathering breaks rock".
// So is the one in "During germination, ...".
func isDoer(s *english.Sentence, i int) bool {
	const longestName = 4
	head := word(s, i-1)
	if i > longestName || !hasProcessEnding(head) && head != "cycle" {
		return false
	}
	return word(s, 0) == "during" && word(s, i) == "," || structure.IsVerb(s, i)
}

func word(s *english.Sentence, i int) string {
	if i < 0 || i >= len(s.Tokens) {
		return ""
	}
	return strings.ToLower(s.Tokens[i].Text)
}

func isOneOf(word string, choices ...string) bool { return slices.Contains(choices, word) }

// subjectIsDefined reports whether the words from i on define what stands before them.
// For a term that is known or marked, any "is a ..." will do; a new name needs a clearer sign.
func subjectIsDefined(s *english.Sentence, i int, known bool) bool {
	verb, next := word(s, i), word(s, i+1)
	switch verb {
	case "refers", "refer":
		return next == "to"
	case "occurs", "happens", "occur", "happen":
		return isOneOf(next, "when", "whenever")
	case "takes":
		return next == "place" && word(s, i+2) == "when"
	case "means", "describes":
		return known
	case "is", "are":
		if next == "when" || next == "defined" && !isOneOf(word(s, i+2), "in", "for", "here", "below", "above") || next == "what" && word(s, i+2) == "happens" || next == "how" && (known || hasProcessEnding(word(s, i-1))) {
			return true
		}
		if !isOneOf(next, "a", "an", "the", "any") {
			return known && verb == "are" && i+1 < len(s.Tokens) && s.Tokens[i+1].UPOS == "NOUN" && narrowsClass(s, i+1)
		}
		return known && narrowsClass(s, i+2) || !known && (happeningAt(s, i+2) || isOneOf(word(s, i+2), "kind", "type", "form") && happens(word(s, i-1))) || next == "the" && equatesProcesses(s, i)
	case ",":
		return isOneOf(next, "a", "the") && word(s, i+2) == "process" && isOneOf(word(s, i+3), "by", "in", "of", "that", "where", "whereby")
	}
	return false
}

// narrowsClass reports whether the phrase from a token on names a class and narrows it down, as "a ridge of rubble" does.
// "A vector, and thus ..." does not, and "an important part of life" only remarks on its subject.
func narrowsClass(s *english.Sentence, from int) bool {
	end := from
	for ; isNameWord(s, end) || end < len(s.Tokens) && (s.Tokens[end].UPOS == "ADV" || isOneOf(word(s, end), ",", "and", "or") && s.Tokens[end-1].UPOS == "ADJ"); end++ {
		if remarkWords.Has(word(s, end)) {
			return false
		}
	}
	if isOneOf(word(s, end), "", ".") {
		return end-from > 1 && word(s, from-1) != "the"
	}
	next := word(s, end)
	return !remarkWords.Has(next) && !isOneOf(next, "and", "but", "because", ";") && !isOneOf(next+" "+word(s, end+1), "in this", ", and", ", but", ", so")
}

// equatesProcesses reports whether the verb at i joins two nouns for things that happen: "Active transport is the absorption of ions".
func equatesProcesses(s *english.Sentence, i int) bool {
	const mostWords = 3
	for at := i + 2; at < i+2+mostWords && i > 0 && !words.IsFunctionWord(word(s, at)); at++ {
		if noun := word(s, at); word(s, at+1) == "of" {
			subject := strings.ToLower(s.Phrase(english.Span{To: i}))
			isProcess := happens(subject) || happens(word(s, i-1)) || lexicon.WordNet().Has(word(s, i-1), wordnet.Verb) && hasProcessEnding(noun) && i > 1
			return isProcess && happens(noun) && !vagueNouns.Has(noun) && !inquiryNouns.Has(noun)
		}
	}
	return false
}

// happeningAt reports whether a phrase such as "slow downhill movement" starts at a token.
func happeningAt(s *english.Sentence, from int) bool {
	const mostWords = 4
	for i := from; i < from+mostWords && !words.IsFunctionWord(word(s, i)); i++ {
		if happeningNouns.Has(word(s, i)) {
			return true
		}
	}
	return false
}

// calledAt reports whether the token before i ends a phrase such as "is called" or "known as".
func calledAt(s *english.Sentence, i int) bool {
	for isOneOf(word(s, i-1), "a", "an", "the", `"`, "“", "'", "‘", "simply") {
		i--
	}
	last, before := word(s, i-1), word(s, i-2)
	return isOneOf(last, "called", "termed") && before != "-" && before != "so" && !namesOwnThing(s) ||
		last == "as" && (before == "known" || before == "to" && word(s, i-3) == "referred") ||
		isOneOf(last, "this", "it") && before == "call" || last == "process" && before == "this" && word(s, i-3) == "call"
}

// afterTerm skips an aside after a term: "osmosis (a kind of diffusion) is", "lysis, or bursting, is".
func afterTerm(s *english.Sentence, i int) int {
	closing := map[string]string{"(": ")", ",": ","}[word(s, i)]
	if closing == "" || closing == "," && !isOneOf(word(s, i+1), "or", "also") {
		return i
	}
	for j := i + 1; j < min(len(s.Tokens), i+2*maxNameTokens); j++ {
		if word(s, j) == closing {
			return j + 1
		}
	}
	return i
}

// startsClause reports whether only an article stands between a token and the start of a clause.
func startsClause(s *english.Sentence, i int) bool {
	if isOneOf(word(s, i-1), "a", "an", "the") {
		i--
	}
	return isOneOf(word(s, i-1), "", ",", ";", ":", "while", "whereas") || word(s, i-1) == "and" && i > maxNameTokens/2
}

// defines reports whether a sentence defines the known term at a span.
func defines(s *english.Sentence, span english.Span) bool {
	if !endsPhrase(s, span) {
		return false
	}
	return calledAt(s, span.From) && !opensAside(s, span.From) || startsClause(s, span.From) && subjectIsDefined(s, afterTerm(s, span.To), true)
}

// opensAside reports whether the name at a token is only another name for the subject: "Frost wedging, also called ice wedging, ...".
func opensAside(s *english.Sentence, i int) bool {
	return isOneOf(word(s, i-2), "also", "sometimes") || word(s, i-3) == "also"
}

// endsPhrase reports whether a span holds the head of its noun phrase: "cell" does not in "cell wall".
func endsPhrase(s *english.Sentence, span english.Span) bool {
	last := &s.Tokens[span.To-1]
	return word(s, span.To) != "-" && (last.Head < span.To || !isOneOf(last.Dep, "compound", "amod", "nmod:poss"))
}
