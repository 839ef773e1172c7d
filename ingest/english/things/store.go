package things

import (
	"cmp"
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
)

// Writer adds the readings of one file to its batch. They must come in the order of the text.
type Writer struct {
	batch *graph.Batch
	// tokens counts those of all that was written, and described holds the nouns whose kinds were.
	tokens    int
	described map[string]bool
}

// NewWriter returns a Writer that adds to a batch.
func NewWriter(b *graph.Batch) *Writer { return &Writer{batch: b, described: map[string]bool{}} }

// Add states a reading of a sentence with these events. The owner is the node of that sentence.
func (w *Writer) Add(owner graph.Term, s *english.Sentence, found []events.Event, r Reading) {
	actions := make([]graph.Term, len(r.Actions))
	for i, a := range r.Actions {
		actions[i] = w.node(owner, a.Verb, "@", a.Token)
		for j := range found {
			if found[j].Token == a.Token {
				actions[i] = events.Node(owner, &found[j])
			}
		}
		w.batch.Add(vocab.Action, owner, actions[i], graph.Atom(a.Verb))
		w.batch.Add(vocab.ReadingOrder, actions[i], graph.Int(int64(w.tokens+a.Token)))
		w.addWords(vocab.ActionMood, actions[i], string(a.Mood))
		w.addWords(vocab.ActionAdverb, actions[i], a.Adverbs...)
	}
	for i := range r.Mentions {
		m := &r.Mentions[i]
		node := w.node(owner, m.Word, "#", m.Span.To-1)
		w.addMention(owner, node, m)
		w.batch.Add(vocab.MentionPhrase, node, graph.String(s.Phrase(m.Span)))
		if m.Action != NoAction {
			w.batch.Add(vocab.MentionRole, node, actions[m.Action], graph.Atom(m.Role))
		}
		if m.Whole > 0 {
			w.batch.Add(vocab.MentionPart, node, w.node(owner, r.Mentions[m.Whole].Word, "#", r.Mentions[m.Whole].Span.To-1))
		}
		for j := range found {
			for _, a := range found[j].Arguments {
				if a.Head >= m.Span.From && a.Head < m.Span.To {
					w.batch.Add(vocab.MentionEvent, node, events.Node(owner, &found[j]), graph.Atom(a.Role))
				}
			}
		}
	}
	for _, reference := range r.References {
		use := "other"
		if reference.Source {
			use = "source"
		}
		w.batch.Add(vocab.StepReferredTo, owner, graph.String(reference.Number), graph.Atom(use))
	}
	w.tokens += len(s.Tokens)
}

// node names an action or a mention after its owner, its word and that word's number, as an event is named.
func (w *Writer) node(owner graph.Term, word, mark string, token int) graph.Term {
	return graph.Atom(owner.Text + "/" + word + mark + strconv.Itoa(token+1))
}

func (w *Writer) addMention(owner, node graph.Term, m *Mention) {
	w.batch.Add(vocab.Mention, owner, node, graph.Atom(m.Word))
	w.batch.Add(vocab.ReadingOrder, node, graph.Int(int64(w.tokens+m.Span.To-1)))
	w.addWords(vocab.MentionForm, node, string(m.Form))
	w.addWords(vocab.MentionKind, node, string(m.Kind))
	w.addWords(vocab.MentionTrait, node, m.Modifiers...)
	w.addWords(vocab.MentionState, node, m.States...)
	if m.Amount != "" {
		w.batch.Add(vocab.MentionAmount, node, graph.String(m.Amount), graph.Atom(cmp.Or(m.Unit, "none")))
	}
	if m.Form != Pronoun && m.Form != Literal && !w.described[m.Word] {
		w.described[m.Word] = true
		w.addWords(vocab.NounKind, graph.Atom(m.Word), lookUp(m.Word).general...)
	}
}

func (w *Writer) addWords(p *vocab.Predicate, node graph.Term, words ...string) {
	for _, word := range words {
		w.batch.Add(p, node, graph.Atom(word))
	}
}
