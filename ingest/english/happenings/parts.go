package happenings

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/words"
)

// Side says how a phrase takes part in an event, as in the active voice.
type Side string

// The sides. In "the sun turns ice from a solid into a liquid at noon" they come in this order.
const (
	Doer   Side = "doer"
	DoneTo Side = "done_to"
	From   Side = "from"
	To     Side = "to"
	Other  Side = "other"
)

// Part is a word of a phrase that takes part in an event.
type Part struct {
	Place int
	Side  Side
	// Role is the phrase's role in VerbNet, or "none".
	Role string
	// Main marks the word that the phrase is about.
	Main bool
}

// readEvents returns the sentence's events, and adds its phrases to those mentioned.
func (s *sentence) readEvents(m *mentions) (found []Event) {
	m.note(s)
	subjects := map[int][]Part{}
	for verb := range s.Tokens {
		t := &s.Tokens[verb]
		event := Event{Place: s.first + verb, Clause: s.first + s.clauseOf(verb), Verb: words.Base(s.word(verb))}
		at := slices.IndexFunc(s.events, func(e events.Event) bool { return e.Token == verb })
		if at < 0 && t.UPOS != "VERB" && !s.mayBeVerb(verb) {
			continue
		}
		if at >= 0 {
			e := &s.events[at]
			event.Verb = e.Lemma
			for _, a := range e.Arguments {
				event.add(m.phrase(s, a.Head, verb), s.side(e, a), a.Role)
			}
		}
		s.addLeftOver(&event, verb, m)
		if at < 0 || s.events[at].Kind == events.Verb {
			s.addNeighbours(&event, verb)
		}
		// "The cell engulfs them, trapping them": what does the one does the other.
		if !slices.ContainsFunc(event.Parts, isDoer) && !s.isPassive(verb) && (t.Relation() == "advcl" || t.Relation() == "conj" || t.Relation() == "xcomp") {
			event.add(subjects[t.Head], Doer, "none")
		}
		subjects[verb] = slices.DeleteFunc(slices.Clone(event.Parts), func(p Part) bool { return p.Side != s.subjectSide(verb) })
		found = append(found, event)
	}
	return found
}

func isDoer(p Part) bool { return p.Side == Doer }

// add gives the event the words of a phrase that it lacks. A word keeps the end that its own preposition marks.
func (e *Event) add(parts []Part, side Side, role string) {
	for _, p := range parts {
		if !slices.ContainsFunc(e.Parts, func(known Part) bool { return known.Place == p.Place }) {
			if p.Role = role; p.Side == "" || side == Doer {
				p.Side = side
			}
			e.Parts = append(e.Parts, p)
		}
	}
}

// addLeftOver adds the phrases below a verb that have no role in VerbNet.
func (s *sentence) addLeftOver(e *Event, verb int, m *mentions) {
	for i := range s.Children(verb) {
		switch t := &s.Tokens[i]; t.Relation() {
		case "nsubj":
			e.add(m.phrase(s, i, verb), s.subjectSide(verb), "none")
		case "obj":
			e.add(m.phrase(s, i, verb), DoneTo, "none")
		case "obl", "advmod", "xcomp", "compound":
			side := Other
			if marker, ok := s.child(i, "case"); ok {
				side = sideAfter(s.word(marker), s.isPassive(verb))
			}
			e.add(m.phrase(s, i, verb), side, "none")
		}
	}
}

func (s *sentence) subjectSide(verb int) Side {
	if s.isPassive(verb) {
		return DoneTo
	}
	return Doer
}

func sideAfter(preposition string, passive bool) Side {
	switch {
	case preposition == "by" && passive:
		return Doer
	case is("from", preposition):
		return From
	case is("to", preposition):
		return To
	}
	return Other
}

func (s *sentence) side(e *events.Event, a events.Argument) Side {
	passive := s.isPassive(e.Token)
	switch {
	case e.Kind == events.Nominal && (a.Preposition == "of" || a.Preposition == ""):
		return DoneTo
	case a.Preposition != "":
		return sideAfter(a.Preposition, passive || e.Kind == events.Nominal)
	case s.Tokens[e.Token].Relation() == "amod" && !passive:
		return Doer
	case passive || a.Head > e.Token:
		return DoneTo
	}
	// In "the wax that we melt", the verb has a subject of its own.
	if own, ok := s.child(e.Token, "nsubj"); ok && own > a.Head && s.Tokens[own].XPOS[0] != 'W' && a.Head == s.Tokens[e.Token].Head {
		return DoneTo
	}
	return Doer
}

func (s *sentence) isPassive(verb int) bool {
	t := &s.Tokens[verb]
	if _, afterCopula := s.child(t.Head, "cop"); afterCopula && t.Relation() == "conj" && strings.HasSuffix(t.Text, "ed") {
		return true // "is frozen and fractured"
	}
	if t.XPOS != "VBN" && (t.XPOS != "VBD" || s.word(verb+1) != "by") {
		return false
	}
	perfect := false
	for i := range s.Children(verb) {
		if s.Tokens[i].Relation() == "aux" && s.Tokens[i].Lemma == "be" {
			return true
		}
		perfect = perfect || s.Tokens[i].Relation() == "aux" && s.Tokens[i].Lemma == "have"
	}
	return !perfect
}

// phrase returns the words below a head, without the clause of the verb and without relative clauses.
func (s *sentence) phrase(head, verb int) (parts []Part) {
	var walk func(i int, side Side, main bool)
	walk = func(i int, side Side, main bool) {
		t := &s.Tokens[i]
		if marker, ok := s.child(i, "case"); ok && i != head && sideAfter(s.word(marker), false) != Other {
			side = sideAfter(s.word(marker), false)
		}
		if t.UPOS != "PUNCT" {
			parts = append(parts, Part{Place: s.first + i, Side: side, Main: main})
		}
		for child := range s.Children(i) {
			if child != verb && s.belongsToPhrase(child, t, verb) {
				relation := s.Tokens[child].Relation()
				walk(child, side, main && (relation == "conj" || relation == "appos" || relation == "acl" || isNaming(t) && relation != "det"))
			}
		}
	}
	walk(head, "", true)
	return parts
}

// isNaming reports whether a word only brings in a name, as in "enzymes called dehydrogenases".
func isNaming(t *english.Token) bool {
	return t.XPOS == "VBN" && (t.Lemma == "call" || t.Lemma == "know")
}

func (s *sentence) belongsToPhrase(child int, head *english.Token, verb int) bool {
	t := &s.Tokens[child]
	switch t.Relation() {
	case "acl":
		return isNaming(t)
	case "nsubj":
		return s.Tokens[verb].Relation() != "cop"
	case "conj", "advcl", "parataxis", "ccomp":
		return !s.headsClause(child) || head.UPOS == "VERB" && t.Relation() == "conj"
	}
	return true
}
