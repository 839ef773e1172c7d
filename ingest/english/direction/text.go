package direction

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/wordnet"
)

type token struct {
	// word is in lower case.
	word             string
	start, end       int
	sentence, clause int
	// opener is the word that opened the token's clause, if one did.
	opener string
}

// text is a text cut into tokens and clauses.
type text struct {
	source string
	tokens []token
}

func cut(source string) *text {
	t := &text{source: source}
	clause := 0
	for n, s := range parser.Split(source) {
		opener := ""
		clause++
		for i, found := range s.Tokens {
			word := strings.ReplaceAll(strings.ToLower(found.Text), "’", "'")
			if word == "-" { // "fast-moving" reads as "fast moving"
				continue
			}
			isEquative := word == "as" && (i >= 2 && s.Tokens[i-2].Text == "as" || i+2 < len(s.Tokens) && s.Tokens[i+2].Text == "as" ||
				i >= 1 && slices.Contains([]string{"not", "n't", "half", "twice", "such"}, s.Tokens[i-1].Text))
			if is("clause-opener", word) && !isEquative {
				clause, opener = clause+1, word
			} else if len(word) == 1 && strings.Contains(",;:()", word) {
				clause, opener = clause+1, ""
			}
			t.tokens = append(t.tokens, token{word, s.Start + found.Start, s.Start + found.End, n, clause, opener})
		}
	}
	return t
}

// word returns the word at a place, or "" beyond the ends.
func (t *text) word(i int) string {
	if i < 0 || i >= len(t.tokens) {
		return ""
	}
	return t.tokens[i].word
}

// span is a run of tokens, up to but not including to.
type span struct{ from, to int }

func (t *text) phrase(s span) string {
	if s.from >= s.to {
		return ""
	}
	return t.source[t.tokens[s.from].start:t.tokens[s.to-1].end]
}

func (t *text) clauseAt(i int) span {
	s := span{i, i + 1}
	for s.from > 0 && t.tokens[s.from-1].clause == t.tokens[i].clause {
		s.from--
	}
	for s.to < len(t.tokens) && t.tokens[s.to].clause == t.tokens[i].clause {
		s.to++
	}
	return s
}

// listed returns the length of the longest phrase of a list that starts at a place, or 0.
func (t *text) listed(list string, i int) int {
	longest, phrase := 0, t.word(i)
	for n := 1; n <= 3; n++ {
		if is(list, phrase) {
			longest = n
		}
		phrase += " " + t.word(i+n)
	}
	return longest
}

// find returns the first phrase of a list within a span.
func (t *text) find(list string, within span) (span, bool) {
	for i := within.from; i < within.to; i++ {
		if n := t.listed(list, i); n > 0 {
			return span{i, i + n}, true
		}
	}
	return span{}, false
}

func (t *text) all() span { return span{0, len(t.tokens)} }

func isArticle(word string) bool { return word == "a" || word == "an" || word == "the" }

func isBlank(word string) bool { return strings.HasPrefix(word, "_") }

// isContent reports whether a word can name a thing that changes.
func isContent(word string) bool {
	return strings.ContainsFunc(word, unicode.IsLetter) && !words.IsFunctionWord(word) && !is("auxiliary", word) && !is("negation", word) &&
		!is("clause-opener", word) && !is("preposition", word) && !is("light-verb", word) && !is("light-verb", words.Base(word))
}

// trim cuts the words that name nothing from both ends of a span.
func (t *text) trim(s span) span {
	for s.from < s.to && !isContent(t.word(s.from)) {
		s.from++
	}
	for s.from < s.to && !isContent(t.word(s.to-1)) {
		s.to--
	}
	return s
}

// isFiniteVerb guesses whether a word after a noun is that noun's verb: "water holds", "plants grow".
func (t *text) isFiniteVerb(i int) bool {
	word, before := t.word(i), t.word(i-1)
	if !isContent(before) || strings.HasSuffix(word, "ing") || !strings.HasSuffix(word, "s") && !strings.HasSuffix(before, "s") {
		return false
	}
	base := words.Base(word)
	return words.Frequency(base, wordnet.Verb) > words.Frequency(base, wordnet.Noun)
}

// nounPhrase returns the start of a span, up to its verb.
func (t *text) nounPhrase(s span) span {
	s = t.trim(s)
	for i := s.from + 1; i < s.to; i++ {
		word := t.word(i)
		opensClause := is("subject", word) && isContent(t.word(i-1)) // the oxygen it holds
		if is("auxiliary", word) && word != "'s" || is("standard", word) || opensClause || t.listed("asking", i) > 0 || t.isFiniteVerb(i) {
			return t.trim(span{s.from, i})
		}
	}
	return s
}

// contentWords returns the base forms of a span's content words.
func (t *text) contentWords(s span) (found []string) {
	for i := s.from; i < s.to; i++ {
		if word := t.word(i); isContent(word) {
			found = append(found, words.Base(word))
		}
	}
	return found
}

// Head returns the word that a phrase is about: rain for "the amount of heavy rain in spring". It is "" if there is none.
func Head(phrase string) (head string) {
	for _, word := range words.Split(phrase) {
		if head != "" && (is("preposition", word) || word == "that") {
			break
		}
		if base := words.Base(word); isContent(word) && !is("measure", base) {
			head = base
		}
	}
	return head
}

// Naming returns the words of a phrase that tell what it names: those of Head, and its other content words.
func Naming(phrase string) []string {
	return slices.DeleteFunc(words.Content(phrase), func(word string) bool { return !isContent(word) || is("measure", word) })
}

// SaysNoChange reports whether an option says that nothing changes.
func SaysNoChange(option string) bool {
	t := cut(option)
	_, found := t.find("no-change", t.all())
	return found
}
