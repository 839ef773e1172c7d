package direction

import "slices"

// describe fills in what each cue speaks of, and where it stands.
func (r *reading) describe() {
	slices.SortStableFunc(r.cues, func(a, b Cue) int { return a.from - b.from })
	for i := range r.cues {
		r.describeCue(&r.cues[i], r.thingOf(i))
		r.markStandard(i)
		r.markJoint(i)
	}
}

func (r *reading) describeCue(c *Cue, thing span) {
	at := r.tokens[min(c.from, len(r.tokens)-1)]
	c.Place, c.Phrase, c.Sentence, c.Clause = c.from+1, r.phrase(c.span), at.sentence, at.clause
	if thing.from < thing.to {
		c.Phrase = r.phrase(span{min(c.from, thing.from), max(c.to, thing.to)})
	}
	c.Thing, c.Own = r.phrase(thing), r.contentWords(thing)
	c.Poles = slices.DeleteFunc(slices.Clone(c.scales), func(p Pole) bool { return p.Scale == anyScale })
	if len(c.Poles) == len(c.scales) {
		c.Own = append(c.Own, r.contentWords(c.span)...)
	}
	// "Higher temperature" lies on the scale that its noun names.
	if len(c.Poles) < len(c.scales) || len(c.scales) == 0 || c.Base == "big" || c.Base == "large" || c.Base == "small" {
		for _, word := range c.Own {
			c.Poles = append(c.Poles, turned(slices.Concat(polesOf(noun, word), polesOf(unit, word)), c.Sign)...)
		}
	}
	c.Near = slices.DeleteFunc(r.contentWords(r.clauseAt(min(c.from, len(r.tokens)-1))), func(word string) bool {
		return slices.Contains(c.Own, word) || word == c.Base
	})
	if is("condition-opener", at.opener) {
		c.Traits = append(c.Traits, "in_condition")
	}
	if r.word(c.from-1) == "the" && c.grades() {
		c.Traits = append(c.Traits, "after_the")
	}
}

func (c *Cue) grades() bool { return c.Kind == Comparative || c.Kind == Quantifier }

// speaks reports whether a cue is a statement of more or less, and not a mere hint of one.
func (c *Cue) speaks() bool { return c.Kind != Typical && c.Kind != Number && c.Kind != Subject }

// thingOf returns the phrase that follows a cue, as in "more rain", or else the one before it, as in "the rain increases".
func (r *reading) thingOf(n int) span {
	c := r.cues[n]
	if c.Kind == Typical {
		return c.span
	}
	clause := r.clauseAt(min(c.from, len(r.tokens)-1))
	before, after := span{clause.from, c.from}, span{c.to, clause.to}
	for _, other := range r.cues {
		if other.speaks() && other.Kind != Adjective && other.Kind != Harm && other.to <= c.from {
			before.from = max(before.from, other.to)
		} else if other.speaks() && other.from > c.to {
			after.to = min(after.to, other.from)
		}
	}
	next := r.word(c.to)
	isNoun := isArticle(r.word(c.from-1)) || c.Kind == Shortage || next == "of" || c.from == 0 && r.word(0) == c.Base && c.scales != nil && c.scales[0].Scale == anyScale
	leads := !is("preposition", next) && !is("standard", next) && next != "and" && next != "or" || isNoun && (next == "in" || next == "of")
	if thing := r.nounPhrase(after); leads && thing.from < thing.to {
		return thing
	}
	if asking, ok := r.find("asking", before); ok {
		before.from = asking.to
	}
	return r.trim(before)
}

// markStandard marks the first cue after "than" or the like, and the start of "from cold to hot". These describe the other case.
func (r *reading) markStandard(n int) {
	c := &r.cues[n]
	for i := c.from - 1; i >= max(0, c.from-8) && (r.tokens[i].clause == c.Clause || r.word(i) == "than" && is("clause-opener", r.word(i+1)) && r.tokens[i+1].clause == c.Clause) && (n == 0 || i >= r.cues[n-1].to); i-- {
		leadsOn := r.word(i) == "from" && c.from-i <= 3 && slices.ContainsFunc(r.tokens[c.to:min(len(r.tokens), c.to+4)], func(t token) bool { return t.word == "to" })
		if is("standard", r.word(i)) || leadsOn || r.word(i) == "used" && r.word(i+1) == "to" && !is("auxiliary", r.word(i-1)) {
			c.Traits = append(c.Traits, "standard")
			return
		}
	}
}

// markJoint marks the first cue after "and" or "but". Where it says the opposite of an earlier one, it opens a contrast:
// "old rocks lie deep, and young ones on top".
func (r *reading) markJoint(n int) {
	c := &r.cues[n]
	if n == 0 || r.cues[n-1].to > c.from {
		return
	}
	if _, ok := r.find("joining", span{r.cues[n-1].to, c.from}); ok {
		c.Traits = append(c.Traits, "after_and")
		if slices.ContainsFunc(r.cues[:n], c.opposes) {
			c.Traits = append(c.Traits, "opens_contrast")
		}
	}
}

// StatementCues returns the cues of one sentence. A subject that has none, as in "Smoking reduces oxygen", is a cue for more of itself.
func StatementCues(sentence string) []Cue {
	r := *read(sentence)
	r.cues = slices.DeleteFunc(slices.Clone(r.cues), func(c Cue) bool { return c.Kind == Gap })
	subject := r.trim(r.all())
	if subject.from == subject.to {
		return r.cues
	}
	subject.to = r.clauseAt(subject.from).to
	if i := slices.IndexFunc(r.cues, func(c Cue) bool { return c.speaks() }); i >= 0 {
		subject.to = min(subject.to, r.cues[i].from)
	}
	if subject = r.nounPhrase(subject); subject.from >= subject.to || slices.ContainsFunc(r.cues, func(c Cue) bool { return c.from == subject.from }) {
		return r.cues
	}
	c := Cue{Kind: Subject, Base: "subject", Sign: 1, span: span{subject.from, subject.from}}
	r.describeCue(&c, subject)
	return append([]Cue{c}, r.cues...)
}
