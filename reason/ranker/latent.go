package ranker

import (
	"math"
	"slices"
	"strings"
)

// Readings is a training case in which several readings may lead to the right answer, and nothing says which was meant.
type Readings struct {
	// Parts holds the features of the parts that readings share.
	Parts []Features
	All   []Reading
}

// Reading is one way to an answer. Its features are the sum of those of its parts.
type Reading struct {
	Parts [3]int
	Right bool
}

// FitReadings returns the weights under which the right readings of each case together are most likely.
// Each weight costs penalty/2 times its square. Cases with no right reading teach nothing.
func FitReadings(cases []Readings, penalty float64) (Features, error) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c Readings) bool { return !slices.ContainsFunc(c.All, func(r Reading) bool { return r.Right }) })
	choices := make([]Choice, len(cases))
	for i, c := range cases {
		choices[i].Alternatives = c.Parts
	}
	names, parts := number(choices)
	return minimise(names, nil, penalty, func(gradient, weights []float64) (total float64) {
		for i, c := range cases {
			total += addReadingsLoss(gradient, weights, parts[i], c.All)
		}
		return total
	})
}

func addReadingsLoss(gradient, weights []float64, parts [][]entry, readings []Reading) float64 {
	odds := make([]float64, len(parts))
	for i, part := range parts {
		sum := 0.0
		for _, e := range part {
			sum += weights[e.feature] * e.value
		}
		odds[i] = math.Exp(max(-100, min(sum, 100)))
	}
	all, right := 0.0, 0.0
	for _, r := range readings {
		if all += r.odds(odds); r.Right {
			right += r.odds(odds)
		}
	}
	pull := make([]float64, len(parts))
	for _, r := range readings {
		share := r.odds(odds) / all
		if r.Right {
			share -= r.odds(odds) / right
		}
		for _, part := range r.Parts {
			pull[part] += share
		}
	}
	for i, part := range parts {
		for _, e := range part {
			gradient[e.feature] += pull[i] * e.value
		}
	}
	return math.Log(all / right)
}

func (r Reading) odds(ofPart []float64) float64 {
	return ofPart[r.Parts[0]] * ofPart[r.Parts[1]] * ofPart[r.Parts[2]]
}

// Facts returns weights as the facts of a predicate.
func (f Features) Facts(predicate string) string {
	var text strings.Builder
	writeFacts(&text, predicate, f)
	return text.String()
}
