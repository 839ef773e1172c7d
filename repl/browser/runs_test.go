package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"procreason/reason"
	"procreason/reason/runs"
)

// fillWithTasks saves a run of each task that has the plain page for a case. In the run "lines", a hundred lines are steps,
// of which the even ones are missed and every tenth is taken for a warning.
func fillWithTasks(t testing.TB, r *reason.Reasoner) {
	var lines []*runs.Case
	for n := 1; n <= 100; n++ {
		c := &runs.Case{File: "guide.md", Line: n, Text: fmt.Sprintf("Turn <zorb> %d.", n), Gold: "step", Predicted: "step", Wrong: n%2 == 0}
		if c.Note(runs.Series, "guide.md"); n%10 == 0 {
			c.Predicted = "warning"
		} else if c.Wrong {
			c.Predicted = "text"
		}
		lines = append(lines, c)
	}
	must(t, r.SaveCases(t.Context(), "lines", runs.Steps, nil, lines))
	must(t, r.SaveCases(t.Context(), "asked", runs.Manuals, nil, []*runs.Case{{File: "tap.md", Text: "How hot?", Gold: "40 degrees", Predicted: "no answer", Wrong: true}}))
}

func TestASliceThatMatchesNothingSaysSo(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	for slice, warning := range map[string]string{
		`case_text(Case, "none such")`:        "",
		"cause(Case, outscord)":               "",
		"case_predicted(Case, _, P), p > 0.9": "warning: ",
		`case_gold(Case, "A")`:                "but case_gold(Case, 'A') has",
	} {
		url := link("/run", "name", "roles", "slice", slice)
		expect(t, s, url, 200, "No case matches")
		expect(t, s, url, 200, warning)
		if _, body := get(s, url); strings.Contains(body, "no key") {
			t.Errorf("%s blames the keys", slice)
		}
	}
	expect(t, s, link("/run", "name", "roles", "slice", "case_text(Case, _), P > 0.9"), 400, "P")
}

func TestTheMatrixHoldsTheMostConfusedLabelsEachOnce(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	var cases []*runs.Case
	add := func(gold, given string) {
		cases = append(cases, &runs.Case{Text: "q", Gold: gold, Predicted: given, Wrong: true})
	}
	for i := range 20 {
		add(fmt.Sprint("a", i), fmt.Sprint("b", i))
	}
	add("x", "y")
	add("y", "z")
	add("z", "x")
	add("Decrease", "rise")
	add("decrease.", "rise.")
	must(t, r.SaveCases(t.Context(), "mixed", runs.Answer, nil, cases))
	m := dataOf[runPage](t, s, "/run", "name", "mixed").Matrix
	same(t, m.Names[:5], strings.TrimSpace, "decrease | rise | x | y | z")
	if worst := m.Worst[0]; worst.Text != "decrease, given rise" || worst.Count != 2 {
		t.Errorf("the commonest mistake is %+v", worst)
	}
	if p := dataOf[runPage](t, s, "/run", "name", "mixed", "gold", "decrease", "given", "rise"); p.Pager.Total != 2 {
		t.Errorf("its cell lists %d cases", p.Pager.Total)
	}
}

func TestACaseKeepsTheListThatItWasOpenedFrom(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fillWithTasks(t, r)
	for _, list := range [][]string{{"cause", "step_or_warning"}, {"gold", "step", "given", "warning"}, {"slice", "case_predicted(Case, warning, _)"}} {
		p := dataOf[casePage](t, s, "/case", slices.Concat(list, []string{"run", "lines", "case", "10"})...)
		if want := link("/case", slices.Concat(list, []string{"run", "lines", "case", "20"})...); p.NextWrong != want || len(p.Around) != 11 {
			t.Errorf("the next wrong case is %s, want %s; %d cases are around", p.NextWrong, want, len(p.Around))
		}
	}
	if p := dataOf[casePage](t, s, "/case", "run", "lines", "case", "90"); p.List != "/run?name=lines&skip=40#case-90" {
		t.Errorf("the way back is %s", p.List)
	}
	expect(t, s, "/case?run=asked&case=1", 200, "the manual says, and no sentence was sure enough")
}

func TestAListPastItsEndShowsItsLastPageAndALostRunAWayOn(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	fillWithTasks(t, r)
	for url, text := range map[string]string{
		"/?skip=999": "frames.tsv", "/run?name=lines&skip=999": "41 to 50 of 50", "/rule?run=links&name=" + aRuleOf(t, s) + "&skip=999": `id="case-`,
		"/query?goal=between(1,250,N)&skip=999": "201 to 250 of 250", "/query?goal=between(1,200,N)&skip=200": "<td>200</td>",
		"/document?file=tap.md&skip=999": "Remove the handle", "/procedure?file=tap.md&skip=999": "Remove the handle",
	} {
		expect(t, s, url, 200, text)
	}
	for _, url := range []string{"/run?name=gone", "/question?run=gone&case=1", "/case?run=gone&case=1", "/case?run=lines&case=101", "/compare?before=gone&after=bow", "/rule?run=gone", "/document?run=gone"} {
		expect(t, s, url, 404, `href="/#runs"`)
	}
}

func aRuleOf(t *testing.T, s *Server) string {
	return dataOf[runPage](t, s, "/run", "name", "links", "show", "all").Cases[0].Link.Rule
}
