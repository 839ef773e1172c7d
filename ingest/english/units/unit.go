// Package units cuts parsed sentences into discourse units, and finds the unit that each one hangs from.
// It does not name the relations: rule files do.
package units

import (
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
)

// Clause is the run of tokens that makes one unit, with what its grammar shows.
type Clause struct {
	Sentence *english.Sentence
	Span     english.Span
	// Main is the token that governs most of the clause, usually its verb, and Lead the first that is not punctuation.
	Main, Lead int
	Mood       Mood
	// Subject is the token of the main word's subject, or Absent.
	Subject int
	// Marker is the conjunction or preposition that introduces the main word, such as "so that", or "".
	Marker string
	// Field is WordNet's field for the main word, such as "verb.motion", or "".
	Field string
	// Content holds the distinct lemmas of the content words, sorted.
	Content []string
}

// Absent stands for a token or unit that does not exist.
const Absent = -1

// NewClause describes a span, of one token or more, in a parsed sentence.
func NewClause(s *english.Sentence, span english.Span) Clause {
	c := Clause{Sentence: s, Span: span, Lead: span.From, Subject: Absent}
	c.Main = c.findMain()
	c.Field = FieldOf(c.Token(c.Main))
	if i := slices.IndexFunc(c.Tokens(), func(t english.Token) bool { return !isPunctuation(&t) }); i >= 0 {
		c.Lead += i
	}
	var markers []string
	for i, t := range c.Tokens() {
		switch relation := t.Relation(); {
		case t.Head == c.Main && (relation == "nsubj" || relation == "csubj" || relation == "expl") && c.Subject == Absent:
			c.Subject = span.From + i
		case t.Head == c.Main && (relation == "mark" || relation == "case") && span.From+i < c.Main,
			relation == "fixed" && t.Head < c.Main && t.Head >= span.From && s.Tokens[t.Head].Head == c.Main && len(markers) > 0:
			markers = append(markers, Word(&t))
		}
		if lemma := Lemma(&t); !isPunctuation(&t) && !words.IsFunctionWord(lemma) {
			c.Content = append(c.Content, lemma)
		}
	}
	slices.Sort(c.Content)
	c.Content, c.Marker, c.Mood = slices.Compact(c.Content), strings.Join(markers, " "), c.findMood()
	return c
}

// findMain picks, among the tokens whose head is outside the clause, the one with most of the clause below it.
func (c *Clause) findMain() int {
	below := make([]int, c.Span.To-c.Span.From)
	for i := range below {
		top := c.Span.From + i
		for c.Has(c.Sentence.Tokens[top].Head) {
			top = c.Sentence.Tokens[top].Head
		}
		if t := &c.Sentence.Tokens[top]; !isPunctuation(t) {
			below[top-c.Span.From]++
		}
	}
	return c.Span.From + slices.Index(below, slices.Max(below))
}

// Tokens returns the clause's own tokens.
func (c *Clause) Tokens() []english.Token { return c.Sentence.Tokens[c.Span.From:c.Span.To] }

// Has reports whether a token of the sentence belongs to the clause.
func (c *Clause) Has(token int) bool { return token >= c.Span.From && token < c.Span.To }

// Token returns a token of the clause, or an empty one for any other index.
func (c *Clause) Token(i int) *english.Token {
	if !c.Has(i) {
		return &english.Token{Head: english.Root}
	}
	return &c.Sentence.Tokens[i]
}

// LastWord returns the last token that is not punctuation, or else the first token.
func (c *Clause) LastWord() int {
	last := c.Span.To - 1
	for last > c.Span.From && c.Token(last).UPOS == "PUNCT" {
		last--
	}
	return last
}

// Anchor returns the token of another clause that governs this one's main word, or Absent.
func (c *Clause) Anchor(other *Clause) int {
	if head := c.Token(c.Main).Head; c.Sentence == other.Sentence && other.Has(head) {
		return head
	}
	return Absent
}

// Shared counts the content words that two clauses both have.
func (c *Clause) Shared(other *Clause) (n int) {
	for _, lemma := range c.Content {
		if _, found := slices.BinarySearch(other.Content, lemma); found {
			n++
		}
	}
	return n
}

// MainEvent picks, among the clause's events, that of the main word, or else the first. If there is none it returns an empty one.
func (c *Clause) MainEvent(own []events.Event) *events.Event {
	if len(own) == 0 {
		return &events.Event{}
	}
	return &own[max(0, slices.IndexFunc(own, func(e events.Event) bool { return e.Token == c.Main }))]
}

// IsAside reports whether brackets open the clause and hold its main word, as they do not in "(Optional) Add salt".
func (c *Clause) IsAside() bool {
	return c.Token(c.Span.From).Text == "(" &&
		!slices.ContainsFunc(c.Sentence.Tokens[c.Span.From:c.Main], func(t english.Token) bool { return t.Text == ")" })
}

// Word returns a token in lower case, with straight quotes.
func Word(t *english.Token) string { return plain(t.Text) }

// Lemma returns a token's lemma in lower case, with straight quotes.
func Lemma(t *english.Token) string { return plain(t.Lemma) }

func plain(text string) string {
	lower := 0
	for lower < len(text) && text[lower]-'a' < 26 {
		lower++
	}
	if lower == len(text) { // as most words are
		return text
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = textfile.Straighten(text)
	}
	return strings.ToLower(text)
}

func isPunctuation(t *english.Token) bool {
	return !strings.ContainsFunc(t.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// isOrnament reports whether a token is an emoji that stands outside its sentence's grammar.
func isOrnament(t *english.Token) bool {
	return t.UPOS == "SYM" && t.Dep == "discourse" && t.Text[0] > unicode.MaxASCII
}

// IsCapitalised reports whether a token starts with a capital letter.
func IsCapitalised(t *english.Token) bool { return strings.IndexFunc(t.Text, unicode.IsUpper) == 0 }
