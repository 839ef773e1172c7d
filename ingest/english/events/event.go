// Package events gives each verb of a parsed sentence its VerbNet class, frame, thematic roles and predicates.
package events

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/knowledge/corelex"
	"procreason/ingest/knowledge/verbnet"
)

// Kind says what sort of word names an event.
type Kind uint8

// The kinds of event.
const (
	Verb    Kind = iota // a lexical verb, participles included
	Copula              // "be" before a complement
	Nominal             // a noun made from a verb, such as evaporation
)

func (k Kind) String() string { return [...]string{"verb", "copula", "nominal"}[k] }

// Event is one use of a verb.
type Event struct {
	// Token is the index of the word that names the event, and Lemma its verb, with any particle (give off).
	Token int
	Lemma string
	Kind  Kind
	// Class is the class or subclass that lists the verb (mix-22.1-2), and TopClass the top of its tree (mix-22.1).
	Class, TopClass string
	// Frame is the frame's ID, and Pattern its shape (NP V NP).
	Frame, Pattern string
	// Lender is the verb whose class this is, if VerbNet lacks the event's own.
	Lender string
	// Negated says that the sentence denies the event. Predicates still describe it as if it happened.
	Negated    bool
	Arguments  []Argument
	Predicates []Predicate
	// Dependents holds the noun phrases and adjectives of the clause, whether or not they have a role.
	Dependents []Dependent
}

// Dependent is the head of a phrase, and its part in the active form of the clause: subject, object, complement or a preposition.
type Dependent struct {
	Head int
	Part string
}

// Argument is a phrase that fills a thematic role.
type Argument struct {
	Role string
	// Head is the index of the phrase's main word. Span leaves out the Preposition, if there is one.
	Head        int
	Span        english.Span
	Preposition string
	// Words holds the lemma of the head, then those of its conjuncts.
	Words []string
	// Types holds the CoreLex types of the head's common senses.
	Types corelex.Types
}

// Predicate is one statement of an event's meaning.
type Predicate struct {
	Name    string
	Phase   verbnet.Phase
	Negated bool
	Args    []Binding
}

// Binding is a role or constant of a predicate, with the words that fill it, if the sentence has any.
type Binding struct {
	Role  string
	Words []string
}

// Of returns the events of a parsed sentence in the order of their words. It is safe for concurrent use.
func Of(s *english.Sentence) []Event { return Builtin().Events(s) }

// Events is Of with this model.
func (m *Model) Events(s *english.Sentence) []Event {
	var events []Event
	for _, c := range clausesOf(s) {
		if readings := c.readings(); len(readings) > 0 {
			events = append(events, c.event(m.choose(c, readings)))
		}
	}
	return events
}

// Argument returns the phrase that fills a role.
func (e *Event) Argument(role string) (Argument, bool) {
	if i := slices.IndexFunc(e.Arguments, func(a Argument) bool { return a.Role == role }); i >= 0 {
		return e.Arguments[i], true
	}
	return Argument{}, false
}

func (c *clause) event(r reading) Event {
	e := Event{
		Token: c.token, Lemma: r.verb, Kind: c.kind, Class: r.class.ID, TopClass: r.class.Top().ID,
		Frame: r.shape.frame.ID, Pattern: r.shape.frame.Pattern, Lender: r.lender, Negated: c.negated,
	}
	for i, role := range c.roles(r) {
		if role == "" {
			continue
		}
		s := c.slots[i]
		e.Arguments = append(e.Arguments, Argument{role, s.head, c.phrase(s.head, c.token), s.marker, c.words(s.head), s.noun.types})
	}
	for _, s := range c.slots {
		if !s.function.isClause() {
			e.Dependents = append(e.Dependents, Dependent{s.head, [...]string{"subject", "object", "complement", s.marker}[s.function]})
		}
	}
	slices.SortStableFunc(e.Arguments, func(a, b Argument) int { return a.Head - b.Head })
	e.Predicates = make([]Predicate, len(r.shape.frame.Predicates))
	for i, p := range r.shape.frame.Predicates {
		args := make([]Binding, len(p.Args))
		for j, role := range p.Args {
			args[j] = Binding{role, e.fillers(role)}
		}
		e.Predicates[i] = Predicate{p.Name, p.Phase, p.Negated, args}
	}
	return e
}

// fillers returns the words of a role. The two parts of a plural are its first conjunct and the others, or both the whole.
func (e *Event) fillers(role string) []string {
	whole, part := verbnet.SplitPart(role)
	a, _ := e.Argument(whole)
	switch {
	case part == 0 || len(a.Words) < 2:
		return a.Words
	case part == 1:
		return a.Words[:1]
	}
	return a.Words[1:]
}
