package units

import "procreason/ingest/english/linear"

// group is the units of one sentence, or the roots of several.
type group struct {
	members     []member
	oneSentence bool
	// likeness holds, for each two sentences, the weight of the words that they share.
	likeness []float64
	// style says whether many of the sentences are short, and whether many have pronouns, as in talk.
	style linear.Feature
}

// member is a unit as the model of links sees it.
type member struct {
	*Clause
	// These are the first two tokens, the last token and the last word.
	opening, second, end, last  linear.Feature
	openingTag, lastTag         linear.Feature
	lemma, tag, relation, field linear.Feature // of the main word
	mood, subject, marker, size linear.Feature
	// dependents has a bit for each kind that the main word has. form is the mood with those that tell a main clause from others.
	dependents, form linear.Feature
	// edges says whether the unit starts with a capital, and which mark ends it.
	edges linear.Feature
	// words are the features that vary in number: the unit's lemmas, and what hangs from its main word.
	words linear.Features
	nesting
	sentence sentenceView
}

// nobody stands before the first member and after the last.
var nobody member

func (g *group) at(i int) *member {
	if i < 0 || i >= len(g.members) {
		return &nobody
	}
	return &g.members[i]
}

func newGroup(clauses []*Clause, indexes []int) *group {
	g := &group{members: make([]member, len(indexes)), oneSentence: clauses[indexes[0]].Sentence == clauses[indexes[len(indexes)-1]].Sentence}
	for i, index := range indexes {
		g.members[i] = newMember(clauses[index])
	}
	if g.oneSentence {
		g.placeInSentence()
	} else {
		g.compareSentences()
	}
	return g
}

// clauseBits are the dependents that tell a main clause from others.
var clauseBits = dependentBits["nsubj"] | dependentBits["mark"] | dependentBits["cc"]

func newMember(c *Clause) member {
	word := func(i int) linear.Feature { return linear.Hash(Word(c.Token(i))) }
	main, last := c.Token(c.Main), c.LastWord()
	m := member{
		Clause: c, opening: word(c.Span.From), second: word(c.Span.From + 1), end: word(c.Span.To - 1), last: linear.Hash(Lemma(c.Token(last))),
		openingTag: linear.Hash(c.Token(c.Lead).XPOS), lastTag: linear.Hash(c.Token(last).XPOS),
		lemma: linear.Hash(Lemma(main)), tag: linear.Hash(main.XPOS), relation: linear.Hash(main.Dep), field: linear.Hash(c.Field),
		mood: linear.Hash(string(c.Mood)), subject: linear.Hash(Lemma(c.Token(c.Subject))), marker: linear.Hash(c.Marker),
		size: linear.Magnitude(c.Span.To - c.Span.From), edges: linear.Flag(IsCapitalised(c.Token(c.Lead))),
		words: make(linear.Features, 0, 2*len(c.Tokens())+2),
	}
	if last < c.Span.To-1 {
		m.edges = m.edges.With(m.end)
	}
	var lastVerb linear.Feature
	for i := c.Span.From; i < c.Span.To; i++ {
		t := c.Token(i)
		lemma := linear.Hash(Lemma(t))
		if m.words = append(m.words, lemma); t.UPOS == "VERB" || t.UPOS == "ADJ" {
			lastVerb = lemma
		}
		if t.Head != c.Main {
			continue
		}
		relation := t.Relation()
		m.dependents |= dependentBits[relation]
		if relation == "advmod" || relation == "aux" || relation == "discourse" || relation == "cc" || relation == "obj" && t.UPOS == "PRON" {
			m.words = append(m.words, lemma.With(1))
		} else {
			m.words = append(m.words, linear.Hash(t.Dep).With(2))
		}
	}
	m.words = append(m.words, lastVerb.With(3), m.openingTag.With(linear.Hash(c.Token(c.Lead+1).XPOS)))
	m.form = m.mood.With(m.dependents & clauseBits)
	return m
}
