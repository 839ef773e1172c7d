package wordnet

import (
	"iter"
	"slices"
	"strings"
)

type detachment struct{ suffix, ending string }

// detachments lists the endings that WordNet replaces to find a base form, such as "ies" by "y". See its manual page
// morphy(7WN).
var detachments = [len(PartsOfSpeech)][]detachment{
	Noun:      {{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}},
	Verb:      {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},
	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
}

// Lemmas returns the lemmas that a word may be a form of: the word itself if it is one, then its bases.
// An irregular form has only the bases that WordNet lists for it. Case does not matter.
func (n *Net) Lemmas(word string, pos POS) []string {
	word = strings.ToLower(word)
	var lemmas []string
	try := func(lemma string) {
		if n.Has(lemma, pos) && !slices.Contains(lemmas, lemma) {
			lemmas = append(lemmas, lemma)
		}
	}
	try(word)
	if bases := n.Exceptions(word, pos); bases != nil {
		for _, base := range bases {
			try(base)
		}
		return lemmas
	}
	if pos == Noun && (len(word) <= 2 || strings.HasSuffix(word, "ss")) {
		return lemmas
	}
	for _, rule := range detachments[pos] {
		if stem, ok := strings.CutSuffix(word, rule.suffix); ok && stem != "" {
			try(stem + rule.ending)
		}
	}
	return lemmas
}

// Exceptions returns the bases of an irregular form in lower case (leaves: leaf, leave), or nil.
func (n *Net) Exceptions(word string, pos POS) []string {
	table := &n.exceptions[pos]
	if i, ok := table.forms.Find(word); ok {
		return strings.Split(table.bases.At(i), "\t")
	}
	return nil
}

// IrregularForms yields the forms that have Exceptions.
func (n *Net) IrregularForms(pos POS) iter.Seq[string] { return n.exceptions[pos].forms.All() }
