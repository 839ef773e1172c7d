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
			story := storyOf(in[0].Text)
			rows, _ := tracker.Track(context.Background(), "the text", story, nil, Options{})
			for _, r := range rows {
				if r.Action != None {
					emit(number(r.Step.Line), graph.String(r.Step.Text), graph.Atom(string(r.Thing)), graph.Atom(string(r.Action)),
						graph.Atom(r.Before), graph.Atom(r.After), graph.Atom(r.State))
				}
			}
		},
	}
}

// SentenceResult returns the primitive that finds, for a sentence on its own, what an ingest stores as thing_result.
func SentenceResult(builtin func() (*Tracker, error)) query.Primitive {
	return query.Primitive{
		Name: "sentence_result", Args: []string{"+Text", "Verb", "Thing", "State", "Value", "Truth"},
		Help: "a state that a verb of a sentence gives a thing (true) or takes from it (false); the sentence need not be stored",
		Call: func(in []graph.Term, emit func(...graph.Term)) {
			if tracker, err := builtin(); err == nil {
				facts := Facts("the text", storyOf(in[0].Text), nil)
				_ = tracker.Ask(context.Background(), facts, Question{resultGoal, func(cells []graph.Term) error {
					emit(cells[2:]...)
					return nil
				}})
			}
		},
	}
}

// storyOf makes a step of each sentence of a text. Its line is its number.
func storyOf(text string) (story []*Step) {
	for i, parsed := range parser.Analyse(text) {
		s := &document.Sentence{Sentence: parsed, Node: graph.Atom("sentence " + number(i).Text), Events: events.Of(&parsed)}
		story = append(story, &Step{Passage: steps.Passage{Node: s.Node, Text: s.Text, Line: i + 1, Sentences: []*document.Sentence{s}}})
	}
	return story
}
