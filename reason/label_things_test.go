package reason

import (
	"path/filepath"
	"slices"
	"testing"

	"procreason/reason/discourse"
	"procreason/reason/rules"
)

// openWithLexicons spares a test the building of the process library.
func openWithLexicons(t *testing.T, warn func(string)) *Reasoner {
	t.Helper()
	r, err := Open(Options{Store: t.TempDir(), Warn: warn})
	if err == nil {
		t.Cleanup(r.Close)
		err = r.Init(t.Context(), BuiltinLexicons)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// holds reports whether a goal about A and B holds of the last link of a text.
func holds(t *testing.T, r *Reasoner, name, text, goal string) bool {
	t.Helper()
	rules := ":- use('discourse-things').\noffers(yes).\nlabel(A, B, yes, first, first, 1, goal) :- pair(A, B), " + goal + ".\n"
	d, err := r.LabelText(t.Context(), name, text, LabelOptions{Rules: "goal.dl", RulesText: rules})
	if err != nil {
		t.Fatal(err)
	}
	return d.Links[len(d.Links)-1].Relation == "yes"
}

func TestThingsAndStatesAreFollowedAcrossALink(t *testing.T) {
	r := openWithLexicons(t, nil)
	for _, c := range []struct {
		pair, goal string
		want       bool
	}{
		{"She sold the car\tand bought a bicycle.", "shares(A, B, actor)", true},
		{"She sold the car\tto buy a bicycle.", "shares(A, B, actor)", false},
		{"She sold the car\tto buy a bicycle.", "shares(A, B, control)", true},
		{"When the farmer shouted,\tthe dog barked.", "shares(A, B, nothing)", true},
		{"If the pipe leaks,\treplace it.", "actor(B, reader), shares(A, B, something)", true},
		{"If the pipes leak,\treplace it.", "shares(A, B, something)", false},
		{"Put the dough in a bowl\tand cover it.", "leaves(A, B, has_location)", true},
		{"He put the coin in the box.\tShe removed the coin from the box.", "chained(A, B, forwards)", true},
		{"He put the coin in the box.\tShe removed the lid from the jar.", "chained(A, B, _)", false},
	} {
		if got := holds(t, r, "pairs.tsv", "first\tsecond\n"+c.pair+"\n", c.goal); got != c.want {
			t.Errorf("%q: %s is %t", c.pair, c.goal, got)
		}
	}
}

func TestALinkKnowsItsPlaceInTheTree(t *testing.T) {
	r := openWithLexicons(t, nil)
	const tree = "1\tThe pump hums.\t_\t_\t_\t_\t0\tROOT\n2\tIt is old.\t_\t_\t_\t_\t1\tdetail_r\n" +
		"3\tIf it stops,\t_\t_\t_\t_\t4\tcondition_r\n4\tthe tank drains.\t_\t_\t_\t_\t1\tdetail_r\n"
	for place, want := range map[string]bool{
		"near": true, "outermost": true, "introduced": true,
		"next_sentence": false, "nearest": false, "leaf": false, "introduced_earlier": false, "goes_on": false,
	} {
		if got := holds(t, r, "pump.rsd", tree, "link_place(A, B, "+place+")"); got != want {
			t.Errorf("%s is %t", place, got)
		}
	}
}

// The built-in rules are not told of words that they do not spell out. A user's copy of them is told everything.
func TestACopyOfTheShippedRulesLabelsAlike(t *testing.T) {
	r := openWithLexicons(t, nil)
	paths, _ := filepath.Glob("../testdata/manuals/*.md")
	for _, name := range []string{"default", "semantic"} {
		text, _ := rules.Text(discourse.Prefix + name)
		shipped, err := r.LabelFiles(t.Context(), paths, LabelOptions{Rules: name})
		copied, copyErr := r.LabelFiles(t.Context(), paths, LabelOptions{Rules: "copy.dl", RulesText: text})
		if err != nil || copyErr != nil || len(shipped) == 0 {
			t.Fatalf("%d documents: %v, %v", len(shipped), err, copyErr)
		}
		for i, d := range shipped {
			if !slices.EqualFunc(d.Links, copied[i].Links, func(a, b discourse.Link) bool { return a.Label == b.Label && a.Confidence == b.Confidence }) {
				t.Errorf("%s labels %s otherwise than its copy", name, d.File)
			}
		}
	}
}
