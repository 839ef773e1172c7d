// Package happenings reads a text as events: which words belong to each, who does what to whom, and which connective
// ties it to another. It also takes claims, questions and lists of events apart. What follows from these is left to rules.
package happenings

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
)

//go:embed cues.txt
var cuesFile string

var cues = sync.OnceValue(func() map[string][]string { return words.ParseLists(cuesFile) })

func is(cue, word string) bool { return slices.Contains(cues()[cue], word) }

// Cues returns the names of the lists in cues.txt that hold a word.
func Cues(word string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(cues())), func(cue string) bool { return !is(cue, word) })
}

// Reading is a text as events. A place is the number of a token, counted from 1 through the whole text.
type Reading struct {
	Sentences []string
	Words     []Word
	Clauses   []Clause
	Events    []Event
}

// Word is a content word.
type Word struct {
	Place int
	Base  string
	// Sentence counts from 1, and Clause is the place of the word that heads the word's clause.
	Sentence, Clause int
}

// Clause is the words that tell of one event: a verb's, or those of a phrase such as "after fertilisation".
type Clause struct {
	// Head is the place of its main word, and First and Last those of its ends.
	Head, First, Last int
	// Governor is the head of the clause that it hangs from, or 0, and Connective the word that joins them.
	Governor   int
	Connective string
	// Denied says that the text denies the event, and Supposed that it only entertains it.
	Denied, Supposed bool
}

// Event is a verb, or a noun made from one, with those who take part in it.
type Event struct {
	Place, Clause int
	Verb          string
	Parts         []Part
}

// sentence is one parsed sentence of a text that is being read.
type sentence struct {
	*english.Sentence
	// first is the place of its first token.
	first  int
	events []events.Event
}

func (s *sentence) word(i int) string {
	if i < 0 || i >= len(s.Tokens) {
		return ""
	}
	return strings.ReplaceAll(strings.ToLower(s.Tokens[i].Text), "’", "'")
}

func (s *sentence) child(head int, relations ...string) (int, bool) {
	for i := range s.Children(head) {
		if slices.Contains(relations, s.Tokens[i].Relation()) {
			return i, true
		}
	}
	return 0, false
}

// Read reads a text.
func Read(text string) *Reading {
	r, first, lastRoot := &Reading{}, 1, 0
	var earlier mentions
	for _, parsed := range parser.Analyse(text) {
		s := &sentence{&parsed, first, events.Of(&parsed)}
		r.Sentences = append(r.Sentences, s.Text)
		root := lastRoot
		for i := range s.Tokens {
			for _, base := range words.Sequence(s.Tokens[i].Text) {
				r.Words = append(r.Words, Word{first + i, base, len(r.Sentences), first + s.clauseOf(i)})
			}
			if s.Tokens[i].Head == english.Root {
				root = first + i
			}
			if s.headsClause(i) {
				r.Clauses = append(r.Clauses, s.clause(i, lastRoot))
			}
		}
		r.Events = append(r.Events, s.readEvents(&earlier)...)
		first, lastRoot = first+len(s.Tokens), root
	}
	return r
}
