package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"procreason/query/diag"
)

func TestCanonicalSpelling(t *testing.T) {
	for text, want := range map[string]string{
		`modeb(*, p(+a, -b, #c))`:       `modeb('*',p(+a,-b,#c))`,
		`modeb(1,(+a)=(#a))`:            `modeb(1,+a = #a)`,
		`f( [a, 'b', "c"], [] )`:        `f([a,b,"c"],[])`,
		`X is 1-2-3*(4+ -5)`:            `X is 1-2 - 3 * (4 + -5)`,
		`a:-\+b,c;d`:                    `a :- \+ b,c ; d`,
		`p('it''s', 'a\nb', 1.50, 1e3)`: `p('it\'s','a\nb',1.5,1000.0)`,
		`p("chat"@fr, été, mod)`:        `p("chat"@fr,été,mod)`,
		`?- p(X) /* why */ .`:           `p(X)`,
		`X=-1`:                          `X = -1`,
	} {
		got, err := ParseTerm(NewSource("t", text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got.String() != want {
			t.Errorf("%s is spelled %s, want %s", text, got, want)
		}
	}
}

func TestClausesKeepLinesAndComments(t *testing.T) {
	var got []string
	for c, err := range Clauses(NewSource("t", "% title\n\n% one\n% two\np(a). % aside\nq :-\n p(a).\n:- table p/1, q/0.\n")) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(c.Line, c.Comment))
	}
	if want := "5one two|6|8"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func firstError(text string) error {
	for _, err := range Clauses(NewSource("t", text)) {
		if err != nil {
			return err
		}
	}
	return nil
}

func TestFaultsAreLocatedAndExplained(t *testing.T) {
	for text, want := range map[string]string{
		"p(a)\nq(b).":                     "t:1:5: a full stop is missing",
		"p(a)":                            "t:1:5: a full stop is missing",
		"p(a, ).":                         "t:1:4: a goal or a value is missing after ,",
		"p :- q(a.":                       "t:1:7: this bracket is never closed",
		"p(dog.n.01).":                    "quote a name that holds a point",
		"p(water cycle).":                 "t:1:9: unexpected cycle",
		"p :- X <= 1.":                    "write =<",
		"p :- X != 1.":                    `write \=`,
		"p :- not q.":                     `write \+`,
		"Parent(a).":                      "Parent is a variable",
		"p(‘a’).":                         "straight quotes",
		`p("a"^^<b, "c") :- 2 > 1.`:       "type is not closed",
		"p('a).":                          "not closed",
		"p(a), q(b).":                     "one predicate",
		"p([H|T]).":                       "member",
		"p :- 1 < X < 3.":                 "cannot be chained",
		"p(99999999999999999999).":        "too large",
		"p(" + strings.Repeat("f(", 5000): "nested more than",
		"p :- X is " + strings.Repeat("1+", 5000) + "1.": "nested more than",
		"p :- " + strings.Repeat(`\+ `, 5000) + "q.":     "nested more than",
	} {
		if err := firstError(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestComplete(t *testing.T) {
	for text, want := range map[string]bool{"p(a).": true, "p(a) :-": false, "p('a. ": true, "p. /* x.": false, "p. % x": true} {
		if Complete(text) != want {
			t.Errorf("Complete(%q) is not %v", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`p(X, "s", [1, -2.5e3]) :- \+ (q(X) ; r), Y is - X ** 2 mod 3`, `:- table p/2`, `'a\x41\'(+a, #b)`, `"a"^^<b> - (- 1)`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := firstError(text); err != nil {
			if fault, ok := errors.AsType[*diag.Error](err); !ok || fault.Line == 0 || fault.Hint == "" {
				t.Fatalf("no position or hint: %v", err)
			}
		}
		term, err := ParseTerm(NewSource("t", text))
		if err != nil || !utf8.ValidString(text) || term.Is("?-", 1) {
			return
		}
		again, err := ParseTerm(NewSource("t", term.String()))
		if err != nil || again.String() != term.String() {
			t.Fatalf("%s reads back as %v, %v", term, again, err)
		}
	})
}

func BenchmarkFacts(b *testing.B) {
	text := strings.Repeat("atom(m12, m12_7, c, 22, -0.117).\n", 15_000)
	for b.Loop() {
		if err := firstError(text); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRules(b *testing.B) {
	text := strings.Repeat("match(A, F, Role, max(S)) :- candidate(A, F), filler(A, Role, X), filler(F, Role, Y), S is X * Y.\n", 100)
	for b.Loop() {
		if err := firstError(text); err != nil {
			b.Fatal(err)
		}
	}
}
