package events

import (
	_ "embed"
	"math"
)

//go:embed classes.model
var builtinWeights string

// Model chooses among a verb's classes. It is log-linear, and corrects what the lexicons alone presume.
// The zero value follows the lexicons.
type Model struct {
	// weights holds one signed byte for each hashed feature, in units of 1/weightScale.
	weights string
}

const (
	weightCount = 1 << 20
	weightScale = 48
)

// Builtin returns the shipped model.
func Builtin() *Model { return &Model{builtinWeights} }

// Bytes returns the model as it is shipped.
func (m *Model) Bytes() []byte { return []byte(m.weights) }

func (m *Model) choose(c *clause, readings []reading) reading {
	if len(readings) == 1 {
		return readings[0]
	}
	around := c.surroundings()
	features := make([]feature, 0, 96)
	best, top := 0, math.Inf(-1)
	for i := range readings {
		features = readings[i].features(features[:0], around)
		if score := c.presumption(&readings[i]) + m.weigh(features); score > top {
			best, top = i, score
		}
	}
	return readings[best]
}

func (m *Model) weigh(features []feature) float64 {
	sum := 0
	if m.weights != "" {
		for _, f := range features {
			sum += int(int8(m.weights[f%weightCount]))
		}
	}
	return float64(sum) / weightScale
}
