package reason

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"procreason/graph"
	"procreason/query"
	"procreason/reason/programs"
)

func TestKeptProgramsFollowTheStoreAndTheirFiles(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, warnings := t.TempDir(), 0
	store, facts, used := filepath.Join(dir, "store"), filepath.Join(dir, "facts.dl"), filepath.Join(dir, "used.dl")
	r, err := Open(Options{Store: store, Warn: func(string) { warnings++ }})
	must(err)
	defer r.Close()
	// commit writes as another process would.
	commit := func(text string) {
		other, err := Open(Options{Store: store})
		must(err)
		defer other.Close()
		must(other.Init(t.Context(), BuiltinNone))
		must(os.WriteFile(facts, []byte(text), 0o600))
		_, err = other.Ingest(t.Context(), facts)
		must(err)
	}
	rules := []query.Source{{Name: filepath.Join(dir, "main.dl"), Text: ":- use('used.dl').\nall(X) :- stored(X) ; listed(X).\nall(X) :- stored(Y), X is 1 / Y."}}
	expect := func(want ...string) {
		t.Helper()
		var got []string
		must(r.Query(t.Context(), Query{Goal: "all(X)", Rules: rules}, func(run *query.Run, goal *query.Goal) error {
			rows, err := run.Query(goal)
			for i := 0; err == nil && i < rows.Len(); i++ {
				got = append(got, rows.Term(i, 0).Text)
			}
			return err
		}))
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	program := func() (kept *query.Program) {
		must(r.WithRules(t.Context(), rules, func(_ *graph.Snapshot, p *query.Program) error {
			kept = p
			return nil
		}))
		return kept
	}

	commit("stored(a).")
	must(os.WriteFile(used, []byte("listed(x)."), 0o600))
	expect("a", "x")
	first := program()
	r.Close()
	expect("a", "x")
	if program() != first || warnings != 2 {
		t.Errorf("asking twice compiled twice, or gave %d warnings in place of 2", warnings)
	}
	must(os.WriteFile(used, []byte("listed(y)."), 0o600))
	expect("a", "y")

	r.Close()
	must(os.RemoveAll(store))
	commit("stored(b).") // a new store, after as many commits as the old one
	expect("b", "y")
	commit("stored(c).")
	expect("c", "y")
}

func TestCancellingStopsCompilingButNotAKeptProgram(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil || r.Init(t.Context(), BuiltinNone) != nil {
		t.Fatal("no store", err)
	}
	defer r.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = r.WithRules(ctx, []query.Source{{Name: "first", Text: "p(1)."}}, func(_ *graph.Snapshot, kept *query.Program) error {
		cancel()
		v, err := r.View(t.Context())
		if err != nil {
			return err
		}
		defer v.Close()
		if _, err := r.programs.Compile(ctx, v, programs.Recipe{Files: []query.Source{{Name: "second", Text: "p(2)."}}}); !errors.Is(err, context.Canceled) {
			t.Errorf("compiling after cancelling gave %v", err)
		}
		_, err = kept.Prepare("is_a(X, Y)") // reads a built-in file only now
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
