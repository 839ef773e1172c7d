package runs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/discourse"
)

// OfDocuments returns labelled documents as a run with no name.
func OfDocuments(documents ...*discourse.Document) *Run {
	r := &Run{Task: Label, Rules: map[string]string{}}
	for _, d := range documents {
		offset := len(r.Units) + 1
		for i := range d.Units {
			u := &d.Units[i]
			r.Units = append(r.Units, Unit{offset + i, d.File, u.Line, u.Text, eventsOf(u)})
		}
		for i := range d.Links {
			l := &d.Links[i]
			c := r.addLink(&Link{offset + l.First, offset + l.Second, string(l.Nucleus), string(l.Head), l.Rule.Name}, l.Relation, l.Confidence)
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

func (r *Run) addLink(l *Link, relation string, confidence float64) *Case {
	first, second := r.Units[l.First-1], r.Units[l.Second-1]
	c := &Case{File: first.File, Line: first.Line, Text: first.Text + " | " + second.Text, Predicted: relation, Confidence: confidence, Link: l}
	r.Add(c)
	return c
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

// OfIngested returns the units and links that the store holds for a file, as a run with no name.
func OfIngested(v *graph.Snapshot, file string) *Run {
	r := &Run{Task: Label}
	var nodes []graph.Term
	numbers := map[graph.Term]int{}
	for fact := range Match(v, vocab.File, 1, graph.String(file)) {
		if number := intOf(Value(v, vocab.Unit, fact[0])); number > 0 {
			nodes, numbers[fact[0]] = append(nodes, fact[0]), number
		}
	}
	slices.SortFunc(nodes, func(a, b graph.Term) int { return cmp.Compare(numbers[a], numbers[b]) })
	for i, node := range nodes {
		numbers[node] = i + 1
		r.Units = append(r.Units, Unit{i + 1, file, intOf(Value(v, vocab.Line, node)), Value(v, vocab.Text, node).Text, storedEvents(v, node)})
	}
	for _, node := range nodes {
		for fact := range Match(v, vocab.Link, 0, node) {
			if numbers[fact[1]] == 0 {
				continue
			}
			head, tail := numbers[node], numbers[fact[1]]
			sides := map[string]discourse.Side{"head": discourse.First, "tail": discourse.Second, "both": discourse.Both}
			if head > tail {
				sides["head"], sides["tail"] = discourse.Second, discourse.First
			}
			confidence, _ := fact[4].Float()
			r.addLink(&Link{min(head, tail), max(head, tail), string(sides[fact[3].Text]), string(sides["head"]), fact[5].Text}, fact[2].Text, confidence)
		}
	}
	return r
}

func storedEvents(v *graph.Snapshot, unit graph.Term) (list []Event) {
	for fact := range Match(v, vocab.Event, 0, unit) {
		var arguments []string
		for argument := range Match(v, vocab.EventArgument, 0, fact[1]) {
			arguments = append(arguments, argument[1].Text+": "+argument[2].Text)
		}
		list = append(list, Event{Value(v, vocab.EventVerb, fact[1]).Text, Value(v, vocab.EventSubclass, fact[1]).Text, strings.Join(arguments, ", ")})
	}
	return list
}

// Value returns what a binary predicate says of a node, or the zero Term.
func Value(v *graph.Snapshot, p *vocab.Predicate, node graph.Term) graph.Term {
	for fact := range Match(v, p, 0, node) {
		return fact[1]
	}
	return graph.Term{}
}

// IsIngested reports whether the store holds discourse units of a file.
func IsIngested(v *graph.Snapshot, file string) bool {
	files, units := v.Relation(graph.KeyOf(vocab.File)), v.Relation(graph.KeyOf(vocab.Unit))
	id, ok := v.Lookup(graph.String(file))
	if !ok || files == nil || units == nil {
		return false
	}
	for tuple := range slices.Chunk(files.Match(1, id), 2) {
		if len(units.Match(0, tuple[0])) > 0 {
			return true
		}
	}
	return false
}
