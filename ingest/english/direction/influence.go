package direction

import (
	"slices"
	"strings"

	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Influence says that more of Cause gives more (1) or less (-1) of Effect.
type Influence struct {
	Cause, Effect string
	Sign          int
}

// Influences returns what a sentence states outright. A question, or a cause that is denied, states nothing.
func Influences(sentence string) (found []Influence) {
	r := read(sentence)
	if strings.HasSuffix(strings.TrimSpace(sentence), "?") {
		return nil
	}
	cause, effect, sign, needsMarks := r.halves()
	for _, from := range r.conjoinedChanges(cause) {
		for _, to := range r.conjoinedChanges(effect) {
			if namesQuantity(from.Thing) && namesQuantity(to.Thing) && (!needsMarks || from.Marked && to.Marked) {
				found = append(found, Influence{from.Thing, to.Thing, sign * from.Sign * to.Sign})
			}
		}
	}
	return found
}

// Law returns the plainest reading of a sentence that says more or less of two things: "Warmer water holds less oxygen".
func Law(sentence string) (Influence, bool) {
	r := read(sentence)
	cause, effect, sign, _ := r.halves()
	from, to := r.conjoinedChanges(cause), r.conjoinedChanges(effect)
	if len(from) == 0 || len(to) == 0 || !from[0].Marked || !to[0].Marked {
		return Influence{}, false
	}
	return Influence{from[0].Thing, to[0].Thing, sign * from[0].Sign * to[0].Sign}, namesQuantity(from[0].Thing) && namesQuantity(to[0].Thing)
}

// longestThing is the number of words past which a phrase is more likely a misread clause than the name of a thing.
const longestThing = 7

// namesQuantity reports whether a phrase is short, and about a word that can be a noun.
func namesQuantity(phrase string) bool {
	head, net := Head(phrase), lexicon.WordNet()
	return head != "" && len(strings.Fields(phrase)) <= longestThing &&
		(net.Has(head, wordnet.Noun) || !net.Has(head, wordnet.Adjective) && !net.Has(head, wordnet.Adverb))
}

// conjoinedChanges reads each part of "more heat and less water".
func (r *reading) conjoinedChanges(s span) (found []Change) {
	from, carried := s.from, Change{Sign: 1}
	for i := s.from; i <= s.to; i++ {
		if i < s.to && r.word(i) != "and" && r.word(i) != "or" {
			continue
		}
		part := read(r.phrase(span{from, i}))
		if _, isClause := part.connective(); isClause && from > s.from { // "... and reduces the harvest" is another statement
			break
		}
		for _, c := range Changes(part.source) {
			if c.Marked {
				carried = c
			} else { // "less rain and snow"
				c.Sign, c.Marked = carried.Sign, carried.Marked
			}
			found = append(found, c)
		}
		from = i + 1
	}
	return found
}

// joint is a word such as "causes" or "is prevented by".
type joint struct {
	span
	sign     int
	backward bool
}

// jointAt returns the longest joint that starts at a place. "The cause of" is a noun, and none.
func (t *text) jointAt(i int) (j joint, ok bool) {
	for _, list := range []struct {
		name string
		joint
	}{{"raises", joint{sign: 1}}, {"lowers", joint{sign: -1}}, {"raised-by", joint{sign: 1, backward: true}}, {"lowered-by", joint{sign: -1, backward: true}}} {
		if n := t.listed(list.name, i); i+n > max(i, j.to) {
			j, j.span = list.joint, span{i, i + n}
		}
	}
	return j, j.to > 0 && !isArticle(t.word(i-1)) && t.word(j.to) != "of"
}

// connective returns the first joint that has an object, which "increases" lacks in "rain increases in spring".
func (t *text) connective() (joint, bool) {
	for i := range t.tokens {
		if j, ok := t.jointAt(i); ok && !is("preposition", t.word(j.to)) && len(t.contentWords(span{j.to, t.clauseAt(i).to})) > 0 {
			return j, true
		}
	}
	return joint{}, false
}

// halves finds the words of the cause and of the effect. With needsMarks, the sentence joins them only if each says more or less.
func (r *reading) halves() (cause, effect span, sign int, needsMarks bool) {
	cues := slices.DeleteFunc(slices.Clone(r.cues), func(c Cue) bool { return !c.states() })
	if i := slices.IndexFunc(cues, func(c Cue) bool { return slices.Contains(c.Traits, "in_condition") || r.word(c.from) == "without" }); i >= 0 {
		cause = r.clauseAt(cues[i].from)
		if r.word(cues[i].from) == "without" && cues[i].from > cause.from+1 { // plants cannot grow without light
			return span{cues[i].from, cause.to}, span{cause.from, cues[i].from}, 1, true
		}
		// The effect is the clause next to the condition.
		if j := slices.IndexFunc(cues, func(c Cue) bool {
			return c.Clause == cues[i].Clause-1 || c.Clause == cues[i].Clause+1 || c.Clause == cues[i].Clause+2 && r.tokens[c.from].opener == "then"
		}); j >= 0 {
			return cause, r.clauseAt(cues[j].from), 1, true
		}
	}
	if len(cues) >= 2 && slices.Contains(cues[0].Traits, "after_the") { // the more ..., the less ...
		for _, c := range cues[1:] {
			if joined := r.word(c.from-2) == "and" || r.word(c.from-2) == "or"; slices.Contains(c.Traits, "after_the") && !joined {
				return span{cues[0].from - 1, min(c.from-1, r.clauseAt(cues[0].from).to)}, span{c.from - 1, r.clauseAt(c.from).to}, 1, true
			}
		}
	}
	if j, ok := r.connective(); ok {
		clause := r.clauseAt(j.from)
		before, after := span{clause.from, j.from}, span{j.to, clause.to}
		if is("negation", r.word(j.from-1)) || is("negation", r.word(j.from-2)) && j.from-2 > clause.from {
			return span{}, span{}, 0, false
		}
		// In "another device that produces heat", or after another verb, the words before the joint are not its subject.
		if _, isComplex := r.find("auxiliary", r.trim(before)); isComplex || slices.ContainsFunc(r.tokens[before.from:before.to], func(t token) bool { return t.word == "that" }) || r.word(j.from-1) == "to" {
			return span{}, span{}, 0, false
		}
		if j.backward {
			before, after = after, before
		}
		return before, after, j.sign, false
	}
	// "Warmer water holds less oxygen" opens with the first of its two comparatives.
	if len(cues) == 2 && cues[0].Clause == cues[1].Clause && cues[0].grades() && cues[1].grades() && r.trim(r.all()).from >= cues[0].from {
		clause := r.clauseAt(cues[0].from)
		middle := r.nounPhrase(span{cues[0].to, cues[1].from}).to
		if _, joined := r.find("joining", span{cues[0].to, cues[1].from}); joined {
			return span{}, span{}, 0, false
		}
		return span{clause.from, middle}, span{middle, clause.to}, 1, true
	}
	return span{}, span{}, 0, false
}
