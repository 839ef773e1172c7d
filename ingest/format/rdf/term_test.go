package rdf

import (
	"strings"
	"testing"

	"procreason/graph"
	"procreason/query/syntax"
)

// termAround returns a list that holds a text.
func termAround(text string) graph.Term { return syntax.ListOf([]graph.Term{graph.String(text)}) }

func TestALiteralOfTheTermTypeMustBeATerm(t *testing.T) {
	for text, sound := range map[string]bool{"f(a)": true, "[ 1, 2 ]": true, "f(X": false, "f(X)": false, "": false, "a. b": false} {
		literal := `"` + text + `"^^<reason:term>`
		_, err := ReadQuads(t.Context(), strings.NewReader("\n<a> <p> "+literal+" ."), "f.nq", nil)
		if sound != (err == nil) || !sound && !strings.HasPrefix(err.Error(), "f.nq:2: ") {
			t.Errorf("%s in N-Quads: %v", literal, err)
		}
		if _, err := syntax.ParseTerm(syntax.NewSource("f.dl", literal)); sound != (err == nil) {
			t.Errorf("%s in a rule file: %v", literal, err)
		}
	}
	if value, err := syntax.ParseValue("f( a, 'b' )"); err != nil || value != graph.Compound("f(a,b)") {
		t.Errorf("a term with spaces is %v, %v", value, err)
	}
}
