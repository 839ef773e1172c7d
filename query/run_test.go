package query_test

import (
	"context"
	"errors"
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
	var memory runtime.MemStats
	runtime.GC()
	if runtime.ReadMemStats(&memory); memory.HeapAlloc > workers*runs*size/2 {
		t.Errorf("%d MB are still held", memory.HeapAlloc>>20)
	}
	if n := measure(t.Context(), program, goal, "ice"); n != 3 {
		t.Errorf("ice has size %v", n)
	}
}

func TestPrimitivesAreMemoisedAcrossRunsAndExplained(t *testing.T) {
	calls := 0
	vowels := query.Primitive{
		Name: "vowels", Args: []string{"+Text", "N"},
		Call: func(in []graph.Term, emit func(...graph.Term)) {
			calls++
			emit(graph.Int(int64(strings.Count(in[0].Text, "e"))))
		},
		Explain: func(args []graph.Term) []string { return []string{"counted in " + args[0].Text} },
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
	if proof := must(run.Prove("vowels", graph.String("dew"), graph.Int(1))); !strings.Contains(proof.String(), "counted in dew") {
		t.Errorf("no explanation in\n%s", proof)
	}
}

func TestCancellingStopsARunButNotItsProgram(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	interrupt := query.Primitive{Name: "interrupt", Call: func(_ []graph.Term, emit func(...graph.Term)) {
		cancel()
		emit()
	}}
	program := must(compile("n(0) :- interrupt. n(Y) :- n(X), Y is X + 1.", query.Options{Primitives: []query.Primitive{interrupt}, Memory: 8 << 20}))
	goal := must(program.Prepare("n(X)"))
	for want, ctx := range map[error]context.Context{context.Canceled: ctx, query.ErrMemory: t.Context()} {
		run := must(program.Start(ctx))
		if _, err := run.Query(goal); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		run.Close()
	}
}

func TestLongChainsAreCutOrRefused(t *testing.T) {
	var chain strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&chain, "p%d :- p%d.\n", i, i+1)
	}
	if _, err := compile(chain.String()+"p3000.", query.Options{}); err == nil || !strings.Contains(err.Error(), "nested more than") {
		t.Errorf("a chain of 3000 predicates: %v", err)
	}
	program := must(compile("n(0). n(Y) :- n(X), X < 300, Y is X + 1.", query.Options{}))
	run := must(program.Start(t.Context()))
	defer run.Close()
	if text := must(run.Prove("n", graph.Int(300))).String(); !strings.Contains(text, "cut here") {
		t.Errorf("a proof of 300 steps has no mark of its cut")
	}
}

// A search that walked the chain for each step of a proof would outgrow the budget, since calls are memoised.
func TestLongProofsAreFoundWhateverTheRecursion(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "e(%d, %d). e(%d, dead%d). e(stray%d, %d).\n", i, i+1, i, i, i, i)
		if i < 250 {
			fmt.Fprintf(&text, "s(%d, %d).\n", i, i+1)
		}
	}
	text.WriteString(`
		left(X, Y) :- e(X, Y).    left(X, Z) :- left(X, Y), e(Y, Z).
		right(X, Y) :- e(X, Y).   right(X, Z) :- e(X, Y), right(Y, Z).
		double(X, Z) :- double(Y, Z), double(X, Y).   double(X, Y) :- e(X, Y).
		short(X, Y) :- s(X, Y).   short(X, Z) :- short(X, Y), short(Y, Z), X \= Z.
		even(0).   even(Y) :- odd(X), e(X, Y).   odd(Y) :- even(X), e(X, Y).
		far(0, 0).   far(Y, M) :- far(X, N), e(X, Y), M is N + 1.`)
	program := must(compile(text.String(), query.Options{Memory: 64 << 20}))
	for goal, want := range map[string]string{
		"left(0, 4000)": "e(3999, 4000)", "right(0, 4000)": "e(150, 151)", "double(0, 4000)": "e(150, 151)",
		"short(0, 250)": "s(0, 1)", "even(4000)": "odd(3901)", "far(4000, N)": "far(3900, 3900)", "double(9, 2)": "does not hold",
	} {
		run := must(program.Start(t.Context()))
		e, err := run.Why(must(program.Prepare(goal)))
		if run.Close(); err != nil {
			t.Fatalf("%s: %v", goal, err)
		}
		got := e.Proofs[0].String()
		if !strings.Contains(got, want) || e.Holds && (strings.Contains(got, "dead") || strings.Contains(got, "stray")) {
			t.Errorf("the proof of %s lacks %s, or leaves the chain:\n%.2000s", goal, want, got)
		}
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
