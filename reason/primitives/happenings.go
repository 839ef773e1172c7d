package primitives

import (
	"strings"

	"procreason/graph"
	"procreason/ingest/english/happenings"
	"procreason/query"
	"procreason/reason/recent"
)

// Several primitives ask for the same few texts in a row, and each text is parsed once for them all.
var (
	readings   recent.Values[string, *happenings.Reading]
	statements recent.Values[string, *happenings.Statement]
)

// ofParsed makes a primitive whose rows come from one way of reading a text.
func ofParsed[T any](kept *recent.Values[string, T], read func(string) T, name, help, args string, rows func(T, emitter)) query.Primitive {
	return query.Primitive{Name: name, Args: strings.Fields("+Text " + args), Help: help, Call: func(in []graph.Term, emit emitter) {
		parsed, ok := kept.Find(in[0].Text)
		if !ok {
			parsed = read(in[0].Text)
			kept.Put(in[0].Text, parsed)
		}
		rows(parsed, emit)
	}}
}

func ofReading(name, help, args string, rows func(*happenings.Reading, emitter)) query.Primitive {
	return ofParsed(&readings, happenings.Read, name, help, args, rows)
}

func ofStatement(name, help, args string, rows func(*happenings.Statement, emitter)) query.Primitive {
	return ofParsed(&statements, happenings.ReadStatement, name, help, args, rows)
}

func either(holds bool, yes, no string) graph.Term {
	if holds {
		return graph.Atom(yes)
	}
	return graph.Atom(no)
}

// readingPrimitives give the events of any text. A place is the number of a token in it.
func readingPrimitives() []query.Primitive {
	return []query.Primitive{
		ofReading("told_sentence", "a sentence of a text, numbered from 1", "Number Sentence", func(r *happenings.Reading, emit emitter) {
			for i, s := range r.Sentences {
				emit(whole(i+1), graph.String(s))
			}
		}),
		ofReading("told_word", "a content word of a text, with its place, its sentence, and the place of its clause's main word", "Place Word Sentence Clause",
			func(r *happenings.Reading, emit emitter) {
				for _, w := range r.Words {
					emit(whole(w.Place), graph.Atom(w.Base), whole(w.Sentence), whole(w.Clause))
				}
			}),
		ofReading("told_clause", "a clause of a text with its first and last place, and whether it is asserted, denied or supposed", "Clause First Last Status",
			func(r *happenings.Reading, emit emitter) {
				for _, c := range r.Clauses {
					emit(whole(c.Head), whole(c.First), whole(c.Last), either(c.Denied, "denied", "asserted"))
					if c.Supposed {
						emit(whole(c.Head), whole(c.First), whole(c.Last), graph.Atom("supposed"))
					}
				}
			}),
		ofReading("told_link", "a clause, the connective or else the dependency relation that joins it to another, and that other", "Clause Connective Governor",
			func(r *happenings.Reading, emit emitter) {
				for _, c := range r.Clauses {
					if c.Governor != 0 {
						emit(whole(c.Head), graph.Atom(c.Connective), whole(c.Governor))
					}
				}
			}),
		ofReading("told_event", "the place of an event in a text, its verb and its clause", "Event Verb Clause", func(r *happenings.Reading, emit emitter) {
			for _, e := range r.Events {
				emit(whole(e.Place), graph.Atom(e.Verb), whole(e.Clause))
			}
		}),
		ofReading("told_part", "a word that takes part in an event as doer, done_to, from, to or other, with its VerbNet role; it is main or minor in its phrase",
			"Event Place Side Role Rank", func(r *happenings.Reading, emit emitter) {
				for _, e := range r.Events {
					for _, p := range e.Parts {
						emit(whole(e.Place), whole(p.Place), graph.Atom(string(p.Side)), graph.Atom(p.Role), either(p.Main, "main", "minor"))
					}
				}
			}),
		listing("event_cue", "Cue", "what a word tells of the order of events, such as sooner for after, or leads for cause", happenings.Cues),
	}
}

// statementPrimitives take claims, questions and options apart.
func statementPrimitives() []query.Primitive {
	return []query.Primitive{
		ofStatement("main_verb", "the main verb of a claim or question, its voice, and the words before and after it", "Verb Voice Subject Rest",
			func(s *happenings.Statement, emit emitter) {
				if s.Verb != "" {
					emit(graph.Atom(s.Verb), either(s.Passive, "passive", "active"), graph.String(s.Subject), graph.String(s.Rest))
				}
			}),
		ofStatement("side_word", "a content word of a claim or question, on the side doer, done_to, from, to or other of its main verb", "Side Word",
			func(s *happenings.Statement, emit emitter) {
				for _, w := range s.Words {
					emit(graph.Atom(string(w.Side)), graph.Atom(w.Base))
				}
			}),
		ofStatement("subject_role", "the VerbNet role of the subject of a claim", "Role", func(s *happenings.Statement, emit emitter) {
			if s.SubjectRole != "" {
				emit(graph.Atom(s.SubjectRole))
			}
		}),
		ofStatement("asked_side", "the side of its main verb that a question asks for", "Side", func(s *happenings.Statement, emit emitter) {
			if s.Gap != "" {
				emit(graph.Atom(string(s.Gap)))
			}
		}),
		ofStatement("denials", "how many words such as not, never and without a claim has", "Count", func(s *happenings.Statement, emit emitter) {
			emit(whole(s.Denials))
		}),
		ofStatement("affirmed", "a claim without those words", "Claim", func(s *happenings.Statement, emit emitter) { emit(graph.String(s.Affirmed)) }),
		{
			Name: "bare_claim", Args: []string{"+Stem", "Claim"}, Single: true, Help: `a question without words such as "True or false:"`,
			Call: func(in []graph.Term, emit emitter) {
				claim, _ := happenings.Claim(in[0].Text)
				emit(graph.String(happenings.Declared(claim)))
			},
		},
		{
			Name: "listed_event", Args: []string{"+Text", "Number", "Event"}, Help: `one of the events of a text such as "ice melts, then water boils"`,
			Call: func(in []graph.Term, emit emitter) {
				for i, listed := range happenings.Sequence(in[0].Text) {
					emit(whole(i+1), graph.String(listed))
				}
			},
		},
		{
			Name: "paired_events", Args: []string{"+Text", "First", "Second"}, Single: true, Help: `the two halves of a text that "and" joins`,
			Call: func(in []graph.Term, emit emitter) {
				if first, second, ok := happenings.Pair(in[0].Text); ok {
					emit(graph.String(first), graph.String(second))
				}
			},
		},
		{
			Name: "words_around", Args: []string{"+Text", "+Word", "Before", "After"}, Single: true, Help: "the words of a text before and after the first use of a word",
			Call: func(in []graph.Term, emit emitter) {
				if before, after, ok := happenings.Around(in[0].Text, in[1].Text); ok {
					emit(graph.String(before), graph.String(after))
				}
			},
		},
	}
}
