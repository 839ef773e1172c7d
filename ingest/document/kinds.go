package document

import (
	"regexp"
	"strings"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/words"
	"procreason/ingest/process"
)

// storeKinds adds what a sentence says about words: "A zorbl is a kind of gas", "Zorbl, also called marsh air, burns".
// Only a sentence that opens with the word counts, which keeps out what is denied, supposed or reported.
func storeKinds(b *graph.Batch, s *english.Sentence) {
	opening := openingTerm(s)
	if opening.From == opening.To || asks(s.Text) {
		return
	}
	next := opening.To
	if isOneOf(word(s, next), ",", "(") {
		if from := after(s, next+1, asideName); from > 0 {
			other := termAt(s, from)
			addNames(b, vocab.StatedSynonym, s, opening, other)
			next = other.To + 1
		}
	}
	if from := after(s, next, statedName); from > 0 {
		addNames(b, vocab.StatedSynonym, s, opening, termAt(s, from))
		return
	}
	from := after(s, next, statedKind)
	// Without "kind of", "the lid" is one thing and no class, and "is a part of" names a relation.
	if from == 0 && word(s, 0) != "the" {
		if from = after(s, next, statedClass); from > 0 && !isPlainClass(s, termAt(s, from)) {
			return
		}
	}
	if general := termAt(s, from); from > 0 && general.From < general.To {
		addNames(b, vocab.StatedKind, s, opening, general)
		addNames(b, vocab.StatedKind, s, opening, english.Span{From: general.To - 1, To: general.To}) // a noble gas is a gas
	}
}

// The wordings that stand between two terms.
var (
	asideName   = wording(`(also|often|sometimes|commonly) (called|termed|known as)`)
	otherName   = wording(`(is|are) (also|sometimes) (called|termed|known as)`)
	statedName  = wording(`(is|are) ((also|often|sometimes|commonly) (called|termed|known as)|short for|(another|an old) (name|word|term) for|a synonym (of|for))`)
	statedKind  = wording(`(is|are) (a |one )?(\w+ )?(kind|type|sort|form|variety|species)s? of`)
	statedClass = wording(`(is an?|are)`)
)

func wording(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `) (?:(?:an?|the) )?`) })
}

// after returns the token that follows a wording which starts at from, or 0 if it is not there.
func after(s *english.Sentence, from int, wording func() *regexp.Regexp) int {
	const longest = 7
	if !isOneOf(word(s, from), "is", "are", "also", "often", "sometimes", "commonly") {
		return 0
	}
	var text strings.Builder
	for i := from; i < min(len(s.Tokens), from+longest); i++ {
		text.WriteString(word(s, i) + " ")
	}
	if found := wording().FindString(text.String()); found != "" {
		return from + strings.Count(found, " ")
	}
	return 0
}

func openingTerm(s *english.Sentence) english.Span {
	from := 0
	if isOneOf(word(s, 0), "a", "an", "the", "every", "all") {
		from = 1
	}
	// A word that the tagger has never seen may have any tag, so the verb or the comma ends the term.
	to := from
	for to < min(len(s.Tokens), from+process.LongestTerm) && isContentWord(word(s, to)) {
		to++
	}
	return english.Span{From: from, To: to}
}

// termAt returns the noun phrase that starts at a token. A single word that ends its clause may have any tag.
func termAt(s *english.Sentence, from int) english.Span {
	if isContentWord(word(s, from)) && isOneOf(word(s, from+1), "", ".", ",", ")") {
		return english.Span{From: from, To: from + 1}
	}
	return phraseFrom(s, from)
}

func isPlainClass(s *english.Sentence, term english.Span) bool {
	if term.From == term.To || !isOneOf(word(s, term.To), "", ".", ",", "that", "which", "with") {
		return false
	}
	return s.Tokens[term.To-1].UPOS == "NOUN"
}

func isContentWord(word string) bool {
	return len(words.Split(word)) > 0 && !words.IsFunctionWord(word)
}

func addNames(b *graph.Batch, predicate *vocab.Predicate, s *english.Sentence, term, other english.Span) {
	if other.From < other.To {
		process.StoreWordLink(b, predicate, s.Phrase(term), s.Phrase(other))
	}
}
