package query_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
)

// The memory is so small that kept results are dropped again and again: whole tables, mere steps, and indexes on both.
func TestRunsAnswerAlikeWhileKeptResultsAreDropped(t *testing.T) {
	asked := &vocab.Predicate{Name: "asked", Args: []string{"Number"}}
	program := must(compile(`
		:- memo(step/3, 1), memo(total/3, 1).
		step(N, I, V) :- integer(N), between(1, 200, I), V is N * I.
		total(N, Group, sum(V)) :- step(N, I, V), Group is I mod 50.
		total(N, Group, sum(V)) :- between(1, 6, Group), step(N, Group, V).
		answer(sum(V)) :- asked(N), between(1, 6, Group), total(N, Group, V).`,
		query.Options{Inputs: []*vocab.Predicate{asked}, Memory: 6 << 20}))
	goal, random := must(program.Prepare("answer(V)")), rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		n := random.Int64N(1500)
		batch := graph.NewBatch("input")
		batch.Add(asked, graph.Int(n))
		run := must(program.Start(t.Context(), batch))
		// Group g holds g, g+50, g+100 and g+150, and g once more.
		want := n * (5*(1+2+3+4+5+6) + 6*300)
		if got, _ := must(run.Query(goal)).Term(0, 0).Int(); got != want {
			t.Fatalf("%d gives %d, want %d", n, got, want)
		}
		run.Close()
	}
}

// Each run brings a word that the store lacks, and the kept results hold more of them. The runs take those results from
// one another, while the numbers of words that are no longer held go to new ones.
func TestRunsSideBySideKeepTheirWordsApart(t *testing.T) {
	asked := &vocab.Predicate{Name: "asked", Args: []string{"Word"}}
	program := must(compile(`
		:- memo(spelt/3, 1).
		spelt(Word, I, Long) :- atom(Word), between(100, 299, I), atom_concat(Word, I, Long).
		answer(Long) :- asked(Word), spelt(Word, I, Whole), I mod 200 =:= 7, atom_concat(Whole, '!', Long).`,
		query.Options{Inputs: []*vocab.Predicate{asked}, Memory: 6 << 20}))
	goal := must(program.Prepare("answer(Long)"))
	var runners sync.WaitGroup
	for seed := range uint64(3) {
		runners.Go(func() {
			random := rand.New(rand.NewPCG(seed, 1))
			for range 600 {
				word := fmt.Sprintf("w%d-", random.IntN(300))
				batch := graph.NewBatch("input")
				batch.Add(asked, graph.Atom(word))
				run := must(program.Start(t.Context(), batch))
				got := must(run.Query(goal)).Term(0, 0).Text
				if run.Close(); got != word+"207!" {
					t.Errorf("%s gives %s", word, got)
					return
				}
			}
		})
	}
	runners.Wait()
}
