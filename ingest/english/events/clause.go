package events

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
)

// function is the part that a phrase plays in the active form of its clause.
type function uint8

const (
	subject    function = iota
	object              // direct or indirect
	complement          // an adjective or noun that describes the subject or object
	oblique             // a phrase with a preposition
	finite              // a clause with a tense
	infinitive
	gerund
)

func (f function) isBare() bool   { return f == object || f == complement }
func (f function) isClause() bool { return f >= finite }

// slot is a phrase that may fill a role.
type slot struct {
	function function
	head     int
	marker   string
	noun     noun
	// optional slots, such as a clause of purpose, need no role.
	optional bool
}

// clause is a verb with the phrases that depend on it, wherever in the sentence they stand.
type clause struct {
	*tree
	kind Kind
	// token names the event, and anchor has its dependents. They differ for a copula.
	token, anchor int
	verb          string
	// phrasal is the verb with its particle or idiomatic object, if the lexicons know the two together.
	phrasal          string
	particle         int
	passive, negated bool
	// slots holds bare phrases in the order of the active clause.
	slots []slot
}

// maxSlots bounds the phrases of a clause that are tried for roles, so that a set of them fits in a word.
const maxSlots = 32

func clausesOf(s *english.Sentence) []*clause {
	t := treeOf(s)
	var clauses []*clause
	for i := range t.nodes {
		var c *clause
		switch n := &t.nodes[i]; {
		case n.relation == "cop" && n.head != none:
			c = t.verbal(Copula, i, n.head)
		case t.tokens[i].UPOS == "VERB" || t.tokens[i].UPOS == "AUX" && n.relation != "aux" && n.lemma == "be":
			c = t.verbal(Verb, i, i)
		case t.tokens[i].UPOS == "NOUN":
			c = t.nominal(i)
		}
		if c != nil {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func (t *tree) verbal(kind Kind, token, anchor int) *clause {
	c := &clause{tree: t, kind: kind, token: token, anchor: anchor, particle: none, slots: make([]slot, 0, 4)}
	c.verb = verbLemma(t.nodes[token].lemma, t.tokens[token].Text)
	if kind == Verb {
		c.passive = t.isPassive(token)
		c.findParticle()
	}
	c.negated = t.isNegated(anchor)
	if c.passive {
		c.add(object, t.subjectOf(anchor), "")
	} else {
		c.add(subject, t.subjectOf(anchor), "")
	}
	if kind == Copula {
		c.add(complement, anchor, t.marker(anchor, "case"))
		return c
	}
	for child := range t.children(anchor) {
		if child != c.particle {
			c.addDependent(child)
		}
	}
	if !c.passive && t.child(anchor, "obj", "ccomp", "xcomp") == none {
		c.add(object, t.sharedObject(anchor), "")
	}
	return c
}

func (c *clause) add(f function, head int, marker string) {
	if head != none && len(c.slots) < maxSlots {
		c.slots = append(c.slots, slot{f, head, marker, c.nounAt(head), f == oblique})
	}
}

func (c *clause) has(f function) bool {
	return slices.ContainsFunc(c.slots, func(s slot) bool { return s.function == f })
}

var placeAdverbs = words.Named("place-adverb")

func (c *clause) addDependent(i int) {
	switch c.nodes[i].relation {
	case "obj", "iobj":
		c.add(object, c.antecedent(i), "")
	case "obl":
		if marker := c.marker(i, "case"); marker == "by" && c.passive && !c.has(subject) {
			c.add(subject, c.antecedent(i), marker)
		} else if c.particle != none && c.nodes[c.particle].head == i {
			c.add(object, i, "")
		} else if marker != "" {
			c.add(oblique, c.antecedent(i), marker)
		}
	case "advmod":
		if i > c.token && placeAdverbs.Has(c.nodes[i].lemma) {
			c.add(oblique, i, "")
		}
	case "ccomp":
		c.add(finite, i, c.marker(i, "mark"))
	case "xcomp":
		c.add(c.formOf(i), i, c.marker(i, "mark"))
	case "advcl":
		// A gerund after a preposition may be an argument: keep it from freezing.
		if marker := c.marker(i, "mark"); i > c.token && marker != "" && c.formOf(i) == gerund && len(c.slots) < maxSlots {
			c.add(gerund, i, marker)
			c.slots[len(c.slots)-1].optional = true
		}
	}
}

func (t *tree) formOf(i int) function {
	switch {
	case t.marker(i, "mark") == "to" || t.tokens[i].XPOS == "VB":
		return infinitive
	case t.tokens[i].XPOS == "VBG":
		return gerund
	}
	return complement
}

func (t *tree) isPassive(verb int) bool {
	if t.child(verb, "aux:pass", "nsubj:pass", "csubj:pass") != none {
		return true
	}
	if t.tokens[verb].XPOS != "VBN" || t.child(verb, "aux", "nsubj") != none {
		return false
	}
	if n := &t.nodes[verb]; n.relation == "conj" && n.head != none {
		return t.isPassive(n.head) || t.child(n.head, "cop") != none
	}
	return true
}

func (t *tree) isNegated(anchor int) bool {
	for child := range t.children(anchor) {
		switch n := &t.nodes[child]; n.lemma {
		case "not", "n't":
			if next := child + 1; next == len(t.nodes) || t.nodes[next].lemma != "only" {
				return true
			}
		case "never", "without", "neither", "nor", "nobody", "nothing":
			return true
		case "longer", "long":
			if t.childWord(child, "no") != none {
				return true
			}
		default:
			if (n.relation == "nsubj" || n.relation == "obj") && t.childWord(child, "no") != none {
				return true
			}
		}
	}
	// "Do not bend or fold it" denies both.
	n := &t.nodes[anchor]
	return n.relation == "conj" && n.head != none && t.childWord(anchor, "or") != none &&
		t.child(anchor, "nsubj", "aux") == none && t.isNegated(n.head)
}
