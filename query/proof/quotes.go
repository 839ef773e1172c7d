package proof

import (
	"slices"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// QuotesHint is said to someone who has written an atom for a string, or the reverse.
const QuotesHint = "double quotes make a string; single quotes, or none, make an atom"

// OtherQuotes returns the string with an atom's text, or the atom with a string's. It fails for any other value.
func OtherQuotes(value graph.Term) (graph.Term, bool) {
	if value.Kind == graph.KindAtom {
		return graph.String(value.Text), true
	}
	return graph.Atom(value.Text), value.Kind == graph.KindString
}

// withOtherQuotes shows a row that a failed call would have found, had one of its atoms been a string, or the reverse.
func (pr *Prover) withOtherQuotes(p *logic.Predicate, given logic.Mask, row []tuple.Value) []string {
	if p.Hidden || p.Kind == logic.Computed {
		return nil
	}
	for _, c := range given.Columns() {
		other, isText := OtherQuotes(pr.m.Term(row[c]))
		if !isText {
			continue
		}
		respelled := slices.Clone(row)
		respelled[c] = pr.m.Value(other)
		if found := pr.matching(p, given, respelled); len(found) > 0 {
			return []string{"with other quotes, " + syntax.SpellFact(p.Name, pr.m.Terms(found[:p.Arity])) + " holds: " + QuotesHint}
		}
	}
	return nil
}
