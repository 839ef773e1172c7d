package query_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
)

func Example() {
	program := must(query.Compile(query.Options{Files: []query.Source{{Name: "cycle.dl", Text: `
		becomes(ice, water). becomes(water, vapor).
		leads_to(X, Y) :- becomes(X, Y).
		leads_to(X, Z) :- becomes(X, Y), leads_to(Y, Z).`}}}))
	run := must(program.Start(context.Background()))
	defer run.Close()
	rows := must(run.Query(must(program.Prepare("leads_to(ice, What)"))))
	for i := range rows.Len() {
		fmt.Println(rows.Term(i, 0).Text)
	}
	fmt.Print(must(run.Prove("leads_to", graph.Atom("water"), graph.Atom("vapor"))))
	// Output:
	// vapor
	// water
	// leads_to(water, vapor)  % by the rule at cycle.dl:3
	//   becomes(water, vapor)  % fact from cycle.dl:2
}

var said = &vocab.Predicate{Name: "said", Args: []string{"Text"}}

// measure runs a program on one text, and returns the number that it gives.
func measure(ctx context.Context, program *query.Program, goal *query.Goal, text string) float64 {
	batch := graph.NewBatch("input")
	batch.Add(said, graph.String(text))
	run := must(program.Start(ctx, batch))
	defer run.Close()
	n, _ := must(run.Query(goal)).Float(0, 0)
	if proof := must(run.Why(goal)).Proofs[0]; !strings.Contains(proof.String(), "fact from input") {
		panic(proof)
	}
	return n
}

func TestConcurrentRunsKeepTheirAnswersAndReleaseTheirValues(t *testing.T) {
	program := must(compile("size(N) :- said(T), string_length(T, N).", query.Options{Inputs: []*vocab.Predicate{said}}))
	goal := must(program.Prepare("size(N)"))
	const workers, runs, size = 2, 150, 1 << 20
	var running sync.WaitGroup
	for worker := range workers {
		running.Go(func() {
			for i := range runs {
				text := strings.Repeat("x", size+worker*runs+i)
				batch := graph.NewBatch("input")
				batch.Add(said, graph.String(text))
				run := must(program.Start(t.Context(), batch))
				if n, _ := must(run.Query(goal)).Float(0, 0); int(n) != len(text) {
					t.Errorf("a text of %d characters has size %v", len(text), n)
				}
				run.Close()
			}
		})
	}
	running.Wait()
	if held := heldBytes(); held > workers*runs*size/2 {
		t.Errorf("%d MB are still held", held>>20)
	}
	if n := measure(t.Context(), program, goal, "ice"); n != 3 {
		t.Errorf("ice has size %v", n)
	}
}

func TestALongLivedProgramForgetsItsGoals(t *testing.T) {
	program := must(compile("p(a). p(b). q(b).", query.Options{}))
	padding := strings.Repeat(" ", 1<<20)
	const goals = 64
	for range goals {
		run := must(program.Start(t.Context()))
		if e := must(run.Why(must(program.Prepare(`(p(X) ; q(X)), \+ (q(X), p(X))` + padding)))); len(e.Proofs) != 1 {
			t.Fatalf("%d proofs", len(e.Proofs))
		}
		run.Close()
	}
	if held := heldBytes(); held > goals*len(padding)/2 {
		t.Errorf("%d MB are still held", held>>20)
	}
	runtime.KeepAlive(program)
}

func heldBytes() int {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

func TestPrimitivesAreMemoisedAcrossRunsAndProved(t *testing.T) {
	calls := 0
	vowels := query.Primitive{
		Name: "vowels", Args: []string{"+Text", "N"},
		Call: func(in []graph.Term, emit func(...graph.Term)) {
			calls++
			emit(graph.Int(int64(strings.Count(in[0].Text, "e"))))
		},
	}
	program := must(compile("n(N) :- said(T), vowels(T, N).", query.Options{Inputs: []*vocab.Predicate{said}, Primitives: []query.Primitive{vowels}}))
	goal := must(program.Prepare("n(N)"))
	for _, text := range []string{"sleet", "dew", "sleet"} {
		if n := measure(t.Context(), program, goal, text); int(n) != strings.Count(text, "e") {
			t.Errorf("%s has %v", text, n)
		}
	}
	if calls != 2 {
		t.Errorf("two texts took %d calls", calls)
	}
	run := must(program.Start(t.Context()))
	defer run.Close()
	if proof := must(run.Prove("vowels", graph.String("dew"), graph.Int(1))); proof.Kind != "primitive" {
		t.Errorf("not proved by the primitive:\n%s", proof)
	}
}

func TestATestOfKindGuardsArithmeticWhereverItStands(t *testing.T) {
	program := must(compile("v(a). v(3). big(X) :- X > 2, Y is X * 2, Y > 0, v(X), number(X).", query.Options{}))
	run := must(program.Start(t.Context()))
	defer run.Close()
	if rows := must(run.Query(must(program.Prepare("big(X)")))); rows.Len() != 1 || len(run.Warnings()) > 0 {
		t.Errorf("%d rows, with the warnings %v", rows.Len(), run.Warnings())
	}
}

// FuzzPrograms wants an answer or an error for any text, never a panic.
func FuzzPrograms(f *testing.F) {
	for seed := range uint64(8) {
		f.Add(randomProgram(seed, true).text(nil), "p3(A, B)")
	}
	f.Add(`p(X, top(2, S, Y), sum(S * 2)) :- q(X, Y), (S = 1 ; \+ q(Y, _), S is 2 / 0). q(a, b).`, "limit(1, order_by([desc(X)], p(X, _, _)))")
	f.Add(`h(X, Y) :- Y is X / 2. r(N) :- N > 0, M is N - 1, r(M). r(0).`, `r(3), \+ (h(1, Y), Y > 1)`)
	f.Fuzz(func(t *testing.T, text, question string) {
		program, err := compile(text, query.Options{Memory: 1 << 20})
		if err != nil {
			return
		}
		goal, err := program.Prepare(question)
		if err != nil {
			return
		}
		run := must(program.Start(t.Context()))
		defer run.Close()
		rows, err := run.Query(goal)
		if err != nil || goal.Plan() == "" {
			return
		}
		if e, err := run.Why(goal); err == nil && rows.Len() > 0 && !e.Holds {
			t.Errorf("%s has answers but no proof", question)
		}
	})
}
