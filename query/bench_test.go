package query_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/graph/vocab"
	"procreason/query"
)

var (
	benchStore = flag.String("store", "", "measure on this store's hypernyms, not on a made-up taxonomy")
	benchNodes = flag.Int("nodes", 90_000, "the size of the made-up taxonomy")
)

const shapes = `
above(X, Y) :- hypernym(X, Y).
above(X, Z) :- hypernym(X, Y), above(Y, Z).
level(X, Y) :- hypernym(X, P), hypernym(Y, P).
level(X, Y) :- hypernym(X, P), level(P, Q), hypernym(Y, Q).
children(P, count(X)) :- hypernym(X, P).
pairs(count(X)) :- above(X, _).
edges(count(X)) :- hypernym(X, _).
parents(X, count(P), max(P)) :- hypernym(X, P).
grandchildren(P, count_distinct(Y)) :- hypernym(X, P), hypernym(Y, X).
`

var shapeGoals = [][2]string{
	{"point", "hypernym('dog.n.01', X)"},
	{"two hops", "hypernym(X, _Y), hypernym(_Y, Z)"},
	{"bound closure", "above('dog.n.01', X)"},
	{"closure", "above(X, Y)"},
	{"closure counted", "pairs(N)"},
	{"same generation", "level('dog.n.01', X)"},
	{"triangle", "hypernym(X, Y), hypernym(Y, Z), hypernym(X, Z)"},
	{"negation", `hypernym(X, _), \+ hypernym(_, X)`},
	{"aggregate", "children(P, N)"},
	{"bound aggregate", "hypernym('dog.n.01', P), children(P, N), edges(All)"},
	{"two aggregates", "parents(X, N, Last)"},
	{"aggregate of a join", "grandchildren(P, N)"},
}

// taxonomy returns a store with a tree in which a few nodes have two parents.
func taxonomy(tb testing.TB, nodes int) *graph.Store {
	random, batch := rand.New(rand.NewPCG(1, 1)), graph.NewBatch("taxonomy")
	name := func(n int) graph.Term {
		if n == nodes-1 {
			return graph.Atom("dog.n.01")
		}
		return graph.Atom(fmt.Sprint("node.", n*7919%nodes))
	}
	for n := 1; n < nodes; n++ {
		for range 1 + random.IntN(41)/40 {
			batch.Add(vocab.Hypernym, name(n), name(random.IntN(1+n/2)))
		}
	}
	store := must(graph.Open(tb.TempDir()))
	must(store.Commit(tb.Context(), graph.Change{Put: []*graph.Batch{batch}}))
	return store
}

// BenchmarkShapes compiles afresh each time, so that nothing is answered from an earlier run's memos or indexes.
func BenchmarkShapes(b *testing.B) {
	var store *graph.Store
	if *benchStore != "" {
		store = must(graph.Open(*benchStore))
	} else {
		store = taxonomy(b, *benchNodes)
	}
	view := must(store.View(b.Context()))
	defer view.Close()
	for _, shape := range shapeGoals {
		b.Run(shape[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				program := must(compile(shapes, query.Options{Store: factstore.OfSnapshot(view)}))
				run := must(program.Start(b.Context()))
				b.ReportMetric(float64(must(run.Query(must(program.Prepare(shape[1])))).Len()), "rows")
				run.Close()
			}
		})
	}
}
