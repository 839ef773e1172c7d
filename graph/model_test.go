package graph

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newStore(t testing.TB) *Store {
	s := must(Open(t.TempDir()))
	t.Cleanup(s.Close)
	return s
}

func view(t testing.TB, s *Store) *Snapshot {
	v := must(s.View(t.Context()))
	t.Cleanup(func() { v.Close() })
	return v
}

func put(t testing.TB, s *Store, batches ...*Batch) []SourceReport {
	return must(s.Commit(t.Context(), Change{Put: batches}))
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %.500v, want %.500v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

var edge = Key{Name: "edge", Arity: 2}

// chain returns a source of n edges between nodes of its own.
func chain(source string, n int) *Batch {
	b := NewBatch(source)
	for i := range n {
		b.At(i + 1)
		b.AddFact(edge, Atom(fmt.Sprint(source, "/", i)), Atom(fmt.Sprint(source, "/", i+1)))
	}
	return b
}

func spell(key Key, args []Term) string {
	text := fmt.Sprint(key, key.Builtin)
	for _, arg := range args {
		text += " " + string('0'+rune(arg.Kind)) + arg.Text
	}
	return text
}

// model is what a store should hold: each source's facts with their first lines.
type model map[string]map[string]int

func (m model) put(b *Batch) {
	facts := map[string]int{}
	for f := range b.Facts() {
		if fact := spell(f.Key, f.Args); facts[fact] == 0 {
			facts[fact] = f.Line
		}
	}
	m[b.source] = facts
}

func tuplesOf(r *Relation) [][]ID {
	if r.key.Arity == 0 {
		return [][]ID{{}}
	}
	return slices.Collect(slices.Chunk(r.All(), r.key.Arity))
}

// contents reads a snapshot back through All, Term and Origins.
func contents(v *Snapshot) model {
	m := model{}
	for _, s := range v.Sources() {
		m[s.Name] = map[string]int{}
	}
	for _, p := range v.Predicates() {
		r := v.Relation(p.Key)
		for _, tuple := range tuplesOf(r) {
			var args []Term
			for _, id := range tuple {
				args = append(args, v.Term(id))
			}
			for _, origin := range r.Origins(tuple) {
				m[origin.Source][spell(p.Key, args)] = origin.Line
			}
		}
	}
	return m
}

func randomBatch(rng *rand.Rand, spool *Spool, source string, size int) *Batch {
	keys := []Key{edge, edge, edge, {"edge", 2, true}, {"flag", 0, false}, {"thing", 1, false}, {"triple", 3, false}, {"wide", 10, false}}
	b, spread := spool.Take(NewBatch(source)), 3+rng.IntN(size+1)
	for line := range size {
		key := keys[rng.IntN(len(keys))]
		args := make([]Term, key.Arity)
		for i := range args {
			n := rng.IntN(1 + rng.IntN(spread))
			args[i] = []Term{Int(int64(n)), Atom(fmt.Sprint(n)), String(strings.Repeat("long prefix\x00", n%3) + fmt.Sprint(n))}[n%5%3]
		}
		b.At(line + 1)
		b.AddFact(key, args...)
	}
	return b
}

// checkReads compares each way of reading a relation with a scan of All.
func checkReads(t *testing.T, rng *rand.Rand, v *Snapshot) {
	for _, p := range v.Predicates() {
		r := v.Relation(p.Key)
		tuples := tuplesOf(r)
		equal(t, "Len", r.Len(), len(tuples))
		equal(t, "sorted", slices.IsSortedFunc(tuples, slices.Compare), true)
		for column := range p.Key.Arity {
			tuple := tuples[rng.IntN(len(tuples))]
			equal(t, "Has", r.Has(tuple), true)
			var want []ID
			for _, other := range tuples {
				if other[column] == tuple[column] {
					want = append(want, other...)
				}
			}
			id, _ := v.Lookup(v.Term(tuple[column]))
			equal(t, "Match", r.Match(column, id), want)
			sample, count := r.Sample(column, id, 2)
			equal(t, "Sample", sample, want[:min(len(want), 2*p.Key.Arity)])
			equal(t, "Sample's count", count, len(want)/p.Key.Arity)
		}
	}
}

func missingFrom(a, b map[string]int) (n int) {
	for fact := range a {
		if _, ok := b[fact]; !ok {
			n++
		}
	}
	return n
}

var modelSeed = flag.Uint64("model-seed", 1, "the seed of the random changes")

func TestRandomChangesMatchAModel(t *testing.T) {
	for _, full := range []int{fullSegment, 9000} {
		t.Run(fmt.Sprint("segments of ", full), func(t *testing.T) { matchModel(t, full) })
	}
}

func matchModel(t *testing.T, full int) {
	rng, s, want := rand.New(rand.NewPCG(*modelSeed, 2)), newStore(t), model{}
	s.fullSegment = full
	mostSegments, spilled, sawGone := 0, 0, false
	for round := range 24 {
		var change Change
		spool := s.NewSpool()
		spool.limit = 500 << rng.IntN(10)
		before := maps.Clone(want)
		for _, n := range rng.Perm(6)[:1+rng.IntN(3)] {
			if name := fmt.Sprint("source", n); want[name] != nil && rng.IntN(3) == 0 {
				change.Forget = append(change.Forget, name)
				delete(want, name)
			} else {
				change.Put = append(change.Put, randomBatch(rng, []*Spool{nil, spool, spool}[rng.IntN(3)], name, []int{0, 5, 300, 7000}[rng.IntN(4)]))
			}
		}
		if size := map[int]int{0: 6 << 20, 5: 600 << 10}[round]; size > 0 {
			change.Put = append(change.Put, ballast(fmt.Sprint("ballast", round), size))
		} else if round == 18 {
			change.Forget = append(change.Forget, "ballast0")
			delete(want, "ballast0")
		}
		for _, b := range change.Put {
			want.put(b)
			spilled += len(b.parts)
		}
		reports := must(s.Commit(t.Context(), change))
		spool.Close()
		equal(t, "reports", len(reports), len(change.Put)+len(change.Forget))
		for _, r := range reports {
			now, was := want[r.Name], before[r.Name]
			equal(t, "report", r, SourceReport{
				Source: Source{Name: r.Name, Facts: len(now)}, Added: missingFrom(now, was), Removed: missingFrom(was, now),
				Replaced: now != nil && was != nil, Gone: now == nil,
			})
		}
		v := view(t, s)
		equal(t, "contents", contents(v), want)
		checkReads(t, rng, v)
		checkErased(t, v)
		odd := func(name string) bool { return name[len(name)-1]%2 == 1 }
		some := maps.Clone(want)
		maps.DeleteFunc(some, func(name string, _ map[string]int) bool { return !odd(name) })
		equal(t, "contents of some sources", contents(v.Only(odd)), some)
		checkReads(t, rng, v.Only(odd))
		must(s.Check(t.Context(), nil))
		mostSegments = max(mostSegments, len(v.generation.segments))
		sawGone = sawGone || slices.Contains(slices.Concat(v.hidden...), true)
		v.Close()
	}
	if mostSegments < 3 || spilled == 0 || !sawGone {
		t.Errorf("the rounds reached only %d segments and %d spills; gone sources: %v", mostSegments, spilled, sawGone)
	}
}
