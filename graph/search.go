package graph

import (
	"slices"
	"strings"
)

// AtomsWithPrefix returns in byte order the first few atoms that start with a prefix and are in some fact.
func (v *Snapshot) AtomsWithPrefix(prefix string, limit int) (atoms []string) {
	for _, t := range v.TermsWithPrefix(Atom(prefix), limit) {
		atoms = append(atoms, t.Text)
	}
	return atoms
}

// TermsWithPrefix does the same for the terms of the prefix's kind.
func (v *Snapshot) TermsWithPrefix(prefix Term, limit int) []Term {
	var terms []Term
	quads := newQuadView(v)
	// Each term is in a fact of its own segment, so it needs no checking while that segment's sources all show.
	for i, s := range v.generation.segments {
		intact, found := !slices.Contains(v.hidden[i], true), 0
		for id, t := range s.dictionary.withPrefix(prefix) {
			if found == limit {
				break
			}
			if intact || quads.mentions(id) {
				terms, found = append(terms, t), found+1
			}
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return strings.Compare(a.Text, b.Text) })
	return terms[:min(limit, len(terms))]
}
