package events

import (
	"slices"
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// nominal returns the clause of a noun that names an event, or nil.
func (t *tree) nominal(token int) *clause {
	n := t.nounAt(token)
	if n.verb == "" || t.nodes[token].relation == "compound" {
		return nil
	}
	c := &clause{tree: t, kind: Nominal, token: token, anchor: token, verb: n.verb, particle: none}
	c.negated = t.childWord(token, "no") != none
	for child := range t.children(token) {
		if t.nodes[child].relation != "nmod" {
			continue
		}
		switch marker := t.marker(child, "case"); {
		case marker == "of" && !c.has(object):
			c.add(object, child, marker)
		case (marker == "by" || t.tokens[child].Dep == "nmod:poss") && !c.has(subject):
			c.add(subject, child, marker)
		case marker != "":
			c.add(oblique, child, marker)
		}
	}
	if !c.has(object) {
		c.add(object, t.child(token, "compound"), "")
	}
	if n.doubtful && len(c.slots) == 0 {
		return nil
	}
	return c
}

// eventFiles are WordNet's files of acts, events, phenomena and processes.
var eventFiles = []int{4, 11, 19, 22}

// verbBehind returns the verb from which a noun is made, if the noun commonly names an event, or "".
func verbBehind(lemma string) (verb string, doubtful bool) {
	net := lexicon.WordNet()
	ranks := 1
	if strings.HasSuffix(lemma, "tion") || strings.HasSuffix(lemma, "ing") {
		ranks = 3
	}
	longest := 2
	for _, link := range net.Links(lemma, wordnet.Derivation) {
		from, to := link.From, link.To
		if from.POS != wordnet.Noun || to.POS != wordnet.Verb || from.Rank > ranks || !slices.Contains(eventFiles, net.File(from.Synset)) {
			continue
		}
		// A verb that is longer than the noun was made from it, as revolutionize was.
		if shared := words.SharedPrefix(lemma, to.Lemma); shared > longest && len(to.Lemma) <= len(lemma) {
			verb, doubtful, longest = to.Lemma, to.Lemma == lemma || from.Rank > 2, shared
		}
	}
	if verb == "" && strings.HasSuffix(lemma, "ing") && !net.Has(lemma, wordnet.Noun) {
		if verbs := net.Lemmas(lemma, wordnet.Verb); len(verbs) > 0 {
			return verbs[0], false
		}
	}
	return verb, doubtful
}
