package events

import (
	"context"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/format/propbank"
	"procreason/ingest/knowledge/verbnet"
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
	presumption float32
	features    linear.Features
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

// Train returns the pack of a model, which it moves toward the likeliest right reading until that leads by a margin. It is repeatable.
func Train(ctx context.Context, examples []Example) (string, error) {
	const passes, step, margin, maxFeatures = 10, 0.1, 3, 100_000
	var problems [][]option
	for _, x := range examples {
		problems = append(problems, problemsOf(x)...)
	}
	trainer := linear.NewTrainer(1, 1)
	for _, i := range trainer.Passes(passes, len(problems)) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		right, rightScore := bestOption(trainer, problems[i], true)
		if wrong, wrongScore := bestOption(trainer, problems[i], false); rightScore-wrongScore <= margin {
			trainer.Update(right.features, 0, step)
			trainer.Update(wrong.features, 0, -step)
		}
		trainer.Step()
	}
	return trainer.Pack(maxFeatures), nil
}

// bestOption returns the best of the right options, or of the wrong ones.
func bestOption(weights linear.Scorer, options []option, right bool) (best *option, top float32) {
	for i := range options {
		if o := &options[i]; o.right == right {
			if score := o.presumption + weigh(weights, o.features); best == nil || score > top {
				best, top = o, score
			}
		}
	}
	return best, top
}
