package ranker

import (
	"context"
	"hash/fnv"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english/words"
	"procreason/ingest/parallel"
	"procreason/query"
	"procreason/reason/answer"
)

// Folds is the number of parts in cross-validation.
const Folds = 5

// penalty pulls each weight toward what the rules expect of it.
const penalty = 1.5

// World is a body of knowledge with the questions to put to it. Weights that are fitted over several,
// such as the library and some textbooks, also serve users who bring their own text.
type World struct {
	Name string
	// Compile compiles the default rules with this text as their weights.
	Compile func(weights string) (*query.Program, error)
	Exams   []Case
}

// Case is a training question with its key.
type Case struct {
	answer.Question
	Key string
	// Set names the file that the question came from.
	Set string
	// Weight is how much the question counts.
	Weight float64
}

// Trainer fits weights by running the rules that will read them.
type Trainer struct {
	Worlds []World
	// Without names groups of signals, such as roles, that get no weight.
	Without  []string
	Progress graph.Progress
}

// Outcome is how a question fared under weights that were fitted without it, in any world.
type Outcome struct {
	World, Set string
	Right      bool
	Confidence float64
}

// example is a case with what the rules see in it.
type example struct {
	Case
	world    *World
	analysis answer.Analysis
	fold     int
	kind     string
	// choice is nil for a question that the signals do not decide.
	choice *Choice
	trust  Features
	result answer.Result
}

// Train returns the weights that fit all cases, and the cross-validated outcome of each exam question.
func (t *Trainer) Train(ctx context.Context) (Weights, []Outcome, error) {
	tested, err := t.observeAll(ctx)
	if err != nil {
		return Weights{}, nil, err
	}
	expected, err := t.expectations(ctx)
	if err != nil {
		return Weights{}, nil, err
	}
	// The last set of weights leaves no fold out.
	var weights [Folds + 1]Weights
	err = parallel.Each(ctx, len(weights), "fitting weights", t.Progress, func(fold int) (err error) {
		weights[fold].Trust = untrained.Trust
		weights[fold].Signals, err = fitSignals(outside(tested, fold), expected)
		return err
	})
	// Confidence is fitted to answers that were given out of fold, and then measured on a second round of them.
	if err == nil {
		err = t.answerFolds(ctx, tested, weights[:Folds])
	}
	for fold := 0; err == nil && fold < len(weights); fold++ {
		weights[fold].Trust, err = fitTrust(outside(tested, fold))
	}
	if err == nil {
		err = t.answerFolds(ctx, tested, weights[:Folds])
	}
	outcomes := make([]Outcome, len(tested))
	for i, e := range tested {
		choice, _ := e.result.Choice()
		outcomes[i] = Outcome{e.world.Name, e.Set, e.isRight(), choice.Confidence}
	}
	return weights[Folds], outcomes, err
}

func (e *example) isRight() bool {
	choice, ok := e.result.Choice()
	return ok && choice.Label == e.Key
}

func outside(examples []*example, fold int) []*example {
	return slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.fold == fold })
}

// foldOf keeps questions with the same stem together, as some stand in several files.
func foldOf(stem string) int {
	hash := fnv.New32a()
	hash.Write([]byte(strings.Join(words.Content(stem), " ")))
	return int(hash.Sum32() % Folds)
}

// fitSignals gives each signal a weight for all kinds of question and one for its own kind, and returns their sums.
// So a kind with few questions leans on the rest.
func fitSignals(examples []*example, expected Features) (Features, error) {
	var choices []Choice
	kinds, priors := map[string]bool{}, Features{}
	for _, e := range examples {
		if e.choice == nil {
			continue
		}
		kinds[e.kind] = true
		choice := Choice{Right: e.choice.Right, Weight: e.choice.Weight}
		for _, signals := range e.choice.Alternatives {
			both := Features{}
			for signal, value := range signals {
				both[signal], both[e.kind+":"+signal] = value, value
				priors[signal] = expected[signal]
			}
			choice.Alternatives = append(choice.Alternatives, both)
		}
		choices = append(choices, choice)
	}
	fitted, err := FitNear(choices, priors, penalty)
	weights := Features{}
	for signal := range priors {
		for kind := range kinds {
			weights[kind+", "+signal] = fitted[signal] + fitted[kind+":"+signal]
		}
	}
	return weights, err
}

// fitTrust learns the confidence: a logistic regression that predicts from some features of an answer whether it is
// right.
func fitTrust(examples []*example) (Features, error) {
	var choices []Choice
	for _, e := range examples {
		if _, answered := e.result.Choice(); answered {
			choice := Choice{Alternatives: []Features{e.trust, nil}, Weight: 1}
			if !e.isRight() {
				choice.Right = 1
			}
			choices = append(choices, choice)
		}
	}
	return Fit(choices, 1)
}
