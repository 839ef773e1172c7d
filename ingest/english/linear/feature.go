// Package linear is the linear classifier behind every model of English: averaged weights over hashed features,
// learned by perceptron or gradient steps.
// A Trainer learns weights and packs them; a Model scores with a pack in place, without decoding it.
package linear

import (
	"math"
	"math/bits"
)

// Feature is the hash of something observed. A small number converts to one directly.
type Feature uint64

const multiplier = 0x9e3779b97f4a7c15

// Hash returns the feature of a text.
func Hash(text string) Feature {
	f := Feature(14695981039346656037)
	for i := range len(text) {
		f = (f ^ Feature(text[i])) * 1099511628211
	}
	return f.With(0)
}

// With returns the feature of seeing both f and g, in that order.
func (f Feature) With(g Feature) Feature {
	return (Feature(bits.RotateLeft64(uint64(f), 29)) ^ g + 1) * multiplier
}

// Flag returns the feature of a truth value.
func Flag(b bool) Feature {
	if b {
		return 1
	}
	return 0
}

// Magnitude returns the feature of a count or distance, which groups them by their power of two.
func Magnitude(n int) Feature { return Feature(bits.Len(uint(max(n, -n)))) }

// home returns the slot of a hash table at which the search for a feature starts.
func (f Feature) home(slots int) int { return int(uint64(f>>32) * uint64(slots) >> 32) }

// fingerprint tells apart the features that meet in a slot. It is never 0, which marks a free slot.
func (f Feature) fingerprint() uint32 { return uint32(f>>8) | 1 }

// Features describes one example.
type Features []Feature

// Add appends a feature. The template names what was looked at, such as the next word, and the values say what was seen.
func (fs *Features) Add(template string, values ...string) {
	f := Hash(template)
	for _, value := range values {
		f = f.With(Hash(value))
	}
	*fs = append(*fs, f)
}

// ByPosition makes each feature's position its template, for a list that is always built in the same order.
func (fs Features) ByPosition() Features {
	for i, f := range fs {
		fs[i] = f.With(Feature(i))
	}
	return fs
}

// Scorer is a Model, or a Trainer with its weights so far, so that one decoder serves both.
type Scorer interface {
	// Score sets scores, which has one element for each class, to the summed weights of the features.
	Score(features Features, scores []float32)
}

// Best returns the class with the highest score; the first one, if several tie.
func Best(scores []float32) int { return BestBut(scores, -1) }

// BestBut returns the best class other than one.
func BestBut(scores []float32, excluded int) int {
	best, top := -1, float32(0)
	for class, score := range scores {
		if (score > top || best < 0) && class != excluded {
			best, top = class, score
		}
	}
	return best
}

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float32) {
	top, sum := scores[Best(scores)], float32(0)
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - top)))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
