package neighbours

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/cayley/graph/refs"

	"procreason/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(tb testing.TB, batches ...*graph.Batch) *graph.QuadStore {
	store := must(graph.Open(tb.TempDir()))
	must(store.Commit(tb.Context(), graph.Change{Put: batches}))
	qs := must(store.QuadStore(tb.Context()))
	tb.Cleanup(func() { qs.Close() })
	return qs
}

func upTo(limit int) func(graph.Key) int { return func(graph.Key) int { return limit } }

// The store answers these paths from its indexes, and Cayley's memstore step by step. Both must find what a loop over the facts does.
func TestAroundFindsEachFactOnceUnderTheFirstColumnOfTheNode(t *testing.T) {
	nodes := []graph.Term{graph.Atom("a"), graph.Atom("p"), graph.Atom("two words"), graph.String("a"), graph.Int(1), graph.Blank("fact1"), graph.Compound("f(a)")}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		batches, want := []*graph.Batch{graph.NewBatch("one"), graph.NewBatch("two")}, map[graph.Term][]string{}
		for range 80 {
			key := graph.Key{Name: "p", Arity: random.IntN(5), Builtin: random.IntN(3) == 0}
			args := make([]graph.Term, key.Arity)
			for i := range args {
				args[i] = nodes[random.IntN(len(nodes))]
			}
			batches[random.IntN(2)].AddFact(key, args...)
			for _, node := range args {
				want[node] = append(want[node], fmt.Sprint(key, key.Builtin, slices.Index(args, node), args))
			}
		}
		ours, theirs := open(t, batches...), memstore.New()
		_ = iterator.Iterate(t.Context(), ours.QuadsAllIterator()).Each(func(q refs.Ref) error {
			theirs.AddQuad(must(ours.Quad(q)))
			return nil
		})
		for _, node := range append(nodes, graph.Atom("absent"), graph.Term{Kind: graph.KindInt, Text: "01"}) {
			want := slices.Compact(slices.Sorted(slices.Values(want[node])))
			for name, groups := range map[string][]Group{
				"store": must(Around(t.Context(), ours, node, upTo(99))), "memstore": must(Around(t.Context(), theirs, node, upTo(99))),
			} {
				var got []string
				for _, g := range groups {
					for _, args := range g.Facts {
						got = append(got, fmt.Sprint(g.Key, g.Key.Builtin, g.Column, args))
					}
					if g.Count != len(g.Facts) {
						t.Errorf("seed %d: the %s counts %d of %v", seed, name, g.Count, g.Facts)
					}
				}
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Fatalf("seed %d: around %v the %s has\n%q, want\n%q", seed, node, name, got, want)
				}
			}
		}
	}
}

// hubs gives one node so many facts in each of four groups. A second source repeats one of each predicate.
func hubs(tb testing.TB, facts int) *graph.QuadStore {
	hub, edge, trip := graph.Atom("hub"), graph.Key{Name: "edge", Arity: 2}, graph.Key{Name: "trip", Arity: 3}
	batches := []*graph.Batch{graph.NewBatch("all"), graph.NewBatch("again")}
	for source, count := range []int{facts, 1} {
		for i := range int64(count) {
			batches[source].AddFact(edge, hub, graph.Int(i))
			batches[source].AddFact(edge, graph.Int(i), hub)
			batches[source].AddFact(trip, hub, graph.Int(i), graph.Int(i))
			batches[source].AddFact(trip, graph.Int(i), graph.Int(i), hub)
		}
	}
	batches[1].AddFact(edge, hub, hub)
	return open(tb, batches...)
}

func TestAHubIsCountedWholeAndReadInPart(t *testing.T) {
	var got []string
	for _, g := range must(Around(t.Context(), hubs(t, 3000), graph.Atom("hub"), upTo(2))) {
		got = append(got, fmt.Sprint(g.Key, g.Column, g.Count, len(g.Facts)))
	}
	if want := []string{"edge/2 0 3001 2", "edge/2 1 3000 2", "trip/3 0 3000 2", "trip/3 2 3000 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkAroundAHub(b *testing.B) {
	qs := hubs(b, 250_000)
	for b.Loop() {
		must(Around(b.Context(), qs, graph.Atom("hub"), upTo(50)))
	}
}
