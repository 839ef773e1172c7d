package runs

import (
	"math"
	"reflect"
	"testing"

	"procreason/graph"
)

func TestSignTestIsTheBinomialSum(t *testing.T) {
	for heads := range 30 {
		for tails := range 30 {
			n, sum, ways := heads+tails, 0.0, 1.0
			for k := 0; k <= min(heads, tails); k++ {
				sum, ways = sum+ways, ways*float64(n-k)/float64(k+1)
			}
			want := min(1, 2*sum/math.Pow(2, float64(n)))
			if got := signTest(heads, tails); math.Abs(got-want) > 1e-9*want {
				t.Errorf("%d against %d: p = %g, want %g", heads, tails, got, want)
			}
		}
	}
}

func TestComparePairsByWording(t *testing.T) {
	before := &Run{Cases: []*Case{{Text: "a", Gold: "x", Wrong: true}, {Text: "b", Gold: "x"}, {Text: "b", Gold: "x"}, {Text: "c", Gold: "x"}}}
	after := &Run{Cases: []*Case{{Text: "b", Gold: "x", Wrong: true}, {Text: "a", Gold: "x"}, {Text: "b", Gold: "x"}, {Text: "c"}}}
	c, err := Compare(before, after)
	if err != nil || len(c.Fixed) != 1 || c.Fixed[0].After.Text != "a" || len(c.Broken) != 1 || c.After.Total != 3 || c.Unpaired != 1 {
		t.Fatalf("got %+v, %v", c, err)
	}
}

func TestRunsComeBackAsSaved(t *testing.T) {
	score := -1.5
	saved := []*Run{{
		Name: "quiz", Task: Answer, Settings: Settings{Rules: "my.dl", RulesText: "% none", Sources: []string{"a"}}, Rules: map[string]string{},
		Cases: []*Case{{
			Number: 1, ID: "q", File: "f", Line: 2, Text: "stem", Gold: "A", Predicted: "B", Confidence: 0.25, Wrong: true, Unknown: true,
			Options: []Option{{"A", "one", nil}, {"B", "two", &score}}, Fillers: []Filler{{"input", "ice"}}, Matches: []string{"word"},
		}},
	}, {
		Name: "links", Task: Label, Settings: Settings{Rules: "default", Only: []string{"x"}}, Rules: map[string]string{"r1": "a :- b."},
		Units: []Unit{{1, "f", 1, "a", []Event{{"mix", "mix-22.1", "patient: it"}}}, {2, "f", 1, "b", nil}},
		Cases: []*Case{{Number: 1, ID: "1", Text: "a | b", Link: &Link{1, 2, "both", "first", "r1"}}},
	}}
	store, err := graph.Open(t.TempDir())
	if err == nil {
		_, err = store.Commit(t.Context(), graph.Change{Put: []*graph.Batch{saved[0].Facts(), saved[1].Facts()}})
	}
	if err != nil {
		t.Fatal(err)
	}
	v, err := store.View(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	for _, want := range saved {
		if got, err := Load(v, want.Name); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}
