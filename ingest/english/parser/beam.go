package parser

import (
	"slices"

	"procreason/ingest/english/linear"
)

const (
	beamWidth = 8
	// hopeless is how far a parse's score may fall below the best before the parse is dropped. That halves the work.
	// Training drops none.
	hopeless = 85
)

// move is one step of parsing, in the arc-standard system: it puts the next word on a stack, or joins the stack's top
// two trees.
type move uint8

const (
	shift      move = iota // push the next word, with the tagger's first choice
	leftArc                // the top of the stack takes the subtree below it
	rightArc               // the subtree below the top takes the top
	shiftRival             // shift with the tagger's second choice; its score is added to that of shift
	moveCount
)

// node is a word with the tag that a parse gave it.
type node struct {
	at    int32
	rival bool
}

// subtree sums up a word and the dependents that it has so far.
type subtree struct {
	node
	// left and right hold the two outermost dependents on each side, the outer one first.
	left, right [2]node
	// marker is the word's preposition or subordinator, and rightMarker that of its last dependent.
	marker, rightMarker   int32
	first                 int32
	leftTags, rightTags   uint32
	leftCount, rightCount uint8
}

// state is a parse in progress. States refer to each other by their index in the search; state 0 is the start.
type state struct {
	top subtree
	// below is the state that holds the rest of the stack. previous is the state from which move led to this one.
	below, previous int32
	next            int32
	move            move
	score           float32
}

type candidate struct {
	from  int32
	move  move
	score float32
}

// search is a beam search, with buffers that serve one sentence after another.
type search struct {
	words      []word
	states     []state
	beam       []int32
	candidates []candidate
	features   linear.Features
	scores     [moveCount]float32
}

func (b *search) start(words []word) (steps int) {
	b.words, b.states, b.beam = words, append(b.states[:0], state{next: margin}), append(b.beam[:0], 0)
	return 2*(len(words)-2*margin) - 1
}

// parse returns the head of each word, and leaves the words with the tags of the best parse.
func (b *search) parse(words []word, weights linear.Scorer) []int {
	for range b.start(words) {
		b.advance(weights)
		lowest := b.states[b.beam[0]].score - hopeless
		b.beam = slices.DeleteFunc(b.beam, func(at int32) bool { return b.states[at].score < lowest })
	}
	heads := make([]int, len(words))
	for s := &b.states[b.beam[0]]; s != &b.states[0]; s = &b.states[s.previous] {
		switch w := &words[s.top.at]; s.move {
		case leftArc:
			heads[s.top.left[0].at] = int(s.top.at)
		case rightArc:
			heads[s.top.right[0].at] = int(s.top.at)
		case shiftRival:
			w.tag = w.rival
		}
	}
	return heads
}

// advance replaces the beam with the best states that are one move further on.
func (b *search) advance(weights linear.Scorer) {
	b.candidates = b.candidates[:0]
	for _, from := range b.beam {
		b.score(from, weights)
		s := &b.states[from]
		for m := range moveCount {
			if b.allows(s, m) {
				b.offer(candidate{from, m, s.score + b.scores[m]})
			}
		}
	}
	b.beam = b.beam[:0]
	for _, c := range b.candidates {
		b.beam = append(b.beam, b.apply(c))
	}
}

func (b *search) score(from int32, weights linear.Scorer) {
	weights.Score(b.describe(from), b.scores[:])
	b.scores[shiftRival] += b.scores[shift]
}

func (b *search) allows(s *state, m move) bool {
	switch m {
	case shift:
		return int(s.next) < len(b.words)-margin
	case shiftRival:
		return b.words[s.next].rival != nil
	}
	return s.below != 0
}

// offer adds a candidate to the sorted list of the best, unless the list is full of better ones.
func (b *search) offer(c candidate) {
	at := len(b.candidates)
	for at > 0 && b.candidates[at-1].score < c.score {
		at--
	}
	if at < beamWidth {
		b.candidates = slices.Insert(b.candidates[:min(len(b.candidates), beamWidth-1)], at, c)
	}
}

// apply adds the state that a move leads to.
func (b *search) apply(c candidate) int32 {
	from := &b.states[c.from]
	under := &b.states[from.below]
	s := state{below: under.below, previous: c.from, next: from.next, move: c.move, score: c.score}
	switch c.move {
	case leftArc:
		child := &under.top
		s.top = from.top
		s.top.left, s.top.first = [2]node{child.node, s.top.left[0]}, child.first
		s.top.leftTags, s.top.leftCount = s.top.leftTags|b.tagOf(child.node).bit, min(s.top.leftCount+1, 5)
		if b.tagOf(child.node).isMarker() {
			s.top.marker = child.at
		}
	case rightArc:
		child := &from.top
		s.top = under.top
		s.top.right, s.top.rightMarker = [2]node{child.node, s.top.right[0]}, child.marker
		s.top.rightTags, s.top.rightCount = s.top.rightTags|b.tagOf(child.node).bit, min(s.top.rightCount+1, 5)
	default:
		s.top, s.below, s.next = subtree{node: node{from.next, c.move == shiftRival}, first: from.next}, c.from, from.next+1
	}
	b.states = append(b.states, s)
	return int32(len(b.states) - 1)
}

func (b *search) tagOf(n node) *tag {
	if n.rival {
		return b.words[n.at].rival
	}
	return b.words[n.at].tag
}

func (t *tag) isMarker() bool { return t.xpos == "IN" || t.xpos == "TO" || t.xpos == "WRB" }
