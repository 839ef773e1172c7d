package graph

import (
	"testing"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/quad"
)

func TestAWriteThroughCayleyKeepsEachQuadsFile(t *testing.T) {
	held := func(label, file string, subjects ...string) *Batch {
		b := NewLabelledBatch(label, file)
		b.Reading.Folder = "folder"
		for _, subject := range subjects {
			b.AddFact(edge, Atom(subject), Atom("o"))
		}
		return b
	}
	s := newStore(t)
	put(t, s, held("g", "one.nq", "a", "both", "doomed"), held("h", "one.nq", "b"), held("g", "two.nq", "c", "both", "doomed"))
	equal(t, "error", quadStore(t, s).ApplyDeltas([]cayley.Delta{
		{Quad: quad.MakeIRI("new", "edge", "o", "g"), Action: cayley.Add},
		{Quad: quad.MakeIRI("doomed", "edge", "o", "g"), Action: cayley.Delete},
	}, cayley.IgnoreOpts{}), nil)
	found := Reading{Folder: "folder"}
	equal(t, "parts", view(t, s).Sources(), []Source{{"g", "", 1, Reading{}}, {"g", "one.nq", 2, found}, {"g", "two.nq", 2, found}, {"h", "one.nq", 1, found}})
	equal(t, "totals", view(t, s).Totals(), []Source{{Name: "g", Facts: 4}, {Name: "h", File: "one.nq", Facts: 1}})

	must(s.Commit(t.Context(), Change{Forget: []string{"one.nq"}}))
	equal(t, "totals without one.nq", view(t, s).Totals(), []Source{{Name: "g", Facts: 3}})
}
