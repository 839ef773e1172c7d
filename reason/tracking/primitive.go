package tracking

import (
	"context"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/query"
	"procreason/reason/steps"
)

// TextChange returns the primitive by which other rules follow things through a short text, such as a question's passage.
// The tracker is asked for only when the primitive is called.
func TextChange(builtin func() (*Tracker, error)) query.Primitive {
	return query.Primitive{
		Name: "text_change", Args: []string{"+Text", "Number", "Sentence", "Thing", "Action", "Before", "After", "State"},
		Help: "a row of reason track for a text in which each sentence is a step, if its action is not none",
		Call: func(in []graph.Term, emit func(...graph.Term)) {
			// A primitive cannot fail, and neither can the built-in rules. If they did, the text would say nothing.
			tracker, err := builtin()
			if err != nil {
				return
			}
			var story []*Step
			order := map[*Step]int{}
			for i, parsed := range parser.Analyse(in[0].Text) {
				s := &document.Sentence{Sentence: parsed, Node: graph.Atom("sentence " + number(i).Text), Events: events.Of(&parsed)}
				step := &Step{Passage: steps.Passage{Node: s.Node, Text: s.Text, Sentences: []*document.Sentence{s}}}
				story, order[step] = append(story, step), i+1
			}
			rows, _ := tracker.Track(context.Background(), "the text", story, nil, Options{})
			for _, r := range rows {
				if r.Action != None {
					emit(number(order[r.Step]), graph.String(r.Step.Text), graph.Atom(string(r.Thing)), graph.Atom(string(r.Action)),
						graph.Atom(r.Before), graph.Atom(r.After), graph.Atom(r.State))
				}
			}
		},
	}
}
