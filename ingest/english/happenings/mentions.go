package happenings

import (
	"slices"
	"strings"

	"procreason/ingest/english/words"
)

// mentions holds the phrases of a text so far, for the pronouns and the phrases such as "this dye" that point back to them.
type mentions struct {
	// participants are the subjects and objects, the latest last.
	participants []participant
	// names holds the other names of each noun, and modifiers the words that stood before it when it was last brought in.
	names, modifiers map[string][]Part
}

type participant struct {
	plural, subject bool
	// place is that of its main word.
	place int
	parts []Part
}

// note takes in the phrases of a sentence.
func (m *mentions) note(s *sentence) {
	m.describe(s)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if !s.isNoun(i) || t.Relation() == "compound" {
			continue
		}
		if t.Relation() == "nsubj" || t.Relation() == "obj" {
			_, several := s.child(i, "conj")
			m.participants = append(m.participants, participant{several || strings.HasSuffix(t.XPOS, "S"), t.Relation() == "nsubj", s.first + i, m.phrase(s, i, i)})
		}
	}
}

// describe keeps the other names that a sentence gives its nouns, and the words before each noun.
func (m *mentions) describe(s *sentence) {
	if m.names == nil {
		m.names, m.modifiers = map[string][]Part{}, map[string][]Part{}
	}
	for i := range s.Tokens {
		if !s.isNoun(i) || s.Tokens[i].Relation() == "compound" {
			continue
		}
		noun := words.Base(s.word(i))
		m.names[noun] = append(m.names[noun], s.otherName(i)...)
		if !slices.Contains([]string{"the", "this", "these"}, s.word(i-1)) {
			m.modifiers[noun] = s.neighbour(i, -1)
		}
	}
}

// otherName returns the name that follows a noun, as in "a dye (eosin)", "enzymes called lipases" and "a gas such as argon".
func (s *sentence) otherName(noun int) []Part {
	at := noun + 1
	if s.word(at) == "," {
		at++
	}
	switch word := s.word(at); {
	case word == "called" || word == "termed":
		return s.neighbour(at, 1)
	case (word == "such" || word == "known") && s.word(at+1) == "as":
		return s.neighbour(at+1, 1)
	case word == "(" && s.word(at+1) != "figure":
		return s.neighbour(at, 1)
	}
	if other, ok := s.child(noun, "appos"); ok && s.word(other) != "figure" {
		return s.phrase(other, noun)
	}
	return nil
}

// phrase returns the words of a phrase, with those of what it points back to.
func (m *mentions) phrase(s *sentence, head, verb int) []Part {
	t := &s.Tokens[head]
	if t.UPOS == "PRON" {
		return m.antecedent(s.word(head), t.Relation() == "nsubj", s.first+head, s.subjectPlace(verb))
	}
	parts := s.phrase(head, verb)
	if article, ok := s.child(head, "det"); ok && slices.Contains([]string{"the", "this", "these"}, s.word(article)) {
		noun := words.Base(s.word(head))
		if parts = append(parts, m.names[noun]...); article == head-1 {
			parts = append(parts, m.modifiers[noun]...)
		}
		if s.word(article) != "the" {
			parts = append(parts, m.lastBefore(s.first)...)
		}
	}
	parts = append(parts, s.otherName(head)...)
	// "Transcriptase, an enzyme encoded by ...": what is said of the one is said of the other.
	if t.Relation() == "appos" {
		parts = append(parts, s.phrase(t.Head, head)...)
	}
	return parts
}

// lastBefore returns the last subject or object before a place, which "this cell" most often means.
func (m *mentions) lastBefore(place int) []Part {
	for _, p := range slices.Backward(m.participants) {
		if p.place < place {
			return p.parts
		}
	}
	return nil
}

func (s *sentence) subjectPlace(verb int) int {
	if subject, ok := s.child(verb, "nsubj"); ok {
		return s.first + subject
	}
	return 0
}

// antecedent returns the latest phrase that agrees with a pronoun. A subject points to a subject, and an object not to its own verb's.
func (m *mentions) antecedent(pronoun string, isSubject bool, place, ownSubject int) []Part {
	for _, p := range slices.Backward(m.participants) {
		agrees := pronoun == "it" && !p.plural || (pronoun == "they" || pronoun == "them") && p.plural
		if agrees && p.place < place && p.place != ownSubject && (p.subject || !isSubject) {
			return p.parts
		}
	}
	return nil
}
