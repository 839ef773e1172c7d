package parser

import (
	"slices"

	"procreason/ingest/english/linear"
)

// oracle returns the moves that build an example's tree, as projective has changed it. It returns nil for a tree with
// several roots.
func (e *example) oracle(tags []tag) []move {
	heads := projective(e.heads)
	waiting := make([]int, len(heads))
	for _, head := range heads {
		waiting[head]++
	}
	var moves []move
	var stack []int
	for next := margin; next < len(heads)-margin || len(stack) > 1; {
		top := len(stack) - 1
		switch {
		case top > 0 && heads[stack[top-1]] == stack[top]:
			waiting[stack[top]]--
			moves, stack = append(moves, leftArc), slices.Delete(stack, top-1, top)
		case top > 0 && heads[stack[top]] == stack[top-1] && waiting[stack[top]] == 0:
			waiting[stack[top-1]]--
			moves, stack = append(moves, rightArc), stack[:top]
		case next == len(heads)-margin:
			return nil
		case e.takesRival(next, tags):
			moves, stack, next = append(moves, shiftRival), append(stack, next), next+1
		default:
			moves, stack, next = append(moves, shift), append(stack, next), next+1
		}
	}
	return moves
}

// projective removes crossing arcs, which no moves can build. Where an arc passes over a word that is not below its
// head, the arc's dependent is attached one level higher.
func projective(heads []int) []int {
	heads = slices.Clone(heads)
	governs := func(head, at int) bool {
		for at != head && at != none {
			at = heads[at]
		}
		return at == head
	}
	for lifted := true; lifted; {
		lifted = false
		for at, head := range heads {
			for between := min(at, head) + 1; head != none && between < max(at, head); between++ {
				if !governs(head, between) {
					heads[at], lifted = heads[head], true
					break
				}
			}
		}
	}
	return heads
}

// thinned hides some kinds of feature from a trainer. The others must then do without them, which helps on new text.
type thinned struct {
	*linear.Trainer
	hidden [256]bool
	kept   linear.Features
}

func (t *thinned) redraw() {
	const dropout = 0.25
	for i := range t.hidden {
		t.hidden[i] = t.Random().Float32() < dropout
	}
}

func (t *thinned) thin(features linear.Features) linear.Features {
	t.kept = t.kept[:0]
	for i, f := range features {
		if !t.hidden[i] {
			t.kept = append(t.kept, f)
		}
	}
	return t.kept
}

func (t *thinned) Score(features linear.Features, scores []float32) {
	t.Trainer.Score(t.thin(features), scores)
}

func (t *training) trainMoves() string {
	const passes = 20
	trainer := &thinned{Trainer: linear.NewTrainer(int(moveCount), t.seed)}
	var b search
	t.passes("training the parser", trainer.Trainer, passes, t.examples, func(e *example) {
		if moves := e.oracle(t.tags); moves != nil {
			trainer.redraw()
			b.learn(e.words, moves, trainer)
			trainer.Step()
		}
	})
	return trainer.Pack(moveFeatures)
}

// learn updates the weights at the step where the best wrong parse leads the right one most (Huang et al. 2012).
func (b *search) learn(words []word, moves []move, trainer *thinned) {
	b.start(words)
	var right, worstRight, worstWrong int32
	var violation float32
	for _, m := range moves {
		b.advance(trainer)
		right = b.follow(right, m, trainer)
		if lead := b.states[b.beam[0]].score - b.states[right].score; b.beam[0] != right && lead >= violation {
			violation, worstRight, worstWrong = lead, right, b.beam[0]
		}
	}
	for worstRight != worstWrong {
		worstRight, worstWrong = b.reward(worstRight, 1, trainer), b.reward(worstWrong, -1, trainer)
	}
}

// follow returns the state that a move leads to: the one in the beam, if it is there.
func (b *search) follow(from int32, m move, weights linear.Scorer) int32 {
	for _, at := range b.beam {
		if s := &b.states[at]; s.previous == from && s.move == m {
			return at
		}
	}
	b.score(from, weights)
	return b.apply(candidate{from, m, b.states[from].score + b.scores[m]})
}

// reward updates the weights of the move that led to a state, and returns the state before it.
func (b *search) reward(at int32, amount float32, trainer *thinned) int32 {
	s := &b.states[at]
	features := trainer.thin(b.describe(s.previous))
	trainer.Update(features, int(s.move), amount)
	if s.move == shiftRival {
		trainer.Update(features, int(shift), amount)
	}
	return s.previous
}
