package events

import (
	"iter"
	"slices"
	"strings"

	"procreason/ingest/english"
)

// none stands where there is no token.
const none = -1

// tree is a sentence's parse, indexed for walking down.
type tree struct {
	tokens []english.Token
	nodes  []node
}

type node struct {
	lemma string // in lower case
	// relation is the token's Dep without its subtype.
	relation                      string
	head, firstChild, nextSibling int
	extent                        english.Span
}

func treeOf(s *english.Sentence) *tree {
	t := &tree{s.Tokens, make([]node, len(s.Tokens))}
	for i := range t.nodes {
		token := &s.Tokens[i]
		t.nodes[i] = node{strings.ToLower(token.Lemma), token.Relation(), none, none, none, english.Span{From: i, To: i + 1}}
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if head := s.Tokens[i].Head; head >= 0 && head < len(t.nodes) {
			t.nodes[i].nextSibling, t.nodes[head].firstChild = t.nodes[head].firstChild, i
		}
	}
	for i := range t.nodes {
		if s.Tokens[i].Head == english.Root {
			t.attach(i)
		}
	}
	return t
}

// attach sets the heads and extents below a token. Tokens that no root leads to keep no head, so no walk up can loop.
func (t *tree) attach(i int) {
	extent := &t.nodes[i].extent
	for child := range t.children(i) {
		t.nodes[child].head = i
		t.attach(child)
		extent.From, extent.To = min(extent.From, t.nodes[child].extent.From), max(extent.To, t.nodes[child].extent.To)
	}
}

func (t *tree) children(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := t.nodes[i].firstChild; child != none && yield(child); {
			child = t.nodes[child].nextSibling
		}
	}
}

// child returns the first dependent with one of the relations, which may have subtypes, or none.
func (t *tree) child(i int, relations ...string) int {
	for child := range t.children(i) {
		if slices.Contains(relations, t.nodes[child].relation) || slices.Contains(relations, t.tokens[child].Dep) {
			return child
		}
	}
	return none
}

// childWord returns the first dependent with a lemma, or none.
func (t *tree) childWord(i int, lemma string) int {
	for child := range t.children(i) {
		if t.nodes[child].lemma == lemma {
			return child
		}
	}
	return none
}

// marker returns the preposition or conjunction that introduces a phrase (into, out of, that), or "".
func (t *tree) marker(i int, relation string) string {
	first := t.child(i, relation)
	if first == none || first > i {
		return ""
	}
	marker := t.nodes[first].lemma
	if next := first + 1; next < i && (t.nodes[next].relation == "fixed" || t.nodes[next].relation == "case" && relation == "case") {
		marker += " " + t.nodes[next].lemma
	}
	return marker
}

// clauseParts are the dependents of a copula's complement that belong to the clause and not to the complement.
var clauseParts = []string{"nsubj", "csubj", "cop", "aux", "mark", "advcl", "parataxis", "discourse", "expl", "vocative"}

// phrase returns the words that a head governs, without its preposition, outer punctuation or the part that holds the verb.
func (t *tree) phrase(head, verb int) english.Span {
	span := t.nodes[head].extent
	isComplement := t.nodes[verb].head == head && t.nodes[verb].relation == "cop"
	for child := range t.children(head) {
		n := &t.nodes[child]
		outside := n.extent.From <= verb && verb < n.extent.To || child < head && (n.relation == "case" || n.relation == "cc")
		if isComplement {
			outside = outside || slices.Contains(clauseParts, n.relation) || n.lemma == "not" || n.relation == "conj" && t.isClause(child)
		}
		if outside && child < head {
			span.From = max(span.From, min(n.extent.To, head))
		} else if outside {
			span.To = min(span.To, max(n.extent.From, head+1))
		}
	}
	for span.From < head && t.tokens[span.From].UPOS == "PUNCT" {
		span.From++
	}
	for span.To-1 > head && t.tokens[span.To-1].UPOS == "PUNCT" {
		span.To--
	}
	return span
}

func (t *tree) isClause(i int) bool {
	return t.tokens[i].UPOS == "VERB" || t.child(i, "cop", "nsubj") != none
}

// words returns the lemmas of a head and of its conjuncts of the same word class.
func (t *tree) words(head int) []string {
	// "5 mL of saline" is saline.
	if of := t.child(head, "nmod"); of != none && t.marker(of, "case") == "of" && t.nounAt(head).types == t.nounAt(head).types&typeSets().amount && t.child(head, "nummod") != none {
		head = of
	}
	words := []string{t.nodes[head].lemma}
	// The C of "200°C" means nothing alone.
	for i := head - 1; i >= 0 && head-i <= 2 && t.tokens[i].End == t.tokens[i+1].Start && t.tokens[head-1].Text == "°"; i-- {
		words[0] = t.tokens[i].Text + words[0]
	}
	for child := range t.children(head) {
		if t.nodes[child].relation == "conj" && (t.tokens[child].UPOS == t.tokens[head].UPOS || !t.isClause(child)) {
			words = append(words, t.nodes[child].lemma)
		}
	}
	return words
}

func (t *tree) isPlural(i int) bool {
	return strings.HasSuffix(t.tokens[i].XPOS, "S") || t.child(i, "conj") != none ||
		t.nodes[i].lemma == "they" || t.nodes[i].lemma == "we"
}
