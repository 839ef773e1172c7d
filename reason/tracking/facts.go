package tracking

import (
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/things"
	"procreason/ingest/english/words"
)

func number(n int) graph.Term { return graph.Int(int64(n)) }

// Facts states a story, and where it names the given things, for the rules.
func Facts(file string, story []*Step, given []Thing) *graph.Batch {
	b := graph.NewBatch(file)
	w := writer{Batch: b, mentions: things.NewWriter(b), names: namesOf(given)}
	for _, n := range w.names {
		b.Add(vocab.GivenThing, n.thing.term(), graph.Atom(n.words[n.head]))
	}
	for i, step := range story {
		b.At(step.Line)
		scene := step.scene
		if len(given) > 0 {
			scene = 0 // a thing that is asked for is followed through the whole text
		}
		b.Add(vocab.StoryStep, step.Node, number(i+1), number(scene))
		if i > 0 && story[i-1].scene == step.scene {
			b.Add(vocab.StepThen, story[i-1].Node, step.Node)
		}
		for _, s := range step.Sentences {
			b.At(s.Line)
			b.Add(vocab.StepSentence, step.Node, s.Node)
			w.addSentence(i+1, s)
		}
	}
	return b
}

type writer struct {
	*graph.Batch
	mentions *things.Writer
	names    []name
	// first is the place of the current sentence's first token.
	first int
}

func (w *writer) place(token int) graph.Term { return number(w.first + token) }

func (w *writer) addSentence(order int, s *document.Sentence) {
	bases := basesOf(s.Tokens)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		w.Add(vocab.StoryWord, number(order), w.place(i), graph.Atom(bases[i]), graph.Atom(t.XPOS))
		if t.Head != english.Root && t.Dep != "punct" {
			w.Add(vocab.WordHead, w.place(i), graph.Atom(t.Relation()), w.place(t.Head))
		}
	}
	for i := range s.Events {
		w.addEvent(&s.Events[i])
	}
	reading := things.Of(&s.Sentence, s.Events)
	w.mentions.Add(s.Node, &s.Sentence, s.Events, reading)
	for _, a := range reading.Actions {
		w.Add(vocab.VerbWritten, w.place(a.Token), graph.Atom(strings.ToLower(s.Tokens[a.Token].Text)))
	}
	for _, m := range reading.Mentions {
		if m.Form != things.Pronoun {
			w.addNames(&s.Sentence, m)
		}
	}
	for _, m := range match(w.names, s.Tokens, bases) {
		w.Add(vocab.GivenAt, m.thing.term(), w.place(m.token), graph.Atom(m.how))
	}
	w.first += len(s.Tokens)
}

func (w *writer) addEvent(e *events.Event) {
	verb, kind := w.place(e.Token), e.Kind.String()
	if e.Negated {
		kind = "denied"
	}
	w.Add(vocab.WordEvent, verb, graph.Atom(e.Lemma), graph.Atom(e.TopClass), graph.Atom(kind))
	for _, d := range e.Dependents {
		w.Add(vocab.WordPart, w.place(d.Head), graph.Atom(d.Part), verb)
	}
	for _, a := range e.Arguments {
		w.Add(vocab.WordRole, w.place(a.Head), graph.Atom(a.Role), verb)
	}
	for _, p := range e.Predicates {
		truth := graph.Atom("true")
		if p.Negated {
			truth = graph.Atom("false")
		}
		for i, binding := range p.Args {
			if a, ok := e.Argument(binding.Role); ok {
				w.Add(vocab.WordSaid, verb, graph.Atom(string(p.Phase)), graph.Atom(p.Name), truth, number(i+1), w.place(a.Head))
			}
		}
	}
}

// addNames states what a noun phrase may be called: "the small blood vessels" is small blood vessel, blood vessel or vessel.
func (w *writer) addNames(s *english.Sentence, m things.Mention) {
	last := m.Span.To - 1
	// Tokens with no space between them are one word: /opt/tools/, O-ring.
	wordStart := func(i int) int {
		for i > 0 && s.Tokens[i].Start == s.Tokens[i-1].End && !strings.ContainsAny(s.Tokens[i-1].Text, `("'“‘[`) {
			i--
		}
		return i
	}
	extend := func(from int, tags ...string) int {
		for from > m.Span.From {
			t := &s.Tokens[from-1]
			isWord := slices.Contains(tags, t.UPOS) && !words.IsFunctionWord(strings.ToLower(t.Text)) && words.Base(strings.ToLower(t.Text)) != m.Unit
			if !isWord && !strings.Contains(t.Text, "/") {
				break
			}
			from = wordStart(from - 1)
		}
		return from
	}
	head := wordStart(last)
	nouns := extend(head, "NOUN", "PROPN")
	if !strings.EqualFold(s.Tokens[last].Lemma, m.Word) && len(s.Tokens[last].Text) < 3 {
		head = extend(head, "NOUN", "PROPN", "NUM") // in "tube A", the letter alone names nothing
		nouns = head
	}
	for i, from := range []int{head, nouns, extend(nouns, "NOUN", "PROPN", "ADJ", "VERB")} {
		text := s.Phrase(english.Span{From: from, To: m.Span.To})
		if t := &s.Tokens[last]; t.XPOS == "NNS" && words.Base(strings.ToLower(t.Text)) == m.Word {
			text = strings.TrimSuffix(text, t.Text) + m.Word
		}
		w.Add(vocab.WordName, w.place(last), graph.Atom([...]string{"head", "nouns", "whole"}[i]), graph.Atom(lowered(text)))
	}
	w.Add(vocab.WordWritten, w.place(last), graph.String(s.Phrase(m.Span)))
}

// lowered takes the capital from each word that has only one. It keeps DNA, and paths.
func lowered(text string) string {
	all := strings.Fields(text)
	for i, word := range all {
		if len(word) > 1 && !strings.ContainsFunc(word[1:], func(r rune) bool { return unicode.IsUpper(r) || r == '/' || r == '.' }) {
			all[i] = strings.ToLower(word)
		}
	}
	return strings.Join(all, " ")
}
