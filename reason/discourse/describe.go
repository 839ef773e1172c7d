package discourse

import (
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/discourse/cues"
)

// Inputs lists the predicates that a labelling program is given.
func Inputs() []*vocab.Predicate {
	return slices.Concat([]*vocab.Predicate{vocab.Pair, vocab.Wanted, vocab.Setting, vocab.Layout, vocab.SharedState}, vocab.SurfaceCues, vocab.VerbCues)
}

// Describe adds the facts about one of the document's links and its two units, and returns the units' nodes.
func (d *Document) Describe(facts *cues.Facts, l *Link) (first, second graph.Term) {
	return facts.AddPair(cues.Pair{
		First: d.Units[l.First].forCues(), Second: d.Units[l.Second].forCues(),
		Setting: l.Setting(), Layout: string(l.layout), Apart: l.Second > l.First+1, Place: l.place, Around: l.around,
	})
}

func (u *Unit) forCues() *cues.Unit { return &cues.Unit{Clause: &u.Clause, Events: u.Events} }

// Setting is "first" or "second" for the unit that the other hangs from, and "alone" for a pair from a table.
func (l *Link) Setting() string {
	if l.Governor == "" {
		return "alone"
	}
	return string(l.Governor)
}
