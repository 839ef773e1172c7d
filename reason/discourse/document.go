// Package discourse labels the rhetorical links of a text.
//
// Go finds the units, the pairs to label and the facts about them. Which relation holds is decided by a rule file.
// Below it, cues states the facts, corpus reads annotated files, training learns rules from them, and evaluation measures.
package discourse

import (
	"cmp"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
	"procreason/query/diag"
)

// Document is the units of a text, in order, and the links between them. For a table it has two units for each row.
type Document struct {
	File  string `json:"file"`
	Units []Unit `json:"units"`
	Links []Link `json:"links"`
	// Skipped names the sheets of a workbook that were passed over.
	Skipped []string `json:"-"`
	// forgotten counts the units that were stored and then dropped from the start of Units.
	forgotten int
}

// Unit is a clause, or a phrase that does the work of one.
type Unit struct {
	Text string `json:"text"`
	Line int    `json:"line"`
	// Events count their tokens within the unit's sentence.
	Events []events.Event `json:"-"`
	// Once a text is labelled, Clause is empty and the Events have no predicates.
	units.Clause `json:"-"`
	// heading is the index of the heading above the unit, or units.Absent.
	heading int
	// numbered marks the main unit of an item in a numbered list.
	numbered bool
	// node and sentenceNode stand for the unit and its sentence in the graph, once they are stored.
	node, sentenceNode graph.Term
}

// Side is one of a link's two units, or both.
type Side string

// The sides, by the order of the text.
const (
	First  Side = "first"
	Second Side = "second"
	Both   Side = "both"
)

// Other returns the opposite side. That of Both is Second.
func (s Side) Other() Side {
	if s == Second {
		return First
	}
	return Second
}

// Label says how two units are related.
type Label struct {
	Relation string `json:"relation"`
	// Nucleus is the unit that carries the point, and Head the one that fills the first half of the relation's name.
	// An annotation may leave either empty.
	Nucleus Side `json:"nucleus"`
	Head    Side `json:"head"`
}

// Link joins two units. Its Label is empty until a Labeller has run, and stays so if no rule gives one.
type Link struct {
	// First and Second are indexes of units, in the order of the text.
	First  int `json:"first"`
	Second int `json:"second"`
	Label
	Confidence float64 `json:"confidence"`
	Rule       Rule    `json:"rule"`
	// Gold is the annotation, if the input has one.
	Gold *Label `json:"gold,omitempty"`
	// Governor is the unit that the other hangs from. It is empty for a pair that stands alone.
	Governor Side `json:"-"`
	layout   layout
	// place and around are what Survey found.
	place, around []string
}

// Rule is the rule that did most for a label.
type Rule struct {
	Name string `json:"name"`
	// Text is the whole clause, and Cues its body without the goal that only names the pair.
	Text     string        `json:"text"`
	Cues     string        `json:"cues"`
	Position diag.Position `json:"position"`
}

func (r Rule) String() string {
	if r.Cues == "" {
		return r.Name
	}
	return r.Name + ": " + r.Cues
}

// Correct reports whether the link has its annotated relation.
func (l *Link) Correct() bool { return l.Gold != nil && Basis(l.Relation) == Basis(l.Gold.Relation) }

// NewUnit returns the unit for a clause, with those events of its sentence that lie in it.
func NewUnit(c units.Clause, all []events.Event, line int) Unit {
	u := Unit{Text: c.Sentence.Phrase(c.Span), Line: line, Clause: c, heading: units.Absent}
	for _, e := range all {
		if c.Has(e.Token) {
			u.Events = append(u.Events, e)
		}
	}
	return u
}

// Hang returns the link by which one unit depends on another.
func Hang(dependent, head int) Link { return hang(dependent, head, "") }

// hang is Hang for units that the layout joins.
func hang(dependent, head int, l layout) Link {
	if head < dependent {
		return Link{First: head, Second: dependent, Governor: First, layout: l}
	}
	return Link{First: dependent, Second: head, Governor: Second, layout: l}
}

// Ends returns a link's units with the given side in front. Both counts as First.
func (l *Link) Ends(front Side) (int, int) {
	if front == Second {
		return l.Second, l.First
	}
	return l.First, l.Second
}

// Clauses returns those of a range of units.
func (d *Document) Clauses(from, to int) []*units.Clause {
	clauses := make([]*units.Clause, to-from)
	for i := range clauses {
		clauses[i] = &d.Units[from+i].Clause
	}
	return clauses
}

// SpanOf returns the tokens of a sentence that start within a range of the text that it was cut from.
func SpanOf(s *english.Sentence, from, to int) english.Span {
	var span english.Span
	for i := range s.Tokens {
		if start := s.Start + s.Tokens[i].Start; start < from {
			span.From = i + 1
		} else if start < to {
			span.To = i + 1
		}
	}
	return span
}

// Heads returns for each unit the one that it hangs from.
func (d *Document) Heads() []int {
	heads := make([]int, len(d.Units))
	for i := range heads {
		heads[i] = units.Absent
	}
	for i := range d.Links {
		head, dependent := d.Links[i].Ends(d.Links[i].Governor)
		heads[dependent] = head
	}
	return heads
}

// AdoptGold makes each link's annotation its label. Where that does not tell the head, the satellite is taken.
// Where it does not tell the nucleus, both units count as one, in the order of the text.
func (d *Document) AdoptGold() {
	for i := range d.Links {
		if l := &d.Links[i]; l.Gold != nil {
			l.Label, l.Confidence, l.Rule = *l.Gold, 1, Rule{Name: "annotated"}
			if l.Nucleus == "" {
				l.Nucleus, l.Head = Both, cmp.Or(l.Head, First)
			}
			l.Head = cmp.Or(l.Head, l.Nucleus.Other())
		}
	}
}
