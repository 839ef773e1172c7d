package aleph

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"procreason/query/diag"
)

func TestFaultsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		":- modeb(0, p(+a)).":               "a recall is a number from 1",
		":- modeb(p(+a)).":                  "needs a recall and a goal",
		":- modeb(1, not(p(+a))).":          "cannot be negated",
		":- modeb(1, p(f(+a))).":            "+type, -type, #type or a constant",
		":- modeb(1, p(X)).":                "+type, -type, #type or a constant",
		":- modeh(1, p(#a)).":               "needs a + or - argument",
		":- determination(p, q/1).":         "needs two predicates",
		"modeh(1, p(+a)).":                  "is a directive",
		"false :- hypothesis(_, _, _).":     "steers Aleph's own search",
		"prune((H :- B)) :- long(H, B).":    "steers Aleph's own search",
		":- ['no such file'].":              "no such file",
		":- ensure_loaded(library(aleph)).": "not a Prolog library",
	} {
		_, err := ParseBackground("t.b", "fact(a).\n"+text)
		if fault, ok := errors.AsType[*diag.Error](err); !ok || fault.File != "t.b" || fault.Line != 2 || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestThresholdDefinitions(t *testing.T) {
	for definition, want := range map[string]string{
		"c(X, Y) :- \\+ var(X), nonvar(Y), float(X), X >= Y, !.\nc(X, X) :- number(X).": ">=",
		"c(A, B) :- A =< B.":                   "=<",
		"c(X, Y) :- X > Y.\nc(X, X).":          ">=",
		"c(X, X) :- number(X).":                "=",
		"c(X, Y) :- Y >= X.":                   "",
		"c(X, Y) :- X >= Y, small(X).":         "",
		"c(X, Y) :- X >= Y.\nc(low, 0).":       "",
		"c(X, Y) :- X > Y.\nc(X, Y) :- X < Y.": "",
	} {
		b, err := ParseBackground("t.b", ":- modeb(1, c(+n, #n)).\n"+definition+"\nlast(line).")
		if err != nil {
			t.Fatal(err)
		}
		if got := b.Bias.Body[0].Sign; got != want {
			t.Errorf("%s: got %q, want %q", definition, got, want)
		}
		if line := slices.Index(strings.Split(b.Text(), "\n"), "last(line)."); line != 2+strings.Count(definition, "\n") {
			t.Errorf("%s: the lines have moved:\n%s", definition, b.Text())
		}
	}
}

func TestRepeatedAndContradictoryExamples(t *testing.T) {
	positives, _ := ParseExamples("t.f", "p(a).\np(b).\np('a').", false)
	negatives, _ := ParseExamples("t.n", ":- p(b).", true)
	distinct, warnings := Distinct(append(positives, negatives...))
	want := []string{"t.f:3: p(a) is repeated, and counts once (1 in all)", "t.n:1: p(b) is both a positive and a negative example (1 in all)"}
	if len(distinct) != 3 || !slices.Equal(warnings, want) {
		t.Errorf("got %v and %q", distinct, warnings)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(":- modeh(1, p(+a, #b)), dynamic(q/1).\n:- modeb(*, (+a)=(#a)).\n:- set(i, 2).\ngteq(X, Y) :- X >= Y, !.\nq(f(1)).")
	f.Add("p(a).\n:- p(b).\nfalse :- p(_).")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := ParseExamples("t.n", text, true)
		if _, ok := errors.AsType[*diag.Error](err); err != nil && !ok {
			t.Errorf("an error without a position: %v", err)
		}
		if strings.Contains(text, "[") || strings.Contains(text, "consult") || strings.Contains(text, "include") || strings.Contains(text, "ensure_loaded") {
			return // it could name a file
		}
		if b, err := ParseBackground("t.b", text); err == nil && strings.Count(b.Text(), "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines have moved:\n%s", b.Text())
		}
	})
}
