// Package cues states the facts about two linked units that the rules for labelling read.
package cues

import (
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
)

// Unit is a clause with the events that lie in it.
type Unit struct {
	*units.Clause
	Events []events.Event
}

// Pair is two linked units, in the order of the text, with what the text around them shows.
type Pair struct {
	First, Second *Unit
	// Setting and Layout are the values of the facts of those names. Layout may be empty.
	Setting, Layout string
	// Apart is set if other units stand between the two.
	Apart bool
	// Place and Around are the values of the facts of those names.
	Place, Around []string
}

// Facts collects the facts about pairs of units. A unit that is in several pairs is described once.
type Facts struct {
	*graph.Batch
	// KnownWords, unless it is nil, holds the only words and tags that facts are wanted about.
	KnownWords map[string]bool
	nodes      map[*units.Clause]graph.Term
}

// NewFacts returns an empty collection.
func NewFacts() *Facts {
	return &Facts{Batch: graph.NewBatch("the text"), nodes: map[*units.Clause]graph.Term{}}
}

// note adds a fact about a unit, unless the value is empty.
func (c *Facts) note(p *vocab.Predicate, unit graph.Term, value string) {
	if value != "" {
		c.Add(p, unit, graph.Atom(value))
	}
}

func (c *Facts) knows(word string) bool { return c.KnownWords == nil || c.KnownWords[word] }

// noteWord is note for a predicate that the built-in rules ask only about values that they spell out.
// That excludes last_verb, of which they ask whether it is any word but a verb of state.
func (c *Facts) noteWord(p *vocab.Predicate, unit graph.Term, word string) {
	if c.knows(word) {
		c.note(p, unit, word)
	}
}

// AddPair describes a pair and its units, and returns their nodes.
func (c *Facts) AddPair(pair Pair) (a, b graph.Term) {
	first, second := pair.First, pair.Second
	a, b = c.addUnit(first), c.addUnit(second)
	note := func(p *vocab.Predicate, value string, holds bool) {
		if holds {
			c.Add(p, a, b, graph.Atom(value))
		}
	}
	c.Add(vocab.Pair, a, b)
	note(vocab.Setting, pair.Setting, true)
	note(vocab.Layout, pair.Layout, pair.Layout != "")
	note(vocab.Spacing, "one_sentence", first.Sentence == second.Sentence)
	note(vocab.Spacing, "two_sentences", first.Sentence != second.Sentence)
	note(vocab.Spacing, "apart", pair.Apart)
	note(vocab.Overlap, overlap(first, second), true)
	note(vocab.Same, "opening", first.word(first.Lead) == second.word(second.Lead))
	note(vocab.Same, "main_word", first.lemma(first.Main) == second.lemma(second.Main))
	note(vocab.Same, "main_tag", first.Token(first.Main).XPOS == second.Token(second.Main).XPOS)
	note(vocab.Same, "subject", first.Subject != units.Absent && first.lemma(first.Subject) == second.lemma(second.Subject))
	note(vocab.Same, "mood", first.Mood == second.Mood)
	note(vocab.Same, "size", first.size() == second.size())
	note(vocab.Same, "thing", first.Sentence != second.Sentence && shareNoun(first.Sentence, second.Sentence))
	c.addAnchor(first, second)
	c.addAnchor(second, first)
	c.addSharedThings(first, second)
	for _, value := range pair.Place {
		note(vocab.LinkPlace, value, true)
	}
	for _, value := range pair.Around {
		note(vocab.Around, value, true)
	}
	return a, b
}

func (c *Facts) addAnchor(u, other *Unit) {
	if anchor := u.Anchor(other.Clause); anchor != units.Absent {
		a, b := c.nodes[u.Clause], c.nodes[other.Clause]
		c.Add(vocab.Attaches, a, b, graph.Atom(u.Token(u.Main).Dep))
		if word := other.lemma(anchor); c.knows(word) {
			c.Add(vocab.AnchorWord, a, b, graph.Atom(word))
		}
		c.Add(vocab.AnchorTag, a, b, graph.Atom(other.Token(anchor).UPOS))
	}
}

func (c *Facts) addUnit(u *Unit) graph.Term {
	node, known := c.nodes[u.Clause]
	if !known {
		node = graph.Atom("unit " + strconv.Itoa(len(c.nodes)+1))
		c.nodes[u.Clause] = node
		c.addWords(node, u)
		c.addGrammar(node, u)
		c.addEnding(node, u)
		c.addEvent(node, u)
	}
	return node
}

func (c *Facts) addWords(node graph.Term, u *Unit) {
	lead, last := u.Token(u.Lead), u.Span.To-1
	c.noteWord(vocab.Opens, node, u.word(u.Lead))
	c.noteWord(vocab.OpeningTag, node, lead.XPOS)
	if u.Has(u.Lead + 1) {
		c.noteWord(vocab.OpensWith, node, u.word(u.Lead)+" "+u.word(u.Lead+1))
		c.noteWord(vocab.OpeningTags, node, lead.XPOS+" "+u.Token(u.Lead+1).XPOS)
	}
	c.noteWord(vocab.Closes, node, u.word(last))
	c.noteWord(vocab.ClosingTag, node, u.Token(last).XPOS)
	c.noteWord(vocab.SentenceOpens, node, units.Word(&u.Sentence.Tokens[0]))
	c.noteWord(vocab.SentenceCloses, node, units.Word(&u.Sentence.Tokens[len(u.Sentence.Tokens)-1]))
	c.note(vocab.Size, node, u.size())
	for i := u.Span.From; i < u.Span.To; i++ {
		c.noteWord(vocab.HasWord, node, u.lemma(i))
	}
}

func (c *Facts) addGrammar(node graph.Term, u *Unit) {
	main := u.Token(u.Main)
	c.noteWord(vocab.MainWord, node, u.lemma(u.Main))
	c.note(vocab.MainTag, node, main.XPOS)
	c.note(vocab.MainField, node, u.Field)
	c.note(vocab.Marker, node, u.Marker)
	c.note(vocab.Mood, node, string(u.Mood))
	c.note(vocab.Subject, node, u.subject())
	trait := func(name string, holds bool) {
		if holds {
			c.note(vocab.Trait, node, name)
		}
	}
	verbs := 0
	for i, t := range u.Tokens() {
		if strings.HasPrefix(t.XPOS, "VB") {
			verbs++
		}
		if relation := t.Relation(); t.Head == u.Main && relation != "punct" {
			c.noteWord(vocab.MainHas, node, t.Dep)
			if relation == "advmod" || relation == "aux" || relation == "cc" {
				c.noteWord(vocab.Modifier, node, u.lemma(u.Span.From+i))
			}
		}
	}
	trait("verbless", verbs == 0)
	trait("capitalised", units.IsCapitalised(u.Token(u.Lead)))
	trait("starts_sentence", u.Span.From == 0)
	trait("ends_sentence", u.Span.To == len(u.Sentence.Tokens))
	trait("bracketed", u.Token(u.Span.From).XPOS == "-LRB-")
	trait("dated", u.hasYear())
	trait("acronym", u.isAcronym())
	trait("negated", u.mainEvent().Negated)
}

func (u *Unit) word(token int) string  { return units.Word(u.Token(token)) }
func (u *Unit) lemma(token int) string { return units.Lemma(u.Token(token)) }

func (u *Unit) subject() string {
	switch u.Token(u.Subject).UPOS {
	case "":
		return "none"
	case "PRON":
		return u.lemma(u.Subject)
	case "PROPN":
		return "name"
	}
	return "noun"
}

func (u *Unit) size() string {
	n := 0
	for _, t := range u.Tokens() {
		if t.UPOS != "PUNCT" {
			n++
		}
	}
	switch {
	case n <= 2:
		return "tiny"
	case n <= 5:
		return "short"
	case n <= 12:
		return "medium"
	}
	return "long"
}

func shareNoun(a, b *english.Sentence) bool {
	return slices.ContainsFunc(b.Tokens, func(t english.Token) bool {
		return (t.UPOS == "NOUN" || t.UPOS == "PROPN") && slices.ContainsFunc(a.Tokens, func(other english.Token) bool { return other.Lemma == t.Lemma })
	})
}

func overlap(a, b *Unit) string {
	switch shared, fewer := a.Shared(b.Clause), min(len(a.Content), len(b.Content)); {
	case shared == 0:
		return "none"
	case shared == fewer:
		return "all"
	case 2*shared >= fewer:
		return "most"
	}
	return "some"
}
