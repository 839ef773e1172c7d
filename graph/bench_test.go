package graph

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"testing"
)

var benchFacts = flag.Int("facts", 2_500_000, "the size of the benchmarks' store")

var (
	pairs  = Key{Name: "pairs", Arity: 2}
	table3 = Key{Name: "table", Arity: 3}
)

func node(n int) Term { return Atom("node." + strconv.Itoa(n*7919%1000003) + "." + strconv.Itoa(n)) }

// lexicon returns facts shaped like a lexicon's: a node for every five, a few dozen predicates, and a hub.
func lexicon(facts int) *Batch {
	rng, b, nodes := rand.New(rand.NewPCG(7, 8)), NewBatch("lexicon"), facts/5
	var keys [40]Key
	for i := range keys {
		keys[i] = Key{Name: fmt.Sprint("p", i), Arity: 2}
	}
	for i := range facts {
		b.At(i / 5)
		switch from, to := node(i/5), node(rng.IntN(nodes)); {
		case i < 90_000:
			b.AddFact(pairs, node(i), to)
		case i%12 == 0:
			b.AddFact(table3, from, to, Int(int64(i%7)))
		case i%12 == 1:
			b.AddFact(edge, from, node(0))
		default:
			b.AddFact(keys[rng.IntN(1+rng.IntN(len(keys)))], from, to)
		}
	}
	return b
}

func BenchmarkFirstCommit(b *testing.B) {
	facts := lexicon(*benchFacts)
	for b.Loop() {
		put(b, newStore(b), facts)
	}
}

func BenchmarkStore(b *testing.B) {
	s := newStore(b)
	put(b, s, lexicon(*benchFacts))
	var many []*Batch
	for i := range 3000 {
		many = append(many, chain(fmt.Sprint("file", i), 20))
	}
	put(b, s, many...)
	put(b, s, chain("small", 100))
	b.Log(must(s.Check(b.Context(), nil)))
	// cold times a read of a store that was just opened, with or without the opening.
	cold := func(name string, withOpening bool, read func(v *Snapshot)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if !withOpening {
					b.StopTimer()
				}
				v := must(must(Open(s.Dir())).View(b.Context()))
				b.StartTimer()
				read(v)
				b.StopTimer()
				v.Close()
				b.StartTimer()
			}
		})
	}
	idOf := func(v *Snapshot, n int) ID { id, _ := v.Lookup(node(n)); return id }
	cold("open and look up", true, func(v *Snapshot) { v.Term(v.Relation(pairs).Match(0, idOf(v, 77))[1]) })
	cold("load 90000 pairs", false, func(v *Snapshot) { v.Relation(pairs).All() })
	cold("name 700000 rows", false, func(v *Snapshot) {
		all := v.Relation(pairs).All()
		for i := range 2 * 700_000 {
			v.Term(all[i%len(all)])
		}
	})
	cold("prefix search", false, func(v *Snapshot) { v.AtomsWithPrefix("node.5", 50) })
	cold("export", true, func(v *Snapshot) { equal(b, "error", v.Export(b.Context(), io.Discard, nil), nil) })
	b.Run("match one of three", func(b *testing.B) {
		v := view(b, s)
		r := v.Relation(table3)
		for i := 0; b.Loop(); i++ {
			r.Match(1, 1+ID(i*7919)%v.MaxID())
		}
	})
	b.Run("small ingest", func(b *testing.B) {
		for b.Loop() {
			put(b, must(Open(s.Dir())), chain("small", 100))
		}
	})
}
