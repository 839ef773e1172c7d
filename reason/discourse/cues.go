package discourse

import (
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Inputs lists the predicates that a labelling program is given.
func Inputs() []*vocab.Predicate {
	return slices.Concat([]*vocab.Predicate{vocab.Pair, vocab.Wanted, vocab.Setting, vocab.Layout}, vocab.SurfaceCues, vocab.VerbCues)
}

// cues writes the facts about pairs of units.
type cues struct {
	*graph.Batch
	nodes map[*Unit]graph.Term
}

func newCues() *cues { return &cues{graph.NewBatch("the text"), map[*Unit]graph.Term{}} }

// note adds a fact about a unit, unless the value is empty.
func (c *cues) note(p *vocab.Predicate, unit graph.Term, value string) {
	if value != "" {
		c.Add(p, unit, graph.Atom(value))
	}
}

// addPair describes a link and its units, and returns their nodes.
func (c *cues) addPair(d *Document, l *Link) (a, b graph.Term) {
	first, second := &d.Units[l.First], &d.Units[l.Second]
	a, b = c.addUnit(first), c.addUnit(second)
	note := func(p *vocab.Predicate, value string, holds bool) {
		if holds {
			c.Add(p, a, b, graph.Atom(value))
		}
	}
	c.Add(vocab.Pair, a, b)
	note(vocab.Setting, l.setting(), true)
	note(vocab.Layout, string(l.layout), l.layout != "")
	note(vocab.Spacing, "one_sentence", first.Sentence == second.Sentence)
	note(vocab.Spacing, "two_sentences", first.Sentence != second.Sentence)
	note(vocab.Spacing, "apart", l.Second > l.First+1)
	note(vocab.Overlap, overlap(first, second), true)
	note(vocab.Same, "opening", first.word(first.Lead) == second.word(second.Lead))
	note(vocab.Same, "main_word", first.lemma(first.Main) == second.lemma(second.Main))
	note(vocab.Same, "main_tag", first.Token(first.Main).XPOS == second.Token(second.Main).XPOS)
	note(vocab.Same, "subject", first.Subject != units.Absent && first.lemma(first.Subject) == second.lemma(second.Subject))
	note(vocab.Same, "mood", first.Mood == second.Mood)
	note(vocab.Same, "size", first.size() == second.size())
	c.addAnchor(first, second)
	c.addAnchor(second, first)
	for _, x := range first.mainEvent().Arguments {
		for _, y := range second.mainEvent().Arguments {
			if slices.ContainsFunc(x.Words, func(word string) bool { return slices.Contains(y.Words, word) }) {
				c.Add(vocab.SharedArgument, a, b, graph.Atom(x.Role), graph.Atom(y.Role))
			}
		}
	}
	return a, b
}

func (l *Link) setting() string {
	if l.governor == "" {
		return "alone"
	}
	return string(l.governor)
}

func (c *cues) addAnchor(u, other *Unit) {
	if anchor := u.Anchor(&other.Clause); anchor != units.Absent {
		a, b := c.nodes[u], c.nodes[other]
		c.Add(vocab.Attaches, a, b, graph.Atom(u.Token(u.Main).Dep))
		c.Add(vocab.AnchorWord, a, b, graph.Atom(other.lemma(anchor)))
		c.Add(vocab.AnchorTag, a, b, graph.Atom(other.Token(anchor).UPOS))
	}
}

func (c *cues) addUnit(u *Unit) graph.Term {
	node, known := c.nodes[u]
	if !known {
		node = graph.Atom("unit " + strconv.Itoa(len(c.nodes)+1))
		c.nodes[u] = node
		c.addWords(node, u)
		c.addGrammar(node, u)
		c.addEnding(node, u)
		c.addEvent(node, u.mainEvent())
	}
	return node
}

func (c *cues) addWords(node graph.Term, u *Unit) {
	lead, last := u.Token(u.Lead), u.Span.To-1
	c.note(vocab.Opens, node, u.word(u.Lead))
	c.note(vocab.OpeningTag, node, lead.XPOS)
	if u.Has(u.Lead + 1) {
		c.note(vocab.OpensWith, node, u.word(u.Lead)+" "+u.word(u.Lead+1))
		c.note(vocab.OpeningTags, node, lead.XPOS+" "+u.Token(u.Lead+1).XPOS)
	}
	c.note(vocab.Closes, node, u.word(last))
	c.note(vocab.ClosingTag, node, u.Token(last).XPOS)
	c.note(vocab.Size, node, u.size())
	for i := u.Span.From; i < u.Span.To; i++ {
		c.note(vocab.HasWord, node, u.lemma(i))
	}
}

func (c *cues) addGrammar(node graph.Term, u *Unit) {
	main := u.Token(u.Main)
	c.note(vocab.MainWord, node, u.lemma(u.Main))
	c.note(vocab.MainTag, node, main.XPOS)
	c.note(vocab.MainField, node, fieldOf(u.lemma(u.Main), main.UPOS))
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
			c.note(vocab.MainHas, node, t.Dep)
			if relation == "advmod" || relation == "aux" || relation == "cc" {
				c.note(vocab.Modifier, node, u.lemma(u.Span.From+i))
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

func (c *cues) addEvent(node graph.Term, e *events.Event) {
	c.note(vocab.VerbKind, node, e.TopClass)
	for _, p := range e.Predicates {
		says := vocab.Asserts
		if p.Negated {
			says = vocab.Denies
		}
		c.Add(says, node, graph.Atom(string(p.Phase)), graph.Atom(p.Name))
	}
	for _, a := range e.Arguments {
		c.note(vocab.HasRole, node, a.Role)
		for _, code := range a.Types.Codes() {
			c.Add(vocab.RoleType, node, graph.Atom(a.Role), graph.Atom(code))
		}
	}
}

func (u *Unit) word(token int) string  { return units.Word(u.Token(token)) }
func (u *Unit) lemma(token int) string { return units.Lemma(u.Token(token)) }

// mainEvent returns the event of the main word, or else the unit's first, or else an empty one.
func (u *Unit) mainEvent() *events.Event {
	if len(u.Events) == 0 {
		return &events.Event{}
	}
	return &u.Events[max(0, slices.IndexFunc(u.Events, func(e events.Event) bool { return e.Token == u.Main }))]
}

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

func overlap(a, b *Unit) string {
	switch shared, fewer := a.Shared(&b.Clause), min(len(a.Content), len(b.Content)); {
	case shared == 0:
		return "none"
	case shared == fewer:
		return "all"
	case 2*shared >= fewer:
		return "most"
	}
	return "some"
}

// fields names WordNet's lexicographer files of nouns and verbs by their numbers.
var fields = [...]string{
	3: "noun.tops", "noun.act", "noun.animal", "noun.artifact", "noun.attribute", "noun.body", "noun.cognition", "noun.communication",
	"noun.event", "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object", "noun.person", "noun.phenomenon",
	"noun.plant", "noun.possession", "noun.process", "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
	"verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition", "verb.consumption", "verb.contact", "verb.creation",
	"verb.emotion", "verb.motion", "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather",
}

// fieldOf returns WordNet's lexicographer file for the first sense of a verb or noun, or "".
func fieldOf(lemma, tag string) string {
	pos := wordnet.Noun
	if tag == "VERB" {
		pos = wordnet.Verb
	} else if tag != "NOUN" {
		return ""
	}
	if senses := lexicon.WordNet().Senses(lemma, pos); len(senses) > 0 {
		return fields[lexicon.WordNet().File(senses[0].Synset)]
	}
	return ""
}
