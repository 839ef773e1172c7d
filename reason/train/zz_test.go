package train

import (
	"context"
	"fmt"
	"os"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/plan"
	"procreason/reason"
	"procreason/reason/programs"
	"procreason/reason/rules"
	"strconv"
	"strings"
	"testing"
)

var _ = strconv.Itoa

func TestZZ(t *testing.T) {
	ctx := context.Background()
	D := "/work/shared/data/recipes/"
	r, _ := reason.Open(reason.Options{Store: "/tmp/needs.store"})
	sorts, err := learnSorts(D + "train.conllu")
	if err != nil {
		t.Fatal(err)
	}
	load := func(f string) (out []readRecipe) {
		rs, _ := readRecipes(D + f)
		var paths []string
		os.MkdirAll("/tmp/needs.rec", 0o755)
		for _, x := range rs {
			p := "/tmp/needs.rec/" + x.ID + ".md"
			os.WriteFile(p, []byte(x.list()), 0o644)
			paths = append(paths, p)
		}
		ps, err := r.Steps(ctx, paths, reason.StepsOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range ps {
			if len(p.Steps) != len(rs[i].Steps) {
				fmt.Println("steps differ", rs[i].ID)
			}
			out = append(out, readRecipe{rs[i], p.Facts})
		}
		return
	}
	tr, dev := load("needs-train.jsonl"), load("needs-dev.jsonl")
	var log strings.Builder
	score := func(s *needsScore, w string, rs []readRecipe, show bool) {
		o := programs.WithBuiltins(nil, query.Options{Use: []string{"needs"}, Inputs: vocab.All(), Disable: plan.GoalDirection})
		o.Library.Text = func(n string) (string, bool) {
			if n == "needs-weights" {
				return w, true
			}
			return rules.Text(n)
		}
		p, err := query.Compile(o)
		if err != nil {
			t.Fatal(err)
		}
		g, _ := p.Prepare("line(_S,S),line(_E,E),step_needs(_S,_E)")
		for _, x := range rs {
			run, _ := p.Start(ctx, x.facts)
			rows, err := run.Query(g)
			if err != nil {
				t.Fatal(err)
			}
			var e [][2]int
			for i := range rows.Len() {
				a, _ := rows.Term(i, 0).Int()
				b, _ := rows.Term(i, 1).Int()
				e = append(e, [2]int{int(a), int(b)})
			}
			run.Close()
			s.add(x.recipe, e)
			if show {
				G, F := setOf(x.Needs), setOf(e)
				fmt.Fprintln(&log, "#", x.ID)
				for i, st := range x.Steps {
					fmt.Fprint(&log, i+1, " ", st, " ")
					for j := 1; j <= i; j++ {
						k := [2]int{i + 1, j}
						if G[k] && F[k] {
							fmt.Fprint(&log, " ", j)
						} else if G[k] {
							fmt.Fprint(&log, " MISS", j)
						} else if F[k] {
							fmt.Fprint(&log, " EXTRA", j)
						}
					}
					fmt.Fprintln(&log)
				}
			}
		}
	}
	var cv, d needsScore
	for k := range 5 {
		var a, b []readRecipe
		for i, x := range tr {
			if i%5 == k {
				b = append(b, x)
			} else {
				a = append(a, x)
			}
		}
		w, err := fitNeeds(ctx, sorts, a)
		if err != nil {
			t.Fatal(err)
		}
		score(&cv, w, b, true)
	}
	w, _ := fitNeeds(ctx, sorts, tr)
	score(&d, w, dev, false)
	os.WriteFile("../rules/needs-weights.dl", []byte(w), 0o644)
	os.WriteFile("/tmp/needs.err", []byte(log.String()), 0o644)
	fmt.Println(cv.order.counts())
	fmt.Println(d.order.counts())
	fmt.Printf("cv %.1f\ndev %.1f\n", []float64{cv.measures("")[0].Percent, cv.measures("")[1].Percent, cv.measures("")[2].Percent, cv.measures("")[3].Percent}, []float64{d.measures("")[0].Percent, d.measures("")[1].Percent, d.measures("")[2].Percent, d.measures("")[3].Percent})
}
