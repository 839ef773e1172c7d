// Package ranker fits the weights that rule files read as facts. It never scores a question: the rules do.
package ranker

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// Features gives each named feature its value, or its weight.
type Features map[string]float64

// Choice is one training case: the features of each alternative, and which one is right.
type Choice struct {
	Alternatives []Features
	Right        int
	// Weight is how much the case counts.
	Weight float64
}

type entry struct {
	feature int
	value   float64
}

// Fit returns the weights under which a softmax over weighted sums best explains the choices.
// Each weight costs penalty/2 times its square. The same input gives the same weights.
func Fit(choices []Choice, penalty float64) (Features, error) { return FitNear(choices, nil, penalty) }

// FitNear is Fit with a cost on each weight's distance from a prior one, and not from zero.
func FitNear(choices []Choice, priors Features, penalty float64) (Features, error) {
	names, cases := number(choices)
	return minimise(names, priors, penalty, func(gradient, weights []float64) (total float64) {
		for i, alternatives := range cases {
			total += addLoss(gradient, weights, alternatives, &choices[i])
		}
		return total
	})
}

// minimise finds the weights with the least sum of cost and misfit. The misfit adds its own gradient to the one it is given.
func minimise(names []string, priors Features, penalty float64, misfit func(gradient, weights []float64) float64) (Features, error) {
	if len(names) == 0 {
		return Features{}, nil
	}
	prior := make([]float64, len(names))
	for i, name := range names {
		prior[i] = priors[name]
	}
	loss := func(gradient, weights []float64) float64 {
		floats.SubTo(gradient, weights, prior)
		total := penalty / 2 * floats.Dot(gradient, gradient)
		floats.Scale(penalty, gradient)
		return total + misfit(gradient, weights)
	}
	scratch := make([]float64, len(names))
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 { return loss(scratch, weights) },
		Grad: func(gradient, weights []float64) { loss(gradient, weights) },
	}, prior, &optimize.Settings{GradientThreshold: 1e-2, MajorIterations: 500}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	weights := Features{}
	for i, name := range names {
		weights[name] = result.X[i]
	}
	return weights, nil
}

// addLoss returns the negative log likelihood of one choice, and adds its gradient.
func addLoss(gradient, weights []float64, alternatives [][]entry, choice *Choice) float64 {
	scores := make([]float64, len(alternatives))
	for i, entries := range alternatives {
		for _, e := range entries {
			scores[i] += weights[e.feature] * e.value
		}
	}
	normaliser := floats.LogSumExp(scores)
	for i, entries := range alternatives {
		excess := math.Exp(scores[i] - normaliser)
		if i == choice.Right {
			excess--
		}
		for _, e := range entries {
			gradient[e.feature] += choice.Weight * excess * e.value
		}
	}
	return choice.Weight * (normaliser - scores[choice.Right])
}

// number replaces feature names with their places in a sorted list.
func number(choices []Choice) (names []string, cases [][][]entry) {
	place := map[string]int{}
	for _, choice := range choices {
		for _, features := range choice.Alternatives {
			for name := range features {
				place[name] = 0
			}
		}
	}
	names = slices.Sorted(maps.Keys(place))
	for i, name := range names {
		place[name] = i
	}
	cases = make([][][]entry, len(choices))
	for i, choice := range choices {
		for _, features := range choice.Alternatives {
			var entries []entry
			for _, name := range slices.Sorted(maps.Keys(features)) {
				entries = append(entries, entry{place[name], features[name]})
			}
			cases[i] = append(cases[i], entries)
		}
	}
	return names, cases
}
