package events

import "math"

// Model chooses among a verb's classes.
type Model struct{}

// Builtin returns the shipped model.
func Builtin() *Model { return &Model{} }

func (m *Model) choose(c *clause, readings []reading) reading {
	best, top := 0, math.Inf(-1)
	for i, r := range readings {
		score := r.fit + math.Log(r.share+0.05)
		if r.verb == c.phrasal {
			score += 3
		}
		if score > top {
			best, top = i, score
		}
	}
	return readings[best]
}
