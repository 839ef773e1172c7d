package reason

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"procreason/query"
)

// link is the fact link(From, To), with both as they are spelled.
type link struct{ from, to string }

// linkModel is what a store should hold, by file.
type linkModel map[string][]link

const linkRules = `
total(count(X)) :- link(X, _).
out(X, count(Y)) :- link(X, Y).
in(Y, count(X)) :- link(X, Y).
fan(count(Y)) :- link(hub, Y).
sink(Y) :- link(_, Y), \+ link(Y, _).
`

// answers returns the sorted rows of some goals.
func (m linkModel) answers() map[string][]string {
	links, out, in := map[link]bool{}, map[string]int{}, map[string]int{}
	for _, l := range slices.Concat(slices.Collect(maps.Values(m))...) {
		if !links[l] {
			links[l] = true
			out[l.from]++
			in[l.to]++
		}
	}
	rows := map[string][]string{
		"total(N)": {fmt.Sprint(len(links))}, "fan(N)": {fmt.Sprint(out["hub"])},
		"link(X, Y)": nil, "link(X, hub)": nil, "out(X, N)": nil, "in(Y, N)": nil, "sink(Y)": nil,
	}
	add := func(goal, format string, cells ...any) {
		rows[goal] = append(rows[goal], fmt.Sprintf(format, cells...))
	}
	for l := range links {
		if add("link(X, Y)", "%s %s", l.from, l.to); l.to == "hub" {
			add("link(X, hub)", "%s", l.from)
		}
	}
	for node, n := range out {
		add("out(X, N)", "%s %d", node, n)
	}
	for node, n := range in {
		if add("in(Y, N)", "%s %d", node, n); out[node] == 0 {
			add("sink(Y)", "%s", node)
		}
	}
	for _, some := range rows {
		slices.Sort(some)
	}
	return rows
}

// randomLinks returns links that other calls often return too, and their text.
func randomLinks(rng *rand.Rand, n int) (links []link, text string) {
	node := func() string {
		i := rng.IntN(1 + rng.IntN(10+n))
		return []string{"hub", fmt.Sprint("n", i), fmt.Sprint("n", i), fmt.Sprint(i), fmt.Sprint(i, ".5"), fmt.Sprint(1<<50 + i)}[rng.IntN(6)]
	}
	var lines strings.Builder
	for range n {
		l := link{node(), node()}
		links = append(links, l)
		fmt.Fprintf(&lines, "link(%s, %s).\n", l.from, l.to)
	}
	return links, lines.String()
}

func sortedRows(t *testing.T, r *Reasoner, q Query) (all []string) {
	err := r.Query(t.Context(), q, func(run *query.Run, goal *query.Goal) error {
		rows, err := run.Query(goal)
		for i := 0; err == nil && i < rows.Len(); i++ {
			cells := make([]string, len(goal.Columns))
			for c := range cells {
				cells[c] = rows.Term(i, c).Text
			}
			all = append(all, strings.Join(cells, " "))
		}
		return err
	})
	if err != nil {
		t.Errorf("%s: %v", q.Goal, err)
	}
	slices.Sort(all)
	return all
}

func TestTwoReasonersOnOneStoreMatchAModel(t *testing.T) {
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	rng, dir, want := rand.New(rand.NewPCG(1, 2)), t.TempDir(), linkModel{}
	var both [2]*Reasoner
	for i := range both {
		r, err := Open(Options{Store: filepath.Join(dir, "store")})
		must(nil, err)
		defer r.Close()
		must(nil, r.Init(t.Context(), BuiltinNone))
		both[i] = r
	}
	// Heavy files keep their segments from being merged, so that the files beside them are erased in place.
	ballast := map[int]int{0: 8 << 20, 3: 1 << 20}
	for round := range 10 {
		var paths []string
		write := func(name, text string) {
			paths = append(paths, filepath.Join(dir, name))
			must(nil, os.WriteFile(paths[len(paths)-1], []byte(text), 0o600))
		}
		if size := ballast[round]; size > 0 {
			write(fmt.Sprint("ballast", round, ".dl"), fmt.Sprintf("ballast(%q).", strings.Repeat("x", size)))
		}
		for _, n := range rng.Perm(6)[:3] {
			name := fmt.Sprint(n, ".dl")
			if want[name] != nil && rng.IntN(2) == 0 {
				must(both[rng.IntN(2)].Forget(t.Context(), filepath.Join(dir, name)))
				delete(want, name)
				continue
			}
			links, text := randomLinks(rng, []int{1, 40, 2500}[rng.IntN(3)])
			want[name] = links
			write(name, text)
		}
		if paths != nil {
			must(both[rng.IntN(2)].Ingest(t.Context(), paths...))
		}

		// One of the files is also given as rules, with other facts than were ingested.
		edited, name := maps.Clone(want), fmt.Sprint(rng.IntN(6), ".dl")
		links, text := randomLinks(rng, 20)
		edited[name] = links
		rules := []query.Source{{Name: "rules", Text: ":- dynamic link/2." + linkRules}, {Name: filepath.Join(dir, name), Text: text}}
		var asking sync.WaitGroup
		for files, model := range map[int]linkModel{1: want, 2: edited} {
			for goal, rows := range model.answers() {
				for _, r := range both {
					asking.Go(func() {
						if got := sortedRows(t, r, Query{Goal: goal, Rules: rules[:files]}); !slices.Equal(got, rows) {
							t.Errorf("round %d, %d rule files, %s: got %.200s, want %.200s", round, files, goal, fmt.Sprint(got), fmt.Sprint(rows))
						}
					})
				}
			}
		}
		asking.Wait()
	}
	must(both[0].Check(t.Context()))
}

func TestGoalsNameFilesWhileTheirProgramIsShared(t *testing.T) {
	dir := t.TempDir()
	r, err := Open(Options{Store: filepath.Join(dir, "store")})
	if err != nil || r.Init(t.Context(), BuiltinNone) != nil {
		t.Fatal("no store", err)
	}
	defer r.Close()
	var asking sync.WaitGroup
	for n := range 8 {
		asking.Go(func() {
			path := filepath.Join(dir, fmt.Sprint(n, ".dl"))
			for _, value := range []string{"old", "new"} {
				if err := os.WriteFile(path, []byte("p("+value+")."), 0o600); err != nil {
					t.Error(err)
				}
				goal := "'" + filepath.ToSlash(path) + "':p(X)"
				if got := sortedRows(t, r, Query{Goal: goal}); !slices.Equal(got, []string{value}) {
					t.Errorf("%s: got %q, want %s", goal, got, value)
				}
			}
		})
	}
	asking.Wait()
}
