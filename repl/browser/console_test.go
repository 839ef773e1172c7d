package browser

import (
	"slices"
	"strings"
	"testing"
	"time"

	"procreason/query"
	"procreason/reason"
)

func TestAQueryGetsHintsThatFitThePage(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	p := dataOf[queryPage](t, s, "/query", "goal", "role(P, input, ice)", "why", "yes")
	if why := p.Proofs[0]; p.Respelled != `role(P, input, "ice")` || len(why.Below) > 0 || len(why.Because) != 1 || !strings.Contains(why.Because[0].Text, "with other quotes") {
		t.Errorf("the goal is respelled as %q, and why not says %+v", p.Respelled, why)
	}

	ingest(t, r, "said.nt", `<ann> <says> "he said \"hi\" \\ twice"@en .`+"\n")
	shown := dataOf[queryPage](t, s, "/query", "goal", "says(_, What)").Rows[0][0].Text
	expect(t, s, link("/query", "goal", "says(Who, "+shown+")"), 200, ">ann</a>")

	endless := link("/query", "goal", "n(X)", "rules", "n(0). n(Y) :- n(X), Y is X + 1.")
	refuse := func(url, hint string) {
		t.Helper()
		expect(t, s, url, 400, hint)
		expect(t, s, url, 400, "What you can ask")
		if _, body := get(s, url); strings.Contains(body, " --") {
			t.Errorf("%s names a flag:\n%s", url, body)
		}
	}
	refuse(link("/query", "goal", "hot(P) :- role(P, input, _)."), "put it under “Rules of your own”")
	refuse(link("/query", "goal", "hot(P)\n:- role(P, input, _)."), "put it under “Rules of your own”")
	s.memory = 1 << 20
	refuse(endless, "bound the recursion")
	s.memory, s.timeout = maxMemory, 100*time.Millisecond
	refuse(endless, "a page may take 100ms")
}

func TestAValueThatRulesMakeHasNoLink(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	const rules = "made(melting, Y) :- atom_concat(melting, pot, Y). seen(X) :- made(_, X). made(own, fact). made(text, says)."
	ingest(t, r, "said.nt", "<ann> <says> <bob> .\n")
	_, body := get(s, link("/query", "goal", "made(X, Y) ; made(X, Y), seen(Y)", "rules", rules, "why", "yes"))
	nodesAreThere(t, s, body)
	expect(t, s, link("/query", "goal", "made(X, Y)", "rules", rules), 200, `<a href="/node?name=melting">melting</a></td><td>meltingpot</td>`)
}

func TestHelpListsRealPredicatesBySubjectAndItsExamplesRun(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	entries, err := r.Predicates(t.Context())
	must(t, err)
	for _, subject := range readSubjects() {
		for _, name := range subject.names {
			if !slices.ContainsFunc(entries, func(e query.Predicate) bool { return e.Name == name && e.Help != "" }) {
				t.Errorf("%s lists %s, which is no predicate or has no help", subject.Name, name)
			}
		}
		for _, example := range subject.Examples {
			expect(t, s, link("/query", "goal", example), 200, "<h2>"+subject.Name)
		}
	}
	if _, body := get(s, "/query"); strings.Contains(body, "first_fault") {
		t.Error("a helper of the built-in rules is listed")
	}
	expect(t, s, "/query?all=yes", 200, "first_fault")
	expect(t, s, link("/query", "rules", "mine(a)."), 200, "<h2>Yours")
}
