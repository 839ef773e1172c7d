package discourse

import (
	"math"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/units"
	"procreason/ingest/process"
)

// Store adds the document's units, their events and its labelled links to a batch.
func (d *Document) Store(b *graph.Batch) { d.store(b, process.NewNamer(d.File), 0, 0) }

// store is Store from a unit and a link on.
func (d *Document) store(b *graph.Batch, namer *process.Namer, firstUnit, firstLink int) {
	for i := firstUnit; i < len(d.Units); i++ {
		d.Units[i].node = graph.Atom("unit " + namer.Next(d.Units[i].Line).Text)
		d.storeUnit(b, i)
	}
	for i := firstLink; i < len(d.Links); i++ {
		if l := &d.Links[i]; l.Relation != "" {
			d.storeLink(b, l)
		}
	}
}

// Nodes returns what stands for a stored unit and for its sentence in the graph.
func (u *Unit) Nodes() (unit, sentence graph.Term) { return u.node, u.sentenceNode }

func (d *Document) storeUnit(b *graph.Batch, i int) {
	u := &d.Units[i]
	b.At(u.Line)
	b.Add(vocab.Unit, u.node, graph.Int(int64(d.forgotten+i+1)))
	b.Add(vocab.Text, u.node, graph.String(u.Text))
	b.Add(vocab.File, u.node, graph.String(d.File))
	b.Add(vocab.Line, u.node, graph.Int(int64(u.Line)))
	b.Add(vocab.UnitMood, u.node, graph.Atom(string(u.Mood)))
	if u.heading != units.Absent {
		b.Add(vocab.UnitHeading, u.node, d.Units[u.heading].node)
	}
	if u.numbered {
		b.Add(vocab.UnitItem, u.node)
	}
	if u.sentenceNode == (graph.Term{}) {
		events.Store(b, u.node, u.Events)
		return
	}
	// The sentence was stored with its events, which the unit shares.
	b.Add(vocab.UnitSentence, u.node, u.sentenceNode)
	for j := range u.Events {
		b.Add(vocab.Event, u.node, events.Node(u.sentenceNode, &u.Events[j]))
	}
}

// named lists the relations that are stored as predicates of their own, beside link.
var named = []*vocab.Predicate{vocab.Goal, vocab.Step, vocab.Criterion, vocab.Circumstance, vocab.Before}

func (d *Document) storeLink(b *graph.Batch, l *Link) {
	head, tail := l.Ends(l.Head)
	nucleus := "tail"
	switch l.Nucleus {
	case Both:
		nucleus = "both"
	case l.Head:
		nucleus = "head"
	}
	b.At(d.Units[l.Second].Line)
	b.Add(vocab.Link, d.Units[head].node, d.Units[tail].node, graph.Atom(l.Relation), graph.Atom(nucleus),
		graph.Float(math.Round(100*l.Confidence)/100), graph.Atom(l.Rule.Name))
	if i := slices.IndexFunc(named, func(p *vocab.Predicate) bool { return p.Name == l.Relation }); i >= 0 {
		b.Add(named[i], d.Units[head].node, d.Units[tail].node)
	}
	if l.Relation == vocab.Before.Name {
		situation, circumstance := l.Ends(l.Nucleus)
		b.Add(vocab.Circumstance, d.Units[circumstance].node, d.Units[situation].node)
	}
}
