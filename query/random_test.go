package query_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/eval"
	"procreason/query/plan"
	"procreason/query/proof"
	"procreason/query/syntax"
)

var programs = flag.Uint64("programs", 200, "the number of random programs to try")

// settings holds all optimisations on, each one off, and all off.
var settings = []plan.Optimisation{0, plan.JoinOrder, plan.GoalDirection, plan.LinearRecursion, plan.Pruning, plan.Parallelism, plan.AllOptimisations}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compile(text string, o query.Options) (*query.Program, error) {
	o.Files = []query.Source{{Name: "test.dl", Text: text}}
	return query.Compile(o)
}

func spell(rows *query.Rows, goal *query.Goal) (lines []string) {
	for i := range rows.Len() {
		cells := make([]string, len(goal.Columns))
		for c := range cells {
			cells[c] = syntax.Spell(rows.Term(i, c))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}

// goals returns, for each predicate, a free call, calls with constants, and a call for each row of another predicate.
func goals(p program, seed uint64) (all [][]atom) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
	for _, predicate := range p.predicates[3:] {
		all = append(all, []atom{predicate}, []atom{g.call(pick(g, p.predicates), variables), g.call(predicate, variables)})
		for range 3 {
			all = append(all, []atom{g.call(predicate, []string{"A", "B", g.number(), g.number()})})
		}
	}
	return all
}

func goalText(goal []atom) string {
	if len(goal) == 1 {
		return goal[0].String()
	}
	return goal[0].String() + ", " + goal[1].String()
}

func TestRandomProgramsAgreeWithNaiveEvaluation(t *testing.T) {
	for seed := range *programs {
		p := randomProgram(seed, true)
		m, text := naive(p), p.text(rand.New(rand.NewPCG(seed, 3)))
		for _, disabled := range settings {
			compiled, err := compile(text, query.Options{Disable: disabled})
			if err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, text)
			}
			run := must(compiled.Start(t.Context()))
			for _, goal := range goals(p, seed) {
				g := must(compiled.Prepare(goalText(goal)))
				got, want := spell(must(run.Query(g)), g), m.answers(goal, g.Columns)
				if !slices.Equal(got, want) {
					t.Fatalf("seed %d without %b: %s gives %q, want %q\n%s\n%s", seed, disabled, goal, got, want, text, g.Plan())
				}
				if disabled == 0 {
					checkExplanation(t, m, must(run.Why(g)), len(want))
				}
			}
			run.Close()
		}
	}
}

func checkExplanation(t *testing.T, m model, e query.Explanation, answers int) {
	if e.Holds != (answers > 0) || e.Holds && len(e.Proofs)+e.Omitted != answers {
		t.Fatalf("%d answers are explained by %+v", answers, e)
	}
	var check func(n *proof.Node, above []string)
	check = func(n *proof.Node, above []string) {
		if n.Predicate != "" {
			var row []string
			for _, arg := range n.Args {
				row = append(row, arg.Text)
			}
			_, holds := m[n.Predicate][strings.Join(row, " ")]
			unsupported := n.Kind == proof.Fact && len(n.Origins) == 0 || e.Holds && n.Kind == proof.Derived && len(n.Premises) == 0 && !n.Repeated
			if !holds || unsupported || slices.Contains(above, n.Goal) {
				t.Fatalf("%s is false, unsupported or circular in\n%s", n.Goal, e.Proofs)
			}
			above = append(above, n.Goal)
		}
		for _, c := range append(n.Contributions, proof.Contribution{Premises: n.Premises}) {
			for _, premise := range c.Premises {
				check(premise, above)
			}
		}
	}
	for _, root := range e.Proofs {
		if check(root, nil); root.Holds() != e.Holds {
			t.Fatalf("the root does not agree with the verdict:\n%s", root)
		}
	}
}

func factOf(a atom) (p *vocab.Predicate, args []graph.Term) {
	for _, arg := range a.args {
		args = append(args, graph.Int(int64(number(arg))))
	}
	return &vocab.Predicate{Name: a.name, Args: a.args}, args
}

// One program serves runs with different inputs, which add to stored facts. Nothing of one run may show in the next.
func TestRunsOverAStoreDoNotMix(t *testing.T) {
	defer func(rows int) { eval.ParallelRows = rows }(eval.ParallelRows)
	eval.ParallelRows = 1
	store := must(graph.Open(t.TempDir()))
	count := *programs
	stored := graph.NewBatch("stored")
	named := func(seed uint64, text string) string {
		return strings.NewReplacer("e0", fmt.Sprint("a", seed), "e1", fmt.Sprint("b", seed), "e2", fmt.Sprint("c", seed)).Replace(text)
	}
	for seed := range count {
		for i, fact := range randomProgram(seed, true).facts {
			if p, args := factOf(fact); fact.name[0] == 'e' && (i%2 == 0 || fact.name != "e0") {
				stored.AddFact(graph.Key{Name: named(seed, p.Name), Arity: len(args), Builtin: true}, args...)
			}
		}
	}
	must(store.Commit(t.Context(), graph.Change{Put: []*graph.Batch{stored}}))
	view := must(store.View(t.Context()))
	defer view.Close()

	for seed := range count {
		p := randomProgram(seed, true)
		rules := p
		rules.facts = slices.DeleteFunc(slices.Clone(p.facts), func(a atom) bool { return a.name[0] == 'e' })
		input := &vocab.Predicate{Name: named(seed, "e0"), Args: p.predicates[0].args}
		compiled := must(compile(named(seed, rules.text(nil)), query.Options{Store: factstore.OfSnapshot(view), Inputs: []*vocab.Predicate{input}}))
		for _, supplied := range []bool{true, false, true} {
			batch, visible := graph.NewBatch("input"), p
			visible.facts = nil
			for i, fact := range p.facts {
				if _, args := factOf(fact); fact.name == "e0" && supplied {
					batch.Add(input, args...)
				}
				if fact.name != "e0" || i%2 == 0 || supplied {
					visible.facts = append(visible.facts, fact)
				}
			}
			m, run := naive(visible), must(compiled.Start(t.Context(), batch))
			for _, goal := range goals(p, seed) {
				g := must(compiled.Prepare(named(seed, goalText(goal))))
				if got, want := spell(must(run.Query(g)), g), m.answers(goal, g.Columns); !slices.Equal(got, want) {
					t.Fatalf("seed %d: %s gives %q, want %q\n%s", seed, goal, got, want, p.text(nil))
				}
			}
			run.Close()
		}
	}
}

func TestRandomProgramsAgreeWithSWIProlog(t *testing.T) {
	if _, err := exec.LookPath("swipl"); err != nil {
		t.Skip("swipl is not installed")
	}
	var script, want strings.Builder
	script.WriteString(":- style_check(-singleton), style_check(-discontiguous), style_check(-no_effect).\n")
	for seed := range *programs / 2 {
		p := randomProgram(seed, false)
		var text strings.Builder
		for _, predicate := range p.predicates {
			fmt.Fprintf(&text, ":- table %s/%d.\n", predicate.name, len(predicate.args))
		}
		text.WriteString(p.text(nil))
		compiled := must(compile(text.String(), query.Options{}))
		run := must(compiled.Start(t.Context()))
		for i, goal := range goals(p, seed) {
			g := must(compiled.Prepare(goalText(goal)))
			fmt.Fprintf(&text, "ask :- forall((setof([%s], (%s), Rows), member(Row, Rows)), (atomic_list_concat(Row, ' ', Line), format('%d.%d ~w~n', [Line]))).\n",
				strings.Join(g.Columns, ","), goalText(goal), seed, i)
			for _, line := range spell(must(run.Query(g)), g) {
				fmt.Fprintf(&want, "%d.%d %s\n", seed, i, line)
			}
		}
		run.Close()
		var renames []string
		for _, predicate := range p.predicates {
			renames = append(renames, predicate.name, fmt.Sprint(predicate.name, "_", seed))
		}
		script.WriteString(strings.NewReplacer(renames...).Replace(text.String()))
	}
	path := filepath.Join(t.TempDir(), "programs.pl")
	if err := os.WriteFile(path, []byte(script.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(must(exec.Command("swipl", "-q", "-g", "forall(ask, true)", "-t", "halt", path).Output())), "\r", "")
	theirs, ours := strings.Split(got, "\n"), strings.Split(want.String(), "\n")
	for i := range min(len(theirs), len(ours)) {
		if theirs[i] != ours[i] {
			t.Fatalf("seed.goal and row: SWI-Prolog has %q, and we have %q", theirs[i], ours[i])
		}
	}
}

// The special evaluations of large relations must give what the plain ones do.
func TestSettingsAgreeOnATaxonomy(t *testing.T) {
	defer func(rows int) { eval.ParallelRows = rows }(eval.ParallelRows)
	eval.ParallelRows = 100
	view := must(taxonomy(t, 600).View(t.Context()))
	defer view.Close()
	for _, shape := range shapeGoals {
		var want []string
		for i, disabled := range settings {
			program := must(compile(shapes, query.Options{Store: factstore.OfSnapshot(view), Disable: disabled}))
			goal, run := must(program.Prepare(shape[1])), must(program.Start(t.Context()))
			if got := spell(must(run.Query(goal)), goal); i == 0 {
				want = got
			} else if !slices.Equal(got, want) {
				t.Errorf("%s has %d rows, but %d without %b", shape[0], len(want), len(got), disabled)
			}
			run.Close()
		}
	}
}
