package events

import (
	_ "embed"
	"sync"

	"procreason/ingest/english/linear"
)

//go:embed classes.model
var builtinPack string

// Builtin returns the shipped model.
var Builtin = sync.OnceValue(func() *Model { return Open(builtinPack) })

// Model chooses among a verb's classes. Its weights correct what the lexicons alone presume.
type Model struct{ weights *linear.Model }

// Open returns the model in a pack that Train made.
func Open(pack string) *Model { return &Model{linear.Open(pack)} }

func (m *Model) choose(c *clause, readings []reading) reading {
	if len(readings) == 1 {
		return readings[0]
	}
	around := c.surroundings()
	features, scores := make(linear.Features, 0, 96), make([]float32, len(readings))
	for i := range readings {
		features = readings[i].features(features[:0], around)
		scores[i] = c.presumption(&readings[i]) + weigh(m.weights, features)
	}
	return readings[linear.Best(scores)]
}

func weigh(weights linear.Scorer, features linear.Features) float32 {
	var score [1]float32
	weights.Score(features, score[:])
	return score[0]
}
