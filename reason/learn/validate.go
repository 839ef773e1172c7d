package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Fold is the result of learning without some examples, and testing on them.
type Fold struct {
	Name  string
	Rules int
	// The held-out positives are either found or missed, and the negatives rejected or wrongly accepted.
	Found, Missed, Rejected, Accepted int
	TimedOut                          bool
}

// Deal returns a fold for each example: n folds, each with a like share of the negatives and of each label's positives.
func (l *Learner) Deal(n int, seed uint64) ([]string, error) {
	examples := l.problem.Examples
	if n < 2 || n > len(examples) {
		return nil, fmt.Errorf("%d examples cannot be dealt into %d folds: choose 2 to %d", len(examples), n, len(examples))
	}
	var order []int
	negatives := l.examples.all()
	for _, label := range l.examples.labels {
		order = append(order, shuffled(label.positives, seed)...)
		negatives.InPlaceDifference(label.positives)
	}
	folds := make([]string, len(examples))
	for turn, i := range append(order, shuffled(negatives, seed)...) {
		folds[i] = fmt.Sprint(1 + turn%n)
	}
	return folds, nil
}

// CrossValidate learns once for each fold from all the others. It takes the name of each example's fold.
func (l *Learner) CrossValidate(ctx context.Context, settings Settings, foldOf []string) ([]Fold, error) {
	names := slices.Clone(foldOf)
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) // 2 before 10
	if names = slices.Compact(names); len(names) < 2 || len(foldOf) != len(l.problem.Examples) {
		return nil, errors.New("cross-validation needs two or more folds, and one for each example")
	}
	var folds []Fold
	for n, name := range names {
		training := bitset.New(uint(len(foldOf)))
		for i, fold := range foldOf {
			training.SetTo(uint(i), fold != name)
		}
		theory, err := l.learnFrom(ctx, settings, training, fmt.Sprintf("fold %d of %d", n+1, len(names)))
		if err != nil {
			return nil, err
		}
		fold := Fold{Name: name, Rules: len(theory.Rules), TimedOut: theory.TimedOut}
		for i := range l.examples.all().Difference(training).EachSet() {
			fold.count(l.problem.Examples[i].Negative, l.derives(theory, i))
		}
		folds = append(folds, fold)
	}
	return folds, nil
}

// derives reports whether a theory derives an example. Where labels exclude each other, the rule with the highest score decides.
func (l *Learner) derives(theory *Theory, example uint) bool {
	var best *Rule
	label := l.examples.labelOf[example].constants
	for i := range theory.Rules {
		rule := &theory.Rules[i]
		competes := l.problem.Exclusive || slices.Equal(rule.Label, label)
		if competes && rule.Covers.Test(example) && (best == nil || rule.Score > best.Score) {
			best = rule
		}
	}
	return best != nil && slices.Equal(best.Label, label)
}

func (f *Fold) count(negative, derived bool) {
	switch {
	case negative && derived:
		f.Accepted++
	case negative:
		f.Rejected++
	case derived:
		f.Found++
	default:
		f.Missed++
	}
}

// Total adds up folds.
func Total(folds []Fold) Fold {
	all := Fold{Name: "all"}
	for _, f := range folds {
		all = Fold{all.Name, all.Rules + f.Rules, all.Found + f.Found, all.Missed + f.Missed, all.Rejected + f.Rejected, all.Accepted + f.Accepted, all.TimedOut || f.TimedOut}
	}
	return all
}

// Examples returns the number of held-out examples.
func (f Fold) Examples() int { return f.Found + f.Missed + f.Rejected + f.Accepted }

// Accuracy returns the percentage of held-out examples that the rules got right.
func (f Fold) Accuracy() float64 { return 100 * float64(f.Found+f.Rejected) / float64(f.Examples()) }
