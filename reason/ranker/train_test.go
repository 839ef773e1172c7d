package ranker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"procreason/graph/vocab"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/reason/answer"
)

// toyRules have one signal that tells the answer and one that does not.
const toyRules = `
question_kind(Q, naming) :- question(Q, _).
signal(Q, L, named, is_long, 1) :- option(Q, L, "the long one").
signal(Q, L, named, is_first, 1) :- option(Q, L, _), L = 'A'.
expected_weight(is_first, 0.0).
rests_on(is_long, length).
teaches(Q, Kind) :- question_kind(Q, Kind).
score(Q, L, sum(W * V)) :- question_kind(Q, K), signal(Q, L, G, F, V), weight(K, G, F, W).
score(Q, L, sum(0.0)) :- option(Q, L, _).
trust(Q, lead, 1) :- question(Q, _).
`

func TestTrainLearnsTheSignalThatTells(t *testing.T) {
	world := World{Compile: func(weights string, _ bool) (*query.Program, error) {
		return query.Compile(query.Options{Files: []query.Source{{Name: "toy", Text: toyRules + weights}}, Inputs: vocab.Asked})
	}}
	for i := range 40 {
		c := newCase(fmt.Sprintf("Question q%d", i))
		c.Key, c.Weight = "AB"[i%2:i%2+1], 1
		c.Options = []answer.Option{{Label: c.Key, Text: "the long one"}, {Label: "BA"[i%2 : i%2+1], Text: "short"}}
		world.Exams = append(world.Exams, c)
	}
	for without, want := range map[string]func(right int) bool{
		"":       func(right int) bool { return right == 40 },
		"length": func(right int) bool { return right <= 24 },
	} {
		trainer := Trainer{Worlds: []World{world}, Without: without}
		_, outcomes, err := trainer.Train(t.Context())
		right := 0
		for _, outcome := range outcomes {
			if outcome.Right {
				right++
			}
		}
		if err != nil || !want(right) {
			t.Errorf("without %q: %d of 40 right, %v", without, right, err)
		}
	}
}

func TestPracticeLeavesOutWhatItAsks(t *testing.T) {
	topics, err := library.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	processes := topics[0].Processes
	process.NameFrames("topic", processes)
	cases := Practise(processes, rand.New(rand.NewPCG(1, 1)))
	if len(cases) < len(processes) {
		t.Fatalf("only %d questions", len(cases))
	}
	for _, c := range cases {
		asked := c.Stem + fmt.Sprint(c.Options)
		for _, p := range processes {
			for _, frame := range p.Frames {
				if strings.Contains(asked, frame.Text) && !slices.Contains(c.LeftOut, frame.Node) {
					t.Errorf("%q is evidence for itself", frame.Text)
				}
			}
		}
	}
}
