package cues

import (
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
)

func (u *Unit) mainEvent() *events.Event { return u.MainEvent(u.Events) }

// addEvent gives the meaning of a unit's main event, by VerbNet and CoreLex.
func (c *Facts) addEvent(node graph.Term, u *Unit) {
	e := u.mainEvent()
	c.note(vocab.VerbKind, node, e.TopClass)
	for _, p := range e.Predicates {
		says := vocab.Asserts
		if p.Negated {
			says = vocab.Denies
		}
		c.Add(says, node, graph.Atom(string(p.Phase)), graph.Atom(p.Name))
	}
	for _, a := range e.Arguments {
		c.noteWord(vocab.HasRole, node, a.Role)
		for _, code := range a.Types.Codes() {
			if c.knows(a.Role) && c.knows(code) {
				c.Add(vocab.RoleType, node, graph.Atom(a.Role), graph.Atom(code))
			}
		}
		if c.knows(a.Role) {
			c.Add(vocab.RoleFiller, node, graph.Atom(a.Role), graph.Atom(u.filler(a)))
		}
	}
	c.note(vocab.Actor, node, u.actor())
}

// actor says what fills the first role of the main event. Of a command that is the reader.
func (u *Unit) actor() string {
	switch e := u.mainEvent(); {
	case u.Mood == units.Imperative:
		return "reader"
	case len(e.Arguments) > 0 && e.Arguments[0].Head < e.Token:
		return u.filler(e.Arguments[0])
	case u.Subject != units.Absent:
		return u.filler(events.Argument{Head: u.Subject})
	case e.Lemma != "":
		return "understood"
	}
	return ""
}

// filler says what fills a role: a pronoun, a name, a noun or a clause, or a word of another unit that is understood.
func (u *Unit) filler(a events.Argument) string {
	if !u.Has(a.Head) && !u.sharesSubject(a.Head) {
		return "understood"
	}
	switch t := &u.Sentence.Tokens[a.Head]; t.UPOS {
	case "PRON":
		return units.Lemma(t)
	case "PROPN":
		return "name"
	case "NOUN", "NUM":
		return "noun"
	}
	return "clause"
}

// sharesSubject reports whether a word outside the unit is stated for it too, as "he" is for both verbs of "he came and left".
// In "he came to help", who helps is only understood.
func (u *Unit) sharesSubject(word int) bool {
	tokens := u.Sentence.Tokens
	if main := &tokens[u.Main]; main.Relation() == "conj" && main.Head == tokens[word].Head {
		return true
	}
	return u.Mood != units.Infinitive && u.Mood != units.Gerund && u.Mood != units.Participle
}

// addSharedThings pairs the roles that one thing fills in the main events of two units.
func (c *Facts) addSharedThings(first, second *Unit) {
	for _, y := range second.mainEvent().Arguments {
		for _, x := range first.mainEvent().Arguments {
			if first.Sentence == second.Sentence && x.Head == y.Head {
				c.Add(vocab.SharedPhrase, c.nodes[first.Clause], c.nodes[second.Clause], graph.Atom(second.filler(y)))
			}
			if slices.ContainsFunc(x.Words, func(word string) bool { return slices.Contains(y.Words, word) }) || standsFor(second, y, first, x) {
				c.Add(vocab.SharedArgument, c.nodes[first.Clause], c.nodes[second.Clause], graph.Atom(x.Role), graph.Atom(y.Role))
				c.addStates(first, second, x.Role)
				c.addStates(second, first, y.Role)
			}
		}
	}
}

// addStates gives what a unit's event says of a thing that it shares with another.
func (c *Facts) addStates(u, other *Unit, role string) {
	for _, p := range u.mainEvent().Predicates {
		if !p.Negated && slices.ContainsFunc(p.Args, func(b events.Binding) bool { return b.Role == role }) {
			c.Add(vocab.SharedState, c.nodes[u.Clause], c.nodes[other.Clause], graph.Atom(role), graph.Atom(string(p.Phase)), graph.Atom(p.Name))
		}
	}
}

// standsFor reports whether an argument is a pronoun that fits an earlier noun or name: "the pan ... it", "the eggs ... them".
func standsFor(later *Unit, pronoun events.Argument, earlier *Unit, noun events.Argument) bool {
	tag := earlier.Sentence.Tokens[noun.Head].XPOS
	switch later.lemma(pronoun.Head) {
	case "it":
		return tag == "NN" && noun.Preposition == ""
	case "they":
		return tag == "NNS" || tag == "NNPS" || len(noun.Words) > 1
	case "he", "she":
		return tag == "NNP" && noun.Preposition == ""
	}
	return false
}
