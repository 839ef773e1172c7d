package ranker

import (
	"fmt"
	"testing"

	"procreason/graph/vocab"
	"procreason/query"
	"procreason/reason/answer"
)

// toyRules have one signal that tells the answer and one that does not.
const toyRules = `
question_kind(Q, naming) :- question(Q, _).
signal(Q, L, length, is_long, 1) :- option(Q, L, "the long one").
signal(Q, L, named, is_first, 1) :- option(Q, L, _), L = 'A'.
expected_weight(is_first, 0.0).
teaches(Q, Kind) :- question_kind(Q, Kind).
score(Q, L, sum(W * V)) :- question_kind(Q, K), signal(Q, L, _, F, V), weight(K, F, W).
score(Q, L, sum(0.0)) :- option(Q, L, _).
trust(Q, lead, 1) :- question(Q, _).
`

func TestTrainLearnsTheSignalThatTells(t *testing.T) {
	world := World{Compile: func(weights string) (*query.Program, error) {
		return query.Compile(query.Options{Files: []query.Source{{Name: "toy", Text: toyRules + weights}}, Inputs: vocab.Asked})
	}}
	for i := range 40 {
		c := Case{Question: answer.Question{Stem: fmt.Sprintf("Question q%d", i)}}
		c.Key, c.Weight = "AB"[i%2:i%2+1], 1
		c.Options = []answer.Option{{Label: c.Key, Text: "the long one"}, {Label: "BA"[i%2 : i%2+1], Text: "short"}}
		world.Exams = append(world.Exams, c)
	}
	for without, want := range map[string]func(right int) bool{
		"":       func(right int) bool { return right == 40 },
		"length": func(right int) bool { return right <= 24 },
	} {
		trainer := Trainer{Worlds: []World{world}, Without: []string{without}}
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
