package primitives

import (
	"procreason/graph"
	"procreason/ingest/english/direction"
	"procreason/query"
)

// cueReaders are the ways to read a text for its cues. A primitive's argument As names one.
var cueReaders = map[string]func(string) []direction.Cue{
	"option": direction.Cues, "stem": direction.QuestionCues, "sentence": direction.StatementCues,
}

func whole(n int) graph.Term { return graph.Int(int64(n)) }

// ofCues makes a primitive with rows for each cue of a text.
func ofCues(name, help string, args []string, rows func(c *direction.Cue, emit emitter)) query.Primitive {
	return query.Primitive{Name: name, Args: append([]string{"+Text", "+As", "Place"}, args...), Help: help, Call: func(in []graph.Term, emit emitter) {
		if read := cueReaders[in[1].Text]; read != nil {
			for _, c := range read(in[0].Text) {
				rows(&c, func(out ...graph.Term) { emit(append([]graph.Term{whole(c.Place)}, out...)...) })
			}
		}
	}}
}

func cuePrimitives() []query.Primitive {
	return []query.Primitive{
		ofCues("direction", "words that say more (1) or less (-1) of something, in a text read as a sentence, a stem or an option", []string{"Kind", "Base", "Sign"},
			func(c *direction.Cue, emit emitter) {
				emit(graph.Atom(string(c.Kind)), graph.Atom(c.Base), whole(c.Sign))
			}),
		ofCues("direction_phrase", "those words with the thing that they speak of, and that thing alone", []string{"Words", "Thing"},
			func(c *direction.Cue, emit emitter) { emit(graph.String(c.Phrase), graph.String(c.Thing)) }),
		ofCues("direction_clause", "the number of the clause that they stand in", []string{"Clause"},
			func(c *direction.Cue, emit emitter) { emit(whole(c.Clause)) }),
		ofCues("direction_scale", "a scale that they lie on, such as temperature, and at which end", []string{"Scale", "Sign"},
			func(c *direction.Cue, emit emitter) {
				for _, pole := range c.Poles {
					emit(graph.Atom(pole.Scale), whole(pole.Sign))
				}
			}),
		ofCues("direction_word", "a word of the thing that they speak of (own), or another of their clause (near)", []string{"How", "Word"},
			func(c *direction.Cue, emit emitter) {
				for _, word := range c.Own {
					emit(graph.Atom("own"), graph.Atom(word))
				}
				for _, word := range c.Near {
					emit(graph.Atom("near"), graph.Atom(word))
				}
			}),
		ofCues("direction_trait", "where they stand, such as in_condition, or standard after \"than\"", []string{"Trait"},
			func(c *direction.Cue, emit emitter) {
				for _, trait := range c.Traits {
					emit(graph.Atom(trait))
				}
			}),
		{
			Name: "direction_owner", Args: []string{"+Stem", "+Case", "+Other", "Place", "Side", "How"},
			Help: "which of two cases, the first (1) or the other (-1), the words at a place of a stem describe",
			Call: func(in []graph.Term, emit emitter) {
				for _, o := range direction.Owners(in[0].Text, in[1].Text, in[2].Text) {
					emit(whole(o.Place), whole(o.Side), graph.Atom(o.How))
				}
			},
		},
	}
}

func influencePrimitives() []query.Primitive {
	return []query.Primitive{
		{
			Name: "states_influence", Args: []string{"+Sentence", "Cause", "Effect", "Sign"},
			Help: "a sentence says that more of the cause gives more (1) or less (-1) of the effect",
			Call: func(in []graph.Term, emit emitter) {
				for _, found := range direction.Influences(in[0].Text) {
					emit(graph.String(found.Cause), graph.String(found.Effect), whole(found.Sign))
				}
			},
		},
		{
			Name: "states_change", Args: []string{"+Phrase", "Thing", "Sign", "How"},
			Help: "a phrase says more (1) or less (-1) of a thing; How is marked, or named where no word gives the direction",
			Call: func(in []graph.Term, emit emitter) {
				for _, c := range direction.Changes(in[0].Text) {
					how := "named"
					if c.Marked {
						how = "marked"
					}
					emit(graph.String(c.Thing), whole(c.Sign), graph.Atom(how))
				}
			},
		},
		{
			Name: "states_no_change", Args: []string{"+Text"}, Help: "a text says that something stays as it is, or has no effect",
			Call: func(in []graph.Term, emit emitter) {
				if direction.SaysNoChange(in[0].Text) {
					emit()
				}
			},
		},
		{
			Name: "supposes", Args: []string{"+Stem", "Supposed", "Asked"}, Single: true,
			Help: "the words of a question that suppose a change, and those that say what it asks about",
			Call: func(in []graph.Term, emit emitter) {
				if supposed, asked, ok := direction.Supposition(in[0].Text); ok {
					emit(graph.String(supposed), graph.String(asked))
				}
			},
		},
		{
			Name: "seeks_link", Args: []string{"+Question", "End", "Thing", "Sign"},
			Help: "a question asks for the cause, or the effect, of a link with this thing at its other end",
			Call: func(in []graph.Term, emit emitter) {
				end, changes := direction.Sought(in[0].Text)
				for _, c := range changes {
					emit(graph.Atom(end), graph.String(c.Thing), whole(c.Sign))
				}
			},
		},
		{
			Name: "first_number", Args: []string{"+Text", "Number"}, Single: true, Help: "the first number of a text, in digits or in words",
			Call: func(in []graph.Term, emit emitter) {
				if value, ok := direction.Amount(in[0].Text); ok {
					emit(graph.Float(value))
				}
			},
		},
		single(listing("thing_head", "Word", "the word that a phrase is about: rain, for the amount of heavy rain", func(phrase string) []string {
			if head := direction.Head(phrase); head != "" {
				return []string{head}
			}
			return nil
		})),
		listing("thing_word", "Word", "a content word of a phrase, other than one such as amount", direction.Naming),
	}
}
