package rdf

import (
	"strings"
	"testing"

	"procreason/graph"
	"procreason/query/syntax"
)

// termAround returns a list that holds a text.
func termAround(text string) graph.Term { return syntax.ListOf([]graph.Term{graph.String(text)}) }

func TestALiteralOfTheTermTypeIsReadAsInARuleFile(t *testing.T) {
	for text, want := range map[string]string{"f( a, 'b' )": "f(a,b)", "[ 1, 2 ]": "[1,2]", "a": "a", "f(X": "", "f(X)": "", "": "", "a. b": ""} {
		literal := `"` + text + `"^^<reason:term>`
		batches := must(ReadQuads(t.Context(), strings.NewReader("<a> <p> "+literal+" ."), "f.nq", nil))
		var stored graph.Term
		for fact := range batches[0].Facts() {
			stored = fact.Args[1]
		}
		if want == "" {
			want = literal
		}
		if got := syntax.Spell(stored); got != want {
			t.Errorf("%s is stored as %s, want %s", literal, got, want)
		}
		if typed, _ := must(syntax.ParseTerm(syntax.NewSource("", literal))).Ground(); typed != stored {
			t.Errorf("%s is %v in a query, but %v in the store", literal, typed, stored)
		}
	}
}
