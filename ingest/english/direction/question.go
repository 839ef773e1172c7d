package direction

import (
	"slices"
)

// QuestionCues returns the cues of a question's stem. One of them is its Gap, even where it has no blank.
func QuestionCues(stem string) []Cue { return readQuestion(stem).cues }

func readQuestion(stem string) *reading {
	return questions.Get(stem, func(stem string) *reading {
		r := &reading{text: cut(stem)}
		if len(r.tokens) == 0 {
			return r
		}
		r.findCues()
		r.describe()
		gap := slices.IndexFunc(r.cues, func(c Cue) bool { return c.Kind == Gap })
		if gap < 0 {
			r.addImpliedGap()
			gap = len(r.cues) - 1
		}
		r.placeAround(r.cues[gap])
		return r
	})
}

// addImpliedGap puts the gap at the end. It is about what follows "what happens to" or "affect", or else about the last words.
func (r *reading) addImpliedGap() {
	end := len(r.tokens)
	gap := Cue{Kind: Gap, Base: "gap", Sign: 1, span: span{end, end}}
	last := r.trim(r.all())
	thing := r.clauseAt(max(0, last.to-1))
	asked, isNamed := r.askedSpan()
	// "It will not" and "what will not happen to it" turn the options round.
	if i := slices.IndexFunc(r.cues, func(c Cue) bool {
		return c.Kind == Negation && (c.from >= last.to || isNamed && c.to < asked.from && r.listed("asking", c.to) > 0)
	}); i >= 0 {
		gap.Sign, r.cues = -1, slices.Delete(r.cues, i, i+1)
	}
	if isNamed {
		thing = asked
	} else {
		for _, c := range r.cues {
			if c.speaks() && c.Kind != Adjective && c.to > thing.from && c.to < last.to {
				thing.from = c.to
			}
		}
	}
	r.describeCue(&gap, r.trim(thing))
	gap.Clause = r.tokens[min(thing.from, end-1)].clause
	r.cues = append(r.cues, gap)
}

// askedSpan returns what follows the last "what happens to" or the like, to the end of its clause.
func (t *text) askedSpan() (span, bool) {
	for i := len(t.tokens) - 1; i >= 0; i-- {
		if n := t.listed("asking", i); n > 0 {
			if asked := (span{i + n, t.clauseAt(i).to}); len(t.contentWords(asked)) > 0 || asked.to-asked.from > 1 {
				return asked, true
			}
		}
	}
	return span{}, false
}

// placeAround says of each cue where it stands to the gap, and to a cue that says the opposite of another case.
func (r *reading) placeAround(gap Cue) {
	asked := r.caseWords(min(gap.from, len(r.tokens)-1))
	for i := range r.cues {
		c := &r.cues[i]
		if c.Kind == Gap {
			continue
		}
		note := func(trait string, holds bool) {
			if holds {
				c.Traits = append(c.Traits, trait)
			}
		}
		note("in_asking_clause", c.Clause == gap.Clause)
		note("in_asking_sentence", c.Sentence == gap.Sentence)
		note("after_gap", c.from > gap.from)
		note("last", !slices.ContainsFunc(r.cues[i+1:], func(later Cue) bool { return later.speaks() && later.Kind != Gap }))
		rival := slices.IndexFunc(r.cues, c.opposes)
		if rival < 0 {
			// In "Ann's is hotter than Bob's, so Bob's is ____" the question is about the case after "than".
			if than, ok := r.find("standard", span{c.to, r.clauseAt(c.from).to}); ok && c.Clause != gap.Clause {
				own, others := r.caseWords(c.from), r.wordsOfCase(span{than.to, r.clauseAt(c.from).to}, than.to)
				note("of_other_case", sharedOnly(asked, others, own) > sharedOnly(asked, own, others))
			}
			continue
		}
		own, others := r.caseWords(c.from), r.caseWords(r.cues[rival].from)
		lead := 0
		if c.Clause != gap.Clause && r.cues[rival].Clause != gap.Clause {
			lead = sharedOnly(asked, own, others) - sharedOnly(asked, others, own)
		}
		note("of_asked_case", lead > 0)
		note("of_other_case", lead < 0)
		// Of two states that nothing else tells apart, the later is mostly the one asked about.
		isOpen := lead == 0 && !slices.Contains(c.Traits, "standard") && !slices.Contains(r.cues[rival].Traits, "standard")
		note("first_of_pair", isOpen && rival > i)
		note("second_of_pair", isOpen && rival < i)
	}
}

func (c *Cue) opposes(other Cue) bool {
	if c.Kind == Number || other.Kind == Number {
		return c.Kind == other.Kind && c.Sign != other.Sign
	}
	return other.Kind != Gap && slices.ContainsFunc(c.scales, func(p Pole) bool {
		return slices.Contains(other.scales, Pole{p.Scale, -p.Sign}) && (p.Scale != anyScale || Head(c.Thing) == Head(other.Thing))
	})
}

// caseWords returns the words that tell which case a place speaks of: those of its clause, between any "and" and any "than".
func (t *text) caseWords(place int) []string { return t.wordsOfCase(t.clauseAt(place), place) }

func (t *text) wordsOfCase(clause span, place int) (found []string) {
	for i := clause.from; i < clause.to && !is("standard", t.word(i)); i++ {
		switch word := t.word(i); {
		case word == "and" && i > place:
			return found
		case word == "and":
			found = nil
		case isContent(word) || len(word) == 1 && i > clause.from && t.source[t.tokens[i].start] < 'a' && word >= "a": // planet B
			found = append(found, word)
		}
	}
	return found
}

func sharedOnly(asked, own, others []string) (count int) {
	for _, word := range asked {
		if slices.Contains(own, word) && !slices.Contains(others, word) {
			count++
		}
	}
	return count
}
