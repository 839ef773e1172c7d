package runs

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/discourse"
	"procreason/reason/stored"
)

// OfDocuments returns labelled documents as a run with no name.
func OfDocuments(documents ...*discourse.Document) *Run {
	r := &Run{Task: Label, Rules: map[string]string{}}
	for _, d := range documents {
		offset := len(r.Units)
		for i := range d.Units {
			u := &d.Units[i]
			r.Units = append(r.Units, Unit{offset + i + 1, d.File, u.Line, u.Text, eventsOf(u)})
		}
		for i := range d.Links {
			l := &d.Links[i]
			sides := Link{Nucleus: string(l.Nucleus), Head: string(l.Head), Rule: l.Rule.Name}
			c := linkCase(r.Units[offset+l.First], r.Units[offset+l.Second], sides, l.Relation, l.Confidence)
			r.Add(c)
			c.ID = strconv.Itoa(i + 1)
			if l.Gold != nil {
				c.Gold, c.Wrong = l.Gold.Relation, !l.Correct()
			}
			if l.Rule.Text != "" {
				r.Rules[l.Rule.Name] = l.Rule.Text
			}
		}
	}
	return r
}

func linkCase(first, second Unit, l Link, relation string, confidence float64) *Case {
	l.First, l.Second = first.Number, second.Number
	return &Case{File: first.File, Line: first.Line, Text: first.Text + " | " + second.Text, Predicted: relation, Confidence: confidence, Link: &l}
}

// Ends returns a link's satellite and its nucleus. Of two nuclei, the later hangs from the earlier.
func (l *Link) Ends() (hanging, holding int) {
	if l.Nucleus == string(discourse.Second) {
		return l.First, l.Second
	}
	return l.Second, l.First
}

func eventsOf(u *discourse.Unit) (list []Event) {
	for _, e := range u.Events {
		var arguments []string
		for _, a := range e.Arguments {
			arguments = append(arguments, a.Role+": "+strings.Join(a.Words, " and "))
		}
		list = append(list, Event{e.Lemma, e.Class, strings.Join(arguments, ", ")})
	}
	return list
}

// Ingested is the units and links that the store holds for a file. They are read a part at a time, as there may be millions.
type Ingested struct {
	v    *graph.Snapshot
	file string
}

// OfIngested returns what the store holds for a file, which may be nothing.
func OfIngested(v *graph.Snapshot, file string) Ingested {
	return Ingested{v.Only(func(source string) bool { return source == file }), file}
}

// node returns the unit with a number, or the zero Term.
func (d Ingested) node(number int) graph.Term {
	for fact := range stored.Match(d.v, vocab.Unit, 1, integer(number)) {
		return fact[0]
	}
	return graph.Term{}
}

// Exists reports whether there is any unit.
func (d Ingested) Exists() bool { return d.node(1) != graph.Term{} }

// Len returns the number of units.
func (d Ingested) Len() int {
	return sort.Search(math.MaxInt32, func(n int) bool { return d.node(n+1) == graph.Term{} })
}

// Part returns the units from one number to another, and the links that they hang by.
func (d Ingested) Part(from, to int) (units []Unit, links []*Case) {
	for number := from; number <= to; number++ {
		node := d.node(number)
		u := d.unit(node)
		u.Events = storedEvents(d.v, node)
		units = append(units, u)
		for column := range 2 {
			for fact := range stored.Match(d.v, vocab.Link, column, node) {
				c := d.link(fact)
				if hanging, _ := c.Link.Ends(); hanging == number {
					links = append(links, c)
					c.Number = len(links)
				}
			}
		}
	}
	return units, links
}

func (d Ingested) unit(node graph.Term) Unit {
	return Unit{Number: intOf(stored.Value(d.v, vocab.Unit, node)), File: d.file, Line: intOf(stored.Value(d.v, vocab.Line, node)), Text: stored.Value(d.v, vocab.Text, node).Text}
}

func (d Ingested) link(fact []graph.Term) *Case {
	first, second := d.unit(fact[0]), d.unit(fact[1])
	sides := map[string]discourse.Side{"head": discourse.First, "tail": discourse.Second, "both": discourse.Both}
	if first.Number > second.Number {
		first, second = second, first
		sides["head"], sides["tail"] = discourse.Second, discourse.First
	}
	confidence, _ := fact[4].Float()
	return linkCase(first, second, Link{Nucleus: string(sides[fact[3].Text]), Head: string(sides["head"]), Rule: fact[5].Text}, fact[2].Text, confidence)
}

func storedEvents(v *graph.Snapshot, unit graph.Term) (list []Event) {
	for fact := range stored.Match(v, vocab.Event, 0, unit) {
		var arguments []string
		for argument := range stored.Match(v, vocab.EventArgument, 0, fact[1]) {
			arguments = append(arguments, argument[1].Text+": "+argument[2].Text)
		}
		list = append(list, Event{stored.Value(v, vocab.EventVerb, fact[1]).Text, stored.Value(v, vocab.EventSubclass, fact[1]).Text, strings.Join(arguments, ", ")})
	}
	return list
}
