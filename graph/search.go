package graph

import "slices"

// AtomsWithPrefix returns in byte order the first few atoms that start with a prefix and are in some fact.
func (v *Snapshot) AtomsWithPrefix(prefix string, limit int) []string {
	var atoms []string
	quads := newQuadView(v)
	// Each term is in a fact of its own segment, so it needs no checking while that segment's sources all show.
	for i, s := range v.generation.segments {
		intact, found := !slices.Contains(v.hidden[i], true), 0
		for id, t := range s.dictionary.withPrefix(Atom(prefix)) {
			if found == limit {
				break
			}
			if intact || quads.mentions(id) {
				atoms, found = append(atoms, t.Text), found+1
			}
		}
	}
	slices.Sort(atoms)
	return atoms[:min(limit, len(atoms))]
}
