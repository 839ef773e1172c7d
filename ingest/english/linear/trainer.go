package linear

import (
	"iter"
	"math/rand/v2"
)

// MaxClasses is the most classes that a model can tell apart.
const MaxClasses = 255

// Trainer learns a model. The same calls with the same seed give the same pack.
type Trainer struct {
	// Margin is the lead that Learn demands of the right class, in units of one feature's update.
	Margin float32
	// Dropout is the share of an example's features that Learn hides, so that the others learn to stand alone.
	Dropout float32

	classes int
	random  *rand.Rand
	slots   []slot // open addressing, at most half full
	rows    int
	// weights holds a row for each feature. lags sums each weight's updates, each multiplied by the number of its step.
	// The weight's average over all steps can be computed from those two, so no step has to visit every weight.
	weights, lags []float32
	step          int

	kept   Features
	found  []slot
	scores []float32
}

type slot struct {
	feature Feature
	end     int // of the feature's row; 0 in a free slot
}

// NewTrainer returns a trainer for 1 to MaxClasses classes. One class suits ranking: score each candidate's features.
func NewTrainer(classes int, seed uint64) *Trainer {
	return &Trainer{classes: classes, random: rand.New(rand.NewPCG(seed, 0)), slots: make([]slot, 1024), scores: make([]float32, classes)}
}

// Random returns the trainer's seeded source of chance.
func (t *Trainer) Random() *rand.Rand { return t.random }

// Passes goes through the examples several times, in a new order each time. It yields how many it has yielded so far,
// and the number of the next example.
func (t *Trainer) Passes(passes, examples int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for pass := range passes {
			for i, example := range t.random.Perm(examples) {
				if !yield(pass*examples+i, example) {
					return
				}
			}
		}
	}
}

// Score uses the latest weights, not their average.
func (t *Trainer) Score(features Features, scores []float32) {
	clear(scores)
	// Fetching every slot first lets the cache misses overlap.
	t.found = t.found[:0]
	for _, f := range features {
		t.found = append(t.found, t.slots[f.home(len(t.slots))])
	}
	for i, s := range t.found {
		if s.end != 0 && s.feature != features[i] {
			s = *t.find(features[i])
		}
		if s.end == 0 {
			continue
		}
		for class, weight := range t.weights[s.end-len(scores) : s.end] {
			scores[class] += weight
		}
	}
}

// Learn takes one example of a class as one step, and returns the class that it would have chosen.
func (t *Trainer) Learn(features Features, class int) int {
	t.kept = t.kept[:0]
	for _, f := range features {
		if t.random.Float32() >= t.Dropout {
			t.kept = append(t.kept, f)
		}
	}
	t.Score(t.kept, t.scores)
	if rival := BestBut(t.scores, class); rival >= 0 && t.scores[class]-t.scores[rival] <= t.Margin {
		t.Update(t.kept, class, 1)
		t.Update(t.kept, rival, -1)
	}
	t.Step()
	return Best(t.scores)
}

// Update adds an amount to the features' weights for a class. With Step, it serves ranking and structured learning.
func (t *Trainer) Update(features Features, class int, amount float32) {
	lag := amount * float32(t.step)
	for _, f := range features {
		at := t.row(f) + class
		t.weights[at] += amount
		t.lags[at] += lag
	}
}

// Step ends an example, whether or not it caused an update. The packed weights are the average over all steps.
func (t *Trainer) Step() { t.step++ }

func (t *Trainer) find(f Feature) *slot {
	for at := f.home(len(t.slots)); ; at = (at + 1) & (len(t.slots) - 1) {
		if s := &t.slots[at]; s.end == 0 || s.feature == f {
			return s
		}
	}
}

// row returns where a feature's weights start, and makes room for them if they are new.
func (t *Trainer) row(f Feature) int {
	if 2*t.rows >= len(t.slots) {
		t.grow()
	}
	s := t.find(f)
	if s.end == 0 {
		t.rows++
		t.weights = append(t.weights, make([]float32, t.classes)...)
		t.lags = append(t.lags, make([]float32, t.classes)...)
		*s = slot{f, len(t.weights)}
	}
	return s.end - t.classes
}

func (t *Trainer) grow() {
	old := t.slots
	t.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.end != 0 {
			*t.find(s.feature) = s
		}
	}
}

func (t *Trainer) average(at int) float32 { return t.weights[at] - t.lags[at]/float32(max(t.step, 1)) }

// Descend is Update for all classes at once. A model of probabilities uses it to take one step along its gradient.
func (t *Trainer) Descend(features Features, amounts []float32) {
	step := float32(t.step)
	for _, f := range features {
		at := t.row(f)
		weights, lags := t.weights[at:][:len(amounts)], t.lags[at:][:len(amounts)]
		for class, amount := range amounts {
			weights[class] += amount
			lags[class] += amount * step
		}
	}
}
