package events

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/propbank"
	"procreason/ingest/verbnet"
)

// Example is a parsed sentence with PropBank's predicates.
type Example struct {
	Sentence   *english.Sentence
	Predicates []propbank.Predicate
}

func (x Example) predicateAt(token int) (propbank.Predicate, bool) {
	if i := slices.IndexFunc(x.Predicates, func(p propbank.Predicate) bool { return p.Word == token+1 }); i >= 0 {
		return x.Predicates[i], true
	}
	return propbank.Predicate{}, false
}

// isListed reports whether a class, given by its number, is one of a predicate's or a subclass of one.
func isListed(number string, p propbank.Predicate) bool {
	return slices.ContainsFunc(p.Classes, func(listed string) bool { return number == listed || strings.HasPrefix(number, listed+"-") })
}

// sharesTree stands in where no class is listed, since PropBank names some verbs' subclasses by another version of VerbNet.
func sharesTree(class *verbnet.Class, p propbank.Predicate) bool {
	return slices.ContainsFunc(p.Classes, func(listed string) bool {
		top, _, _ := strings.Cut(listed, "-")
		return top == verbnet.Number(class.Top().ID)
	})
}

// option is one reading in a training problem. Several may be right.
type option struct {
	presumption float64
	features    []feature
	right       bool
}

// problemsOf returns the choices among readings in which some are right and some wrong.
func problemsOf(x Example) [][]option {
	var problems [][]option
	for _, c := range clausesOf(x.Sentence) {
		p, _ := x.predicateAt(c.token)
		readings, around := c.readings(), c.surroundings()
		isRight := func(r reading) bool { return isListed(verbnet.Number(r.class.ID), p) }
		if !slices.ContainsFunc(readings, isRight) {
			isRight = func(r reading) bool { return sharesTree(r.class, p) }
		}
		options, right := make([]option, len(readings)), 0
		for i := range readings {
			r := &readings[i]
			if options[i] = (option{c.presumption(r), r.features(nil, around), isRight(*r)}); options[i].right {
				right++
			}
		}
		if right > 0 && right < len(options) {
			problems = append(problems, options)
		}
	}
	return problems
}

// Train fits a model by AdaGrad, raising the probability of the right readings together. It is repeatable.
func Train(ctx context.Context, examples []Example) (*Model, error) {
	const epochs, rate = 5, 0.2
	var problems [][]option
	for _, x := range examples {
		problems = append(problems, problemsOf(x)...)
	}
	weights, squares := make([]float64, weightCount), make([]float64, weightCount)
	random := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		random.Shuffle(len(problems), func(i, j int) { problems[i], problems[j] = problems[j], problems[i] })
		for _, options := range problems {
			for i, gradient := range gradients(options, weights) {
				for _, f := range options[i].features {
					squares[f%weightCount] += gradient * gradient
					weights[f%weightCount] += rate * gradient / math.Sqrt(1+squares[f%weightCount])
				}
			}
		}
	}
	packed := make([]byte, weightCount)
	for i, w := range weights {
		packed[i] = byte(int8(min(max(math.Round(w*weightScale), math.MinInt8), math.MaxInt8)))
	}
	return &Model{string(packed)}, nil
}

// gradients returns, for each option, its probability among the right ones less its probability among all.
func gradients(options []option, weights []float64) []float64 {
	odds := make([]float64, len(options))
	var all, right float64
	for i, o := range options {
		score := o.presumption
		for _, f := range o.features {
			score += weights[f%weightCount]
		}
		odds[i] = math.Exp(score)
		if all += odds[i]; o.right {
			right += odds[i]
		}
	}
	slopes := make([]float64, len(options))
	for i, o := range options {
		if slopes[i] = -odds[i] / all; o.right {
			slopes[i] += odds[i] / right
		}
	}
	return slopes
}
