package linear

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func example(i, classes int) (Features, int) {
	var fs Features
	fs.Add("signal", strconv.Itoa(i%50))
	fs.Add("noise", strconv.Itoa(i%7))
	return fs, i % 50 % classes
}

func trained(classes int) *Trainer {
	t := NewTrainer(classes, 1)
	t.Margin, t.Dropout = 3, 0.1
	for _, i := range t.Passes(10, 500) {
		t.Learn(example(i, classes))
	}
	return t
}

func TestPackedModelKnowsWhatWasLearnedAndIsRepeatable(t *testing.T) {
	for _, classes := range []int{2, 4, 5, 40} {
		pack := trained(classes).Pack(1000)
		if pack != trained(classes).Pack(1000) {
			t.Errorf("%d classes: two runs differ", classes)
		}
		scores := make([]float32, classes)
		for i := range 500 {
			features, want := example(i, classes)
			if Open(pack).Score(features, scores); Best(scores) != want {
				t.Fatalf("%d classes: example %d scores %v, want class %d", classes, i, scores, want)
			}
		}
	}
}

func TestPackKeepsNearlyEveryFeatureAndInventsNone(t *testing.T) {
	const count = 20000
	trainer := NewTrainer(1, 1)
	for i := range count {
		trainer.Update(Features{Hash(strconv.Itoa(i))}, 0, float32(1+i%127))
	}
	model, score, lost := Open(trainer.Pack(count*3)), []float32{0}, 0
	for i := range count {
		if model.Score(Features{Hash(strconv.Itoa(i))}, score); score[0] == 0 {
			lost++
		} else if math.Abs(float64(score[0])-float64(1+i%127)) > 0.01 {
			t.Fatalf("feature %d weighs %v", i, score[0])
		}
		if model.Score(Features{Hash(strconv.Itoa(-1 - i))}, score); score[0] != 0 {
			t.Fatalf("an unseen feature weighs %v", score[0])
		}
	}
	if lost > count/50 {
		t.Errorf("lost %d of %d features", lost, count)
	}
}

func TestScoresStayTheSameOnceAModelIsExpanded(t *testing.T) {
	for _, classes := range []int{5, 8, 9, 49, MaxClasses} {
		trainer := NewTrainer(classes, 1)
		features := make(Features, 3*batch)
		for i := range features {
			features[i] = Hash(strconv.Itoa(i))
			// The first classes get the largest sums that there can be.
			trainer.Update(features[i:i+1], 0, 127)
			trainer.Update(features[i:i+1], 1, -127)
			trainer.Update(features[i:i+1], 2+i%(classes-2), float32(i%255-127))
		}
		features = append(features, Hash("unseen"))
		model, want, got := Open(trainer.Pack(10_000)), make([]float32, classes), make([]float32, classes)
		model.Score(features, want)
		for model.dense.Load() == nil {
			model.Score(features, got)
		}
		if model.Score(features, got); !slices.Equal(got, want) || want[0] < 127*batch {
			t.Errorf("%d classes: scores %v, and before %v", classes, got, want)
		}
	}
}
