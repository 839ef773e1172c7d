package learn

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query"
	"procreason/query/syntax"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// problemOf reads the texts of a .b, a .f and a .n file.
func problemOf(t testing.TB, b, f, n string) Problem {
	t.Helper()
	background := must(aleph.ParseBackground("t.b", b))(t)
	examples := slices.Concat(must(aleph.ParseExamples("t.f", f, false))(t), must(aleph.ParseExamples("t.n", n, true))(t))
	return Problem{Background: query.Options{Files: background.Rules, Facts: background.Facts}, Bias: background.Bias, Examples: examples}
}

func learnerFor(t testing.TB, p Problem) *Learner {
	t.Helper()
	l := must(New(t.Context(), p))(t)
	t.Cleanup(l.Close)
	return l
}

// answers runs rules in the query engine, which refuses unsafe ones, and reports which examples they derive.
func answers(t *testing.T, p Problem, rules string) []bool {
	t.Helper()
	p.Background.Files = append(slices.Clip(p.Background.Files), query.Source{Name: "learned.dl", Text: rules})
	b := must(openBackground(t.Context(), p.Background))(t)
	defer b.run.Close()
	key, facts := p.Bias.Heads[0].Key(), map[string]bool{}
	for row := range slices.Chunk(must(b.run.Relation(key.Name, key.Arity))(t), key.Arity) {
		args := make([]graph.Term, len(row))
		for i, v := range row {
			args[i] = b.term(v)
		}
		facts[syntax.SpellFact(key.Name, args)] = true
	}
	derived := make([]bool, len(p.Examples))
	for i, e := range p.Examples {
		derived[i] = facts[e.String()]
	}
	return derived
}

// agreesWithEngine checks the counts that a theory states against what its text derives.
func agreesWithEngine(t *testing.T, p Problem, theory *Theory) {
	t.Helper()
	var fold Fold
	for i, derived := range answers(t, p, theory.Text()) {
		fold.count(p.Examples[i].Negative, derived)
	}
	if fold.Found != theory.Covered || fold.Accepted != theory.Wrong {
		t.Errorf("the engine derives %d positives and %d negatives from\n%s", fold.Found, fold.Accepted, theory.Text())
	}
}

// trains go east if a car is short and closed, or if they are red and weigh 70 or more. Some labels are then flipped.
func trains(t testing.TB, n int, noise float64) Problem {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	var b strings.Builder
	var sides [2]strings.Builder
	b.WriteString(`:- modeh(1, east(+train)), modeb(*, car(+train, -car)), modeb(1, short(+car)), modeb(1, closed(+car)), modeb(1, shape(+car, #shape)).
		:- modeb(1, colour(+train, #colour)), modeb(1, weight(+train, -n)), modeb(1, gteq(+n, #n)), modeb(1, lteq(+n, #n)).
		`)
	for train := range n {
		weight, colour := 10*random.IntN(10), []string{"red", "blue", "green"}[random.IntN(3)]
		fmt.Fprintf(&b, "weight(t%d, %d). colour(t%[1]d, %[3]s).\n", train, weight, colour)
		east := colour == "red" && weight >= 70
		for car := range 1 + random.IntN(3) {
			short, closed := random.IntN(2) == 0, random.IntN(3) == 0
			fmt.Fprintf(&b, "car(t%d, c%[1]d_%d). shape(c%[1]d_%d, s%d).\n", train, car, random.IntN(5))
			if short {
				fmt.Fprintf(&b, "short(c%d_%d).\n", train, car)
			}
			if closed {
				fmt.Fprintf(&b, "closed(c%d_%d).\n", train, car)
			}
			east = east || short && closed
		}
		side := 1
		if east != (random.Float64() < noise) {
			side = 0
		}
		fmt.Fprintf(&sides[side], "east(t%d).\n", train)
	}
	return problemOf(t, b.String(), sides[0].String(), sides[1].String())
}

func clauses(rules []Rule) []string {
	var texts []string
	for _, r := range rules {
		texts = append(texts, r.String())
	}
	slices.Sort(texts)
	return texts
}

func TestPlantedRulesAreFound(t *testing.T) {
	want := []string{"east(A) :- car(A, B), short(B), closed(B).", "east(A) :- colour(A, red), weight(A, B), B >= 70."}
	for name, c := range map[string]struct {
		noise        float64
		positiveOnly bool
	}{"clean": {}, "noisy": {noise: 0.08}, "positives alone": {positiveOnly: true}} {
		t.Run(name, func(t *testing.T) {
			p, settings := trains(t, 600, c.noise), Defaults()
			settings.PositiveOnly = c.positiveOnly
			theory := must(learnerFor(t, p).Learn(t.Context(), settings))(t)
			if got := clauses(theory.Rules); !slices.Equal(got, want) {
				t.Errorf("got\n%s", theory.Text())
			}
			agreesWithEngine(t, p, theory)
		})
	}
}

// randomProblem has no pattern, so its rules take every shape that the modes allow.
func randomProblem(t testing.TB, seed uint64) Problem {
	random := rand.New(rand.NewPCG(seed, 2))
	b := `:- modeh(1, p(+a, +a)), modeb(*, e(+a, -a)), modeb(2, e(-a, +a)), modeb(*, t(+a, -a, #c)), modeb(1, t(+a, +a, c0)), modeb(1, n(+a, -n)).
		:- modeb(1, half(+n, -n)), modeb(1, +n < +n), modeb(1, +a \= +a), modeb(1, lteq(+n, #n)), modeb(1, +n = #n).
		half(X, Y) :- Y is X // 2.
		`
	const nodes = 9
	for range 14 {
		b += fmt.Sprintf("e(a%d, a%d). t(a%d, a%d, c%d). n(a%d, %d).\n",
			random.IntN(nodes), random.IntN(nodes), random.IntN(nodes), random.IntN(nodes), random.IntN(2), random.IntN(nodes), random.IntN(9))
	}
	var sides [2]string
	for i := range nodes * nodes {
		sides[random.IntN(2)] += fmt.Sprintf("p(a%d, a%d).\n", i/nodes, i%nodes)
	}
	return problemOf(t, b, sides[0], sides[1])
}

func TestCoverageIsTheEngines(t *testing.T) {
	checked := 0
	for seed := range uint64(6) {
		p := randomProblem(t, seed)
		l := learnerFor(t, p)
		theory := must(l.Learn(t.Context(), Defaults()))(t)
		agreesWithEngine(t, p, theory)
		for _, rule := range append(must(l.Pool(t.Context(), Defaults(), PoolSize{Seeds: 4, PerSeed: 8}))(t), theory.Rules...) {
			checked++
			for i, derived := range answers(t, p, rule.String()) {
				if derived != rule.Covers.Test(uint(i)) {
					t.Fatalf("seed %d: the engine says %v of %s by %s", seed, derived, p.Examples[i], rule)
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d rules were checked", checked)
	}
}

func TestRulesDoNotDependOnCoresOrOnTheCache(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(2) {
		var texts []string
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			l := learnerFor(t, randomProblem(t, seed))
			for range 2 {
				texts = append(texts, must(l.Learn(t.Context(), Defaults()))(t).Text())
			}
		}
		if len(slices.Compact(texts)) != 1 {
			t.Errorf("seed %d gives different rules:\n%s", seed, strings.Join(texts, "\n"))
		}
	}
}

func pairs(name string, n int, holds func(i, j int) bool) (f, negatives string) {
	for i := range n * n {
		if fact := fmt.Sprintf("%s(n%d, n%d).\n", name, i/n, i%n); holds(i/n, i%n) {
			f += fact
		} else {
			negatives += fact
		}
	}
	return f, negatives
}

func TestRecursion(t *testing.T) {
	next, _ := pairs("next", 12, func(i, j int) bool { return j == i+1 })
	f, n := pairs("before", 12, func(i, j int) bool { return i < j })
	p := problemOf(t, ":- modeh(1, before(+n, -n)), modeb(*, next(+n, -n)), modeb(*, before(+n, -n)).\n"+next, f, n)
	theory := must(learnerFor(t, p).Learn(t.Context(), Defaults()))(t)
	if len(theory.Rules) != 2 || theory.Covered != 66 || theory.Wrong != 0 {
		t.Errorf("got\n%s", theory.Text())
	}
	agreesWithEngine(t, p, theory)
}

func TestExamplesCannotExplainEachOtherInACircle(t *testing.T) {
	f, n := pairs("near", 6, func(i, j int) bool { return i == j+1 || j == i+1 })
	p := problemOf(t, ":- modeh(1, near(+n, +n)), modeb(1, near(+n, +n)).", f, n)
	if theory := must(learnerFor(t, p).Learn(t.Context(), Defaults()))(t); len(theory.Rules) > 0 || !strings.Contains(theory.WhyEmpty, "base") {
		t.Errorf("got %q and\n%s", theory.WhyEmpty, theory.Text())
	}
}

func TestOnlySafeRules(t *testing.T) {
	const b = ":- modeh(1, likes(+person, +food)), modeb(1, sweet(+food)).\nsweet(jam).\n"
	const f, n = "likes(al, jam). likes(bo, jam).", "likes(al, kale)."
	if theory := must(learnerFor(t, problemOf(t, b, f, n)).Learn(t.Context(), Defaults()))(t); !strings.Contains(theory.WhyEmpty, "safe") {
		t.Errorf("with nothing to bind the person, got %q and\n%s", theory.WhyEmpty, theory.Text())
	}
	theory := must(learnerFor(t, problemOf(t, b+"person(al). person(bo).", f, n)).Learn(t.Context(), Defaults()))(t)
	if got := clauses(theory.Rules); !slices.Equal(got, []string{"likes(A, B) :- person(A), sweet(B)."}) {
		t.Errorf("with a type predicate, got %q", got)
	}
}

func TestAHeadWithNoInputs(t *testing.T) {
	p := problemOf(t, ":- modeh(1, p(-x)), modeb(*, c(-x, #k)).\nc(a, red). c(b, red). c(d, blue).", "p(a). p(b).", "p(d).")
	if got := clauses(must(learnerFor(t, p).Learn(t.Context(), Defaults()))(t).Rules); !slices.Equal(got, []string{"p(A) :- c(A, red)."}) {
		t.Errorf("got %q", got)
	}
}

func TestPoolForExclusiveLabels(t *testing.T) {
	b, f := ":- modeh(1, link(+unit, +unit, #label)), modeb(*, word(+unit, #word)).\n", ""
	for i := range 90 {
		cue := []string{"if", "to", "then"}[i%3]
		b += fmt.Sprintf("word(b%d, %s). word(b%[1]d, w%[3]d). word(a%[1]d, the).\n", i, cue, i%5)
		f += fmt.Sprintf("link(a%d, b%[1]d, is_%s).\n", i, cue)
	}
	p := problemOf(t, b, f, "")
	p.Exclusive, p.Guard = true, "pair"
	l := learnerFor(t, p)
	got := clauses(must(l.Pool(t.Context(), Defaults(), PoolSize{Seeds: 10, PerSeed: 5, MinZ: 3}))(t))
	var want []string
	for _, cue := range []string{"if", "then", "to"} {
		want = append(want, fmt.Sprintf("link(A, B, is_%s) :- pair(A, B), word(B, %[1]s).", cue))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if all := Total(must(l.CrossValidate(t.Context(), Defaults(), must(l.Deal(3, 1))(t)))(t)); all.Found != 90 {
		t.Errorf("got %+v", all)
	}
}

func TestPositivesAloneGiveNoRuleThatCoversEverything(t *testing.T) {
	p := problemOf(t, ":- modeh(1, p(+x)), modeb(1, x(+x)).\nx(a). x(b). x(c). x(d).", "p(a). p(b). p(c).", "")
	if theory := must(learnerFor(t, p).Learn(t.Context(), Defaults()))(t); !strings.Contains(theory.WhyEmpty, "random instances") {
		t.Errorf("got %q and\n%s", theory.WhyEmpty, theory.Text())
	}
}

func TestHeldOutExamplesAreNotLearnedFrom(t *testing.T) {
	l := learnerFor(t, trains(t, 300, 0.5))
	settings := Defaults()
	settings.MinPositives = 1
	if all := Total(must(l.CrossValidate(t.Context(), settings, must(l.Deal(3, 1))(t)))(t)); all.Examples() != 300 || all.Rules == 0 || all.Accuracy() > 58 {
		t.Errorf("labels by a coin give %+v", all)
	}
}

func TestStopping(t *testing.T) {
	p := trains(t, 300, 0)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.Progress = func(stage string, _, _ int64) {
		if stage == "learning" {
			cancel()
		}
	}
	if _, err := learnerFor(t, p).Learn(ctx, Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}

	// The time runs out when the first rule has been found.
	p.Progress = nil
	l := learnerFor(t, p)
	s := must(l.newSession(t.Context(), Defaults(), l.examples.all()))(t)
	defer s.release()
	l.problem.Progress = func(_ string, done, _ int64) { s.stop.Store(done > 0) }
	theory := s.learn("learning")
	if !theory.TimedOut || len(theory.Rules) == 0 {
		t.Errorf("got\n%s", theory.Text())
	}
	agreesWithEngine(t, p, theory)
}

func BenchmarkLearn(b *testing.B) {
	p := trains(b, 5000, 0.1)
	for b.Loop() {
		must(learnerFor(b, p).Learn(b.Context(), Defaults()))(b)
	}
}
