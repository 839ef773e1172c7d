package training

import (
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"procreason/graph/vocab"
	"procreason/reason/learn"
)

// cue is one goal of a rule, such as "opens(B, if)", with the links that it holds of.
type cue struct {
	goal   string
	covers *bitset.BitSet
}

// evidence is the cues that votes are made of.
type evidence struct {
	cues []cue
	// ofCase lists, for each link, the indexes of the cues that hold of it.
	ofCase [][]int32
}

// gather asks the learner for the cues that go with any of the relations.
func (l *lesson) gather(ctx context.Context, given []*vocab.Predicate) (*evidence, error) {
	learner, err := l.learner(ctx, given)
	if err != nil {
		return nil, err
	}
	defer learner.Close()
	settings := learn.Defaults()
	settings.Depth, settings.MaxBody, settings.Nodes, settings.MinPositives = 1, 1, 400, l.fewestRight()
	pool, err := learner.Pool(ctx, settings, learn.PoolSize{Seeds: 250, PerSeed: 100, MinZ: min(3, 1+float64(len(l.links))/500)})
	if err != nil {
		return nil, err
	}
	e, seen := &evidence{ofCase: make([][]int32, len(l.links))}, map[string]bool{}
	for _, rule := range pool {
		if goals := rule.Body[1:]; len(goals) == 1 && !seen[goals[0]] {
			seen[goals[0]] = true
			e.add(cue{goals[0], rule.Covers})
		}
	}
	return e, nil
}

// fewestRight is how many links a rule must be right about.
func (l *lesson) fewestRight() int { return min(8, 2+len(l.links)/500) }

func (e *evidence) add(c cue) {
	for link := range c.covers.EachSet() {
		e.ofCase[link] = append(e.ofCase[link], int32(len(e.cues)))
	}
	e.cues = append(e.cues, c)
}

// split sets apart the cues that only a link in a text can have. The rest is evidence for a row of a table too.
func (e *evidence) split() (general *evidence, ofTrees []cue) {
	general = &evidence{ofCase: make([][]int32, len(e.ofCase))}
	for _, c := range e.cues {
		if name, _, _ := strings.Cut(c.goal, "("); name == vocab.Setting.Name || name == vocab.LinkPlace.Name || name == vocab.Around.Name {
			ofTrees = append(ofTrees, c)
		} else {
			general.add(c)
		}
	}
	return general, ofTrees
}

// leastPrecision keeps out the rules that are nearly always wrong. They tell a reader nothing.
const leastPrecision = 0.08

// isFair reports whether a rule is right often enough to be a candidate.
func (b *ballot) isFair(right, covered int) bool {
	return right >= b.fewestRight && float64(right) >= leastPrecision*float64(covered)
}

// singles returns a candidate for each cue and each choice that it speaks for.
func (b *ballot) singles(cues []cue) (votes []*vote) {
	for _, c := range cues {
		cases, right := slices.Collect(c.covers.EachSet()), make([]int, b.choices)
		for _, link := range cases {
			right[b.right[link]]++
		}
		for choice := range b.choices {
			if b.isFair(right[choice], len(cases)) {
				votes = append(votes, &vote{choice: choice, cases: cases, cues: []string{c.goal}})
			}
		}
	}
	return votes
}

// narrow returns the candidates that add one cue to a vote, and would best mend the errors that the ballot still makes.
func (b *ballot) narrow(v *vote, e *evidence) (votes []*vote) {
	const kept = 4
	type tally struct {
		slope, curvature float32
		right, covered   int32
	}
	tallies := make([]tally, len(e.cues))
	for _, c := range v.cases {
		slope, curvature := b.slopeAt(c, v.choice)
		right := int32(0)
		if b.right[c] == v.choice {
			right = 1
		}
		for _, i := range e.ofCase[c] {
			t := &tallies[i]
			*t = tally{t.slope + float32(slope), t.curvature + float32(curvature), t.right + right, t.covered + 1}
		}
	}
	for range kept {
		best, top := -1, 0.0
		for i, t := range tallies {
			if int(t.covered) < len(v.cases) && b.isFair(int(t.right), int(t.covered)) {
				if gain := rise(float64(t.slope), float64(t.curvature)+penalty) - b.cost(len(v.cues)+1); gain > top {
					best, top = i, gain
				}
			}
		}
		if best < 0 {
			break
		}
		tallies[best] = tally{}
		cases := slices.DeleteFunc(slices.Clone(v.cases), func(c uint) bool { return !e.cues[best].covers.Test(c) })
		votes = append(votes, &vote{choice: v.choice, cases: cases, cues: append(slices.Clip(v.cues), e.cues[best].goal)})
	}
	return votes
}
