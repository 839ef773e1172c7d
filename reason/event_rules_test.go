package reason

import (
	"strings"
	"testing"

	"procreason/graph"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/knowledge/lexicon"
	"procreason/query"
)

func TestEventRules(t *testing.T) {
	facts := lexicon.VerbNetFacts("verbnet")
	for owner, text := range map[string]string{"do": "Add a liquid to the water.", "dont": "Do not add salt to the soup."} {
		s := &parser.Analyse(text)[0]
		events.Store(facts, graph.Atom(owner), events.Of(s))
	}
	program, err := Compile(nil, query.Options{Facts: []*graph.Batch{facts}})
	if err != nil {
		t.Fatal(err)
	}
	run, err := program.Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	for text, want := range map[string]string{
		"event(do, E), event_class(E, C)":                   "do/add@1 mix-22.1",
		"event_holds(E, end, Name, A, B)":                   "do/add@1 together liquid water",
		"event_argument_type(E, co_patient, nat)":           "do/add@1",
		"event_negated(E), event_says(E, end, Name, Truth)": "dont/add@3 together true",
	} {
		goal, err := program.Prepare(text)
		if err != nil {
			t.Fatal(err)
		}
		rows, err := run.Query(goal)
		if err != nil {
			t.Fatal(err)
		}
		var cells []string
		for i := range rows.Len() {
			for column := range goal.Columns {
				cells = append(cells, rows.Term(i, column).Text)
			}
		}
		if got := strings.Join(cells, " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
