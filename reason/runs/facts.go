package runs

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
)

// node returns the node of a run's case, such as 'base#12'.
func (r *Run) node(c *Case) graph.Term { return graph.Atom(r.Name + "#" + strconv.Itoa(c.Number)) }

// CaseOf returns the case that a node stands for, or nil if it is none of this run's.
func (r *Run) CaseOf(node graph.Term) *Case {
	digits, ok := strings.CutPrefix(node.Text, r.Name+"#")
	if !ok {
		return nil
	}
	number, _ := strconv.Atoi(digits)
	return r.Case(number)
}

// Case returns the case with a number, or nil.
func (r *Run) Case(number int) *Case {
	if number < 1 || number > len(r.Cases) {
		return nil
	}
	return r.Cases[number-1]
}

func integer(n int) graph.Term { return graph.Int(int64(n)) }

func intOf(t graph.Term) int {
	n, _ := t.Int()
	return int(n)
}

// Facts returns the run as a source of its own.
func (r *Run) Facts() *graph.Batch {
	b, run := graph.NewBatch(SourcePrefix+r.Name), graph.Atom(r.Name)
	b.Add(vocab.Run, run, graph.Atom(string(r.Task)))
	setting := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				b.Add(vocab.RunSetting, run, graph.Atom(name), graph.String(value))
			}
		}
	}
	setting("rules", r.Settings.Rules)
	setting("rules_text", r.Settings.RulesText)
	setting("roles", r.Settings.Roles)
	setting("source", r.Settings.Sources...)
	setting("only", r.Settings.Only...)
	for _, name := range slices.Sorted(maps.Keys(r.Rules)) {
		b.Add(vocab.RunRule, run, graph.Atom(name), graph.String(r.Rules[name]))
	}
	for _, u := range r.Units {
		b.Add(vocab.RunUnit, run, integer(u.Number), graph.String(u.File), integer(u.Line), graph.String(u.Text))
		for _, e := range u.Events {
			b.Add(vocab.RunEvent, run, integer(u.Number), graph.String(e.Verb), graph.String(e.Class), graph.String(e.Arguments))
		}
	}
	for _, c := range r.Cases {
		r.StoreCase(b, c)
	}
	return b
}

// StoreCase adds a numbered case to the run's facts. A long run is saved so, as facts take less room than cases.
func (r *Run) StoreCase(facts *graph.Batch, c *Case) {
	facts.Add(vocab.RunCase, graph.Atom(r.Name), integer(c.Number), r.node(c))
	c.store(facts, r.node(c))
}

func (c *Case) store(b *graph.Batch, node graph.Term) {
	b.Add(vocab.CaseOrigin, node, graph.String(c.ID), graph.String(c.File), integer(c.Line))
	b.Add(vocab.CaseText, node, graph.String(c.Text))
	if c.Passage != "" {
		b.Add(vocab.CasePassage, node, graph.String(c.Passage))
	}
	if c.Gold != "" {
		b.Add(vocab.CaseGold, node, graph.Atom(c.Gold))
	}
	if c.Predicted != "" {
		b.Add(vocab.CasePredicted, node, graph.Atom(c.Predicted), graph.Float(c.Confidence))
	}
	if c.Wrong {
		b.Add(vocab.CaseWrong, node)
	}
	if c.Unknown {
		b.Add(vocab.CaseUnknown, node)
	}
	for _, o := range c.Options {
		b.Add(vocab.CaseOption, node, graph.Atom(o.Label), graph.String(o.Text))
		if o.Score != nil {
			b.Add(vocab.CaseScore, node, graph.Atom(o.Label), graph.Float(*o.Score))
		}
	}
	for _, f := range c.Fillers {
		b.Add(vocab.CaseFiller, node, graph.Atom(f.Role), graph.String(f.Text))
	}
	for _, role := range c.Matches {
		b.Add(vocab.CaseMatch, node, graph.Atom(role))
	}
	for _, t := range c.Traits {
		b.Add(vocab.CaseTrait, node, graph.Atom(t.Name), graph.Atom(t.Value))
	}
	if l := c.Link; l != nil {
		b.Add(vocab.CaseLink, node, integer(l.First), integer(l.Second), graph.Atom(l.Nucleus), graph.Atom(l.Head), graph.Atom(l.Rule))
	}
}
