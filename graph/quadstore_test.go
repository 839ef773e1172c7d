package graph

import (
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/graphtest"
	"github.com/cayleygraph/cayley/query/path"
	"github.com/cayleygraph/quad"
)

var integration = flag.Bool("integration", false, "also run the slow part of Cayley's suite, on its film data")

// skippedCayleyCase passes only if quads come back in the order in which they were written, and here they come sorted.
// Cayley's recursive iterator keeps the tags of an earlier result: its own memstore fails too if two quads are swapped.
const skippedCayleyCase = "TestCayleySuite/paths/follows_recursive_loop$"

func quadStore(t testing.TB, s *Store) *QuadStore {
	qs := must(s.QuadStore(t.Context()))
	t.Cleanup(func() { qs.Close() })
	return qs
}

func TestCayleySuite(t *testing.T) {
	// The suite reads its data from ../../data.
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/cayleygraph/cayley").Output()
	if err != nil {
		t.Skipf("the go command cannot find Cayley's folder: %v", err)
	}
	t.Chdir(filepath.Join(strings.TrimSpace(string(module)), "graph", "graphtest"))
	graphtest.TestAll(t, func(t testing.TB) (cayley.QuadStore, cayley.Options) {
		return quadStore(t, newStore(t)), nil
	}, &graphtest.Config{AlwaysRunIntegration: *integration})
}

func TestCayleyWalksThroughTheNodeOfAWideFact(t *testing.T) {
	s, b := newStore(t), NewBatch("trips")
	b.AddFact(Key{Name: "trip", Arity: 3}, Atom("ann"), Atom("rome"), Int(3))
	b.AddFact(Key{Name: "trip", Arity: 3}, Atom("bob"), Atom("ann"), Int(5))
	put(t, s, b)
	qs := quadStore(t, s)
	days := path.StartPath(qs, quad.IRI("ann")).In(quad.IRI("reason:arg/1/3/trip")).Out(quad.IRI("reason:arg/3/3/trip"))
	equal(t, "days", must(days.Iterate(t.Context()).AllValues(qs)), []quad.Value{quad.Int(3)})

	add := cayley.Delta{Quad: quad.MakeIRI("ann", "edge", "bob", "trips"), Action: cayley.Add}
	equal(t, "error", qs.ApplyDeltas([]cayley.Delta{add}, cayley.IgnoreOpts{}), nil)
	equal(t, "predicates", view(t, s).Predicates(), []PredicateInfo{{edge, 1}, {Key{Name: "trip", Arity: 3}, 2}})

	quads := graphtest.IteratedQuads(t, qs, qs.QuadsAllIterator())
	part := quads[slices.IndexFunc(quads, func(q quad.Quad) bool { return q.Object == quad.Int(5) })]
	if err := qs.ApplyDeltas([]cayley.Delta{{Quad: part, Action: cayley.Delete}}, cayley.IgnoreOpts{}); err == nil {
		t.Error("one argument of a fact was deleted on its own")
	}
}
