package query_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/query"
)

// A predicate of 24 arguments can be called in 16 million ways, which these rules lead a checker or a planner through.
func TestWidePredicatesAreNotPlannedInEveryWay(t *testing.T) {
	each := func(pattern string, from, to int) string {
		var items []string
		for i := from; i < to; i++ {
			items = append(items, fmt.Sprintf(pattern, i))
		}
		return strings.Join(items, ", ")
	}
	all, half := each("X%d", 0, 24), strings.Repeat("a, ", 12)+each("X%d", 12, 24)
	exit := fmt.Sprintf("e(a). e(b). p(%s) :- %s.", all, each("X%d = a", 0, 24))
	layer := func(upper, lower string) string {
		return fmt.Sprintf(" %s(%s) :- %s(%s), %s.", upper, all, lower, all, each("e(X%d)", 0, 24))
	}
	shuffles := fmt.Sprintf(" p(%s) :- p(%s, X0). p(%[1]s) :- p(X1, X0, %[3]s).", all, each("X%d", 1, 24), each("X%d", 2, 24))
	for name, c := range map[string]struct{ text, fault string }{
		"layers":   {text: exit + layer("r", "p") + layer("s", "r") + layer("t", "s") + " q(X12) :- t(" + half + ")."},
		"shuffles": {text: exit + shuffles + " q(X12) :- p(" + half + ")."},
		"unsafe":   {text: exit + shuffles + " p(" + all + ") :- " + each("X%d > 0", 0, 24) + ". q(X12) :- p(" + half + ").", fault: "unsafe"},
	} {
		got, messages := ask(t, c.text, "q(X)", query.Options{Memory: 4 << 20})
		if c.fault == "" && got != "a" || !strings.Contains(messages, c.fault) {
			t.Errorf("%s gives %q: %s", name, got, messages)
		}
	}
}

func TestALargeCountIsFoundAndProvedWithoutItsBindings(t *testing.T) {
	got, messages := ask(t, "n(X) :- between(1, 20000, X). pairs(count(X)) :- n(X), n(_).", "why pairs(N)", query.Options{Memory: 4 << 20})
	if !strings.HasPrefix(got, "pairs(400000000)") || !strings.Contains(got, "and 399999980 more") {
		t.Errorf("got %.200s%s", got, messages)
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
