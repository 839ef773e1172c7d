package events

import (
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/knowledge/verbnet"
)

// Node names an event after its owner, its verb and its word's number in the sentence: 'steps.md:12/add@1'.
func Node(owner graph.Term, e *Event) graph.Term {
	return graph.Atom(owner.Text + "/" + e.Lemma + "@" + strconv.Itoa(e.Token+1))
}

// Store adds the facts of a sentence's events. It leaves out what VerbNet's own facts say of their frames.
func Store(b *graph.Batch, owner graph.Term, events []Event) {
	for i := range events {
		e := &events[i]
		node := Node(owner, e)
		b.Add(vocab.Event, owner, node)
		b.Add(vocab.EventVerb, node, graph.Atom(e.Lemma))
		b.Add(vocab.EventSubclass, node, graph.Atom(e.Class))
		b.Add(vocab.EventFrame, node, graph.Atom(e.Frame))
		if e.Lender != "" {
			b.Add(vocab.EventBorrowed, node, graph.Atom(e.Lender))
		}
		if e.Negated {
			b.Add(vocab.EventMark, node, graph.Atom("negated"))
		}
		if e.Kind != Verb {
			b.Add(vocab.EventMark, node, graph.Atom(e.Kind.String()))
		}
		storeArguments(b, node, e)
	}
}

func storeArguments(b *graph.Batch, node graph.Term, e *Event) {
	for _, a := range e.Arguments {
		for _, word := range a.Words {
			b.Add(vocab.EventArgument, node, graph.Atom(a.Role), graph.Atom(word))
		}
		for _, code := range a.Types.Codes() {
			b.Add(vocab.UsualType, graph.Atom(a.Words[0]), graph.Atom(code))
		}
	}
	for _, p := range e.Predicates {
		for _, arg := range p.Args {
			if _, part := verbnet.SplitPart(arg.Role); part == 0 {
				continue
			}
			for _, word := range arg.Words {
				b.Add(vocab.EventPart, node, graph.Atom(arg.Role), graph.Atom(word))
			}
		}
	}
}
