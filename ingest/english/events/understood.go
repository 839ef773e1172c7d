package events

import (
	"slices"
	"strings"
)

// subjectOf returns a clause's surface subject, which may be understood from the clause that governs it, or none.
func (t *tree) subjectOf(anchor int) int {
	for child := range t.children(anchor) {
		if r := t.nodes[child].relation; (r == "nsubj" || r == "csubj") && !strings.HasSuffix(t.tokens[child].Dep, ":outer") {
			return t.antecedent(child)
		}
	}
	head := t.nodes[anchor].head
	if head == none {
		return none
	}
	switch t.nodes[anchor].relation {
	case "xcomp":
		if controller := t.child(head, "obj", "iobj"); controller != none && t.nodes[head].lemma != "promise" {
			return t.antecedent(controller)
		}
		return t.subjectOf(head)
	case "conj", "advcl":
		return t.subjectOf(head)
	case "acl", "amod":
		// A participle describes its noun. In "a way to cook" and "the act of cooking" the noun does no cooking.
		if t.child(anchor, "mark") == none || t.isCaused(head) {
			return head
		}
	}
	return none
}

var causatives = []string{"cause", "allow", "enable", "force", "permit"}

// isCaused reports whether a noun is made to act, as in "causes ice to melt", where parsers often hang the infinitive on it.
func (t *tree) isCaused(noun int) bool {
	return t.nodes[noun].relation == "obj" && slices.Contains(causatives, t.lemmaAt(t.nodes[noun].head))
}

var relativePronouns = []string{"that", "which", "who", "whom"}

// antecedent returns the noun that a relative pronoun stands for, and any other token as it is.
func (t *tree) antecedent(i int) int {
	if verb := t.nodes[i].head; verb != none && i < verb && slices.Contains(relativePronouns, t.nodes[i].lemma) {
		if t.tokens[verb].Dep == "acl:relcl" && t.nodes[verb].head != none {
			return t.nodes[verb].head
		}
	}
	return i
}

// sharedObject returns the object of a verb that has none of its own, or none.
func (t *tree) sharedObject(verb int) int {
	head := t.nodes[verb].head
	if t.tokens[verb].Dep == "acl:relcl" && t.hasGap(verb) {
		return head
	}
	// Parsers hang the object of "wash and dry the dishes" on either verb.
	if head != none && t.nodes[verb].relation == "conj" {
		if shared := t.child(head, "obj"); shared > verb {
			return shared
		}
	}
	if next := t.child(verb, "conj"); next == verb+2 && t.tokens[next].UPOS == "VERB" && t.child(verb, "nsubj") == none {
		return t.child(next, "obj")
	}
	return none
}

// hasGap reports whether a relative clause starts with its own subject, as in "the food plants make".
func (t *tree) hasGap(verb int) bool {
	first := t.nodes[verb].firstChild
	if first != none && t.nodes[first].relation == "mark" {
		first = t.nodes[first].nextSibling
	}
	return first != none && t.nodes[first].relation == "nsubj" && t.antecedent(first) == first && t.childWord(first, "whose") == none
}
