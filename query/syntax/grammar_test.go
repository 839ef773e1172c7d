package syntax

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestTheManualShowsTheParsersOwnGrammar(t *testing.T) {
	page, err := os.ReadFile("../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	_, shown, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "```ebnf\n")
	if shown, _, _ = strings.Cut(shown, "\n```"); shown != clauseGrammar().String() {
		t.Errorf("docs/language.md should show:\n%s", clauseGrammar())
	}
}

// The printer leaves out brackets by its own table of priorities. If that differed from the grammar, some pair of
// operators would read back as another tree.
func TestThePrintersPrioritiesAreTheGrammars(t *testing.T) {
	var tree func(t *Term) string
	tree = func(t *Term) string {
		text := t.Name + "<"
		for i := range t.Args {
			text += tree(&t.Args[i])
		}
		return text + ">"
	}
	for first := range infixOperators {
		for second := range infixOperators {
			for _, form := range []string{"(a %s b) %s c", "a %s (b %s c)"} {
				bracketed, err := ParseTerm(NewSource("t", fmt.Sprintf(form, first, second)))
				if err != nil {
					t.Fatal(err)
				}
				if again, err := ParseTerm(NewSource("t", bracketed.String())); err != nil || tree(again) != tree(bracketed) {
					t.Errorf(form+" is printed %s, which reads as %v, %v", first, second, bracketed, again, err)
				}
			}
		}
	}
}

func TestTheShortcutReadsPlainCallsAsTheLexerDoes(t *testing.T) {
	values := []string{"a", "m1_x", "X", "_", "7", "007", "-3", "-0.50", "1.2.3", "1.", "-", "-.5", "2e3", "1x", "99999999999999999999",
		"'a b'", "'a,)'", "''", "'it''s'", `'a\n'`, `"s"`, `"s"@en`, "'a\n'", "é", "aé", "f(a)", " a", "a ", ""}
	names, ends := []string{"p", "p", "count", "mod", "P", "_p", "1"}, []string{", ", ",", " :- ", " + ", ", % why\n", " ; "}
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	call := func() string { return pick(names) + "(" + pick(values) + pick(ends[:2]) + pick(values) + ")" }
	for range 5000 {
		text := call() + pick(ends) + call() + ". "
		read := func(noShortcut bool) (Term, error) {
			p := &parser{scanner: scanner{Source: NewSource("t", text), noShortcut: noShortcut}}
			if err := p.nextClause(); err != nil {
				return Term{}, err
			}
			return p.term()
		}
		quick, quickErr := read(false)
		slow, slowErr := read(true)
		if !reflect.DeepEqual(quick, slow) || fmt.Sprint(quickErr) != fmt.Sprint(slowErr) {
			t.Fatalf("%q:\n%+v %v\n%+v %v", text, quick, quickErr, slow, slowErr)
		}
		if slowErr == nil {
			accepted++
		}
		text = call() // a goal as it is typed, with no full stop
		slow, slowErr = read(true)
		if goal, err := ParseTerm(NewSource("t", text)); (err == nil) != (slowErr == nil) || err == nil && !reflect.DeepEqual(*goal, slow) {
			t.Fatalf("%q:\n%+v %v\n%+v %v", text, goal, err, slow, slowErr)
		}
	}
	if accepted < 100 {
		t.Errorf("only %d texts were well formed", accepted)
	}
}

func TestLongAndDeepClauses(t *testing.T) {
	for text, want := range map[string]string{
		"p([" + strings.Repeat("a:b, ", 11_000) + "c]).":          "<nil>",
		"p('" + strings.Repeat("One. Two. ", 2000) + "', 1 + 2).": "<nil>",
		"p :- /* a.\n b. */ q, % c.\n r.":                         "<nil>",
		"p :- X is " + strings.Repeat("2 ** ", 50_000) + "2.":     "nested more than 500",
		"p :- " + strings.Repeat("a, b -> ", 20_000) + "c.":       "nested more than 500",
		"p :- " + strings.Repeat("(", 501) + "q.":                 "nested more than 500",
	} {
		if got := fmt.Sprint(firstError(text)); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %.200s, want %s", text, got, want)
		}
	}
}
