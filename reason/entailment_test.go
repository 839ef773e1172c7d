package reason

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/query"
)

func TestEntailment(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err == nil {
		defer r.Close()
		err = r.Init(t.Context(), BuiltinLexicons)
	}
	if err != nil {
		t.Fatal(err)
	}
	entails := func(text, hypothesis string) (score float64) {
		err := r.Query(t.Context(), Query{Goal: fmt.Sprintf("entails(%q, %q, S)", text, hypothesis)}, func(run *query.Run, goal *query.Goal) error {
			rows, err := run.Query(goal)
			if err != nil || rows.Len() != 1 {
				return fmt.Errorf("not one score (%w)", err)
			}
			score, _ = rows.Float(0, 0)
			return nil
		})
		if err != nil {
			t.Errorf("%q and %q: %v", text, hypothesis, err)
		}
		return score
	}
	for _, c := range []struct {
		text, hypothesis string
		low, high        float64
	}{
		{"the melting rocks", "a rock melts", 1, 1},
		{"a droplet", "drops", 0.9, 0.9},
		{"a dog", "an animal", 0.64, 0.64},
		{"an animal", "a dog", 0, 0},
		{"a lake", "a body of water", 0.7, 0.8},
		{"carbon dioxide", "gas", 0.4, 0.8},
		{"evaporates", "evaporation", 0.9, 0.9},
		{"cools", "heats", -1, -0.9},
		{"it rises and falls", "falls", 1, 1},
		{"anything", "", 0, 0},
	} {
		if got := entails(c.text, c.hypothesis); got < c.low || got > c.high {
			t.Errorf("%q entails %q by %.2f, want %.2f to %.2f", c.text, c.hypothesis, got, c.low, c.high)
		}
	}

	word := rapid.SampledFrom(strings.Fields("hot cold water rises falls ice melting frozen gases zorp heat cool"))
	property.Check(t, func(t *rapid.T) {
		part := strings.Join(rapid.SliceOfN(word, 1, 3).Draw(t, "part"), " ")
		whole := part + " " + strings.Join(rapid.SliceOfN(word, 0, 3).Draw(t, "rest"), " ")
		if got := entails(whole, part); got != 1 {
			t.Fatalf("%q entails its own part %q by %v", whole, part, got)
		}
	})
}
