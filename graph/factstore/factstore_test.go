package factstore

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/quad"

	"procreason/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// contents lists a store's facts with their sources, and checks on the way what the interfaces promise.
func contents(t *testing.T, s Store) (facts []string) {
	for _, p := range must(s.Predicates()) {
		r, width := must(s.Relation(p.Key)), p.Key.Arity
		rows := [][]graph.ID{nil}
		if width > 0 {
			rows = slices.Collect(slices.Chunk(must(r.All()), width))
		}
		if len(rows) != r.Len() || len(rows) != p.Facts || !slices.IsSortedFunc(rows, slices.Compare) {
			t.Errorf("%s counts %d and %d facts, and has the rows %v", p.Key, p.Facts, r.Len(), rows)
		}
		for _, row := range rows {
			var args []graph.Term
			for column, id := range row {
				args = append(args, must(s.Term(id)))
				want := slices.DeleteFunc(slices.Clone(rows), func(other []graph.ID) bool { return other[column] != id })
				if must(s.Lookup(args[column])) != id || !slices.Equal(must(r.Match(column, id)), slices.Concat(want...)) || must(r.Count(column, id)) != len(want) {
					t.Fatalf("%s has other rows for %v in column %d than %v", p.Key, args[column], column, want)
				}
			}
			for _, origin := range must(r.Origins(row)) {
				facts = append(facts, fmt.Sprint(p.Key, args, origin.Source))
			}
		}
	}
	if must(s.Lookup(graph.Atom("absent"))) != 0 || must(s.Relation(graph.Key{Name: "absent"})) != nil {
		t.Error("the store has what was never stated")
	}
	slices.Sort(facts)
	return facts
}

func TestEachStoreHoldsWhatWasStated(t *testing.T) {
	random, terms := rand.New(rand.NewPCG(1, 1)), []graph.Term{graph.Atom("a"), graph.String("a"), graph.Int(1), graph.Float(1), graph.Compound("[a]")}
	batches, want := []*graph.Batch{graph.NewBatch("one"), graph.NewBatch("two")}, []string{}
	for range 200 {
		batch, key := batches[random.IntN(2)], graph.Key{Name: "p", Arity: random.IntN(4)}
		var args []graph.Term
		for range key.Arity {
			args = append(args, terms[random.IntN(len(terms))])
		}
		batch.AddFact(key, args...)
		want = append(want, fmt.Sprint(key, args, batch.Source()))
	}
	want = slices.Compact(slices.Sorted(slices.Values(want)))
	store := must(graph.Open(t.TempDir()))
	must(store.Commit(t.Context(), graph.Change{Put: batches}))
	view := must(store.View(t.Context()))
	defer view.Close()
	for name, s := range map[string]Store{"OfSnapshot": OfSnapshot(view), "OfCayley": must(OfCayley(t.Context(), view.QuadStore()))} {
		if got := contents(t, s); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}

func TestAReadOfADamagedBlockIsAnError(t *testing.T) {
	edge, batch, dir := graph.Key{Name: "edge", Arity: 2}, graph.NewBatch("edges"), t.TempDir()
	for i := range int64(5000) {
		batch.AddFact(edge, graph.Int(i), graph.Int(i+1))
	}
	store := must(graph.Open(dir))
	must(store.Commit(t.Context(), graph.Change{Put: []*graph.Batch{batch}}))
	view := must(store.View(t.Context()))
	defer view.Close()
	s := OfSnapshot(view)
	r := must(s.Relation(edge))
	if os.Truncate(must(filepath.Glob(filepath.Join(dir, "*", "*.vlog")))[0], 0) != nil {
		t.Skip("this system does not shorten a file that is mapped")
	}
	_, all := r.All()
	_, match := r.Match(1, 7)
	_, count := r.Count(1, 7)
	_, origins := r.Origins([]graph.ID{1, 2})
	_, term := s.Term(7)
	_, lookup := s.Lookup(graph.Int(7))
	for i, err := range []error{all, match, count, origins, term, lookup} {
		if !errors.Is(err, graph.ErrDamaged) {
			t.Errorf("read %d gives %v", i, err)
		}
	}
}

func TestOfCayleyReadsAGraphThatOthersMade(t *testing.T) {
	ann, age := quad.IRI("ann"), quad.IRI("http://example.org/age")
	qs := memstore.New(
		quad.Make("ann", "likes", "tea", nil),
		quad.Make(ann, age, 7, "census"),
		quad.Make(ann, age, quad.TypedString{Value: "07", Type: "http://www.w3.org/2001/XMLSchema#int"}, "school"),
	)
	ages := []string{"http://example.org/age/2 [{0 ann} {2 7}]census", "http://example.org/age/2 [{0 ann} {2 7}]school"}
	if got := contents(t, must(OfCayley(t.Context(), qs))); !slices.Equal(got, append(ages, "likes/2 [{1 ann} {1 tea}]the graph")) {
		t.Errorf("the whole graph is %q", got)
	}
	if got := contents(t, must(OfCayley(t.Context(), qs, age, quad.IRI("absent")))); !slices.Equal(got, ages) {
		t.Errorf("the ages are %q", got)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := OfCayley(ctx, qs); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled read gives %v", err)
	}
	qs.AddQuad(quad.Make(quad.BNode("t"), graph.Key{Name: "trip", Arity: 3}.Edge(0), ann, nil))
	if _, err := OfCayley(t.Context(), qs); err == nil || !strings.Contains(err.Error(), "lacks 2 of its arguments") {
		t.Errorf("a third of a fact gives %v", err)
	}
}
