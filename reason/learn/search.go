package learn

import (
	"container/heap"
	"math"
	"slices"
)

// nodesPerExpansion limits the search: it extends one conjunction for every so many nodes of its budget.
const nodesPerExpansion = 20

// search looks for the best clause that generalises one bottom clause.
// Its limits count clauses, never time or cache misses, so its result does not depend on other searches.
type search struct {
	*session
	task
	bottom *bottom
	parts  []*part

	best      body
	bestScore float64
	// nearest counts the best safe clause that was not good enough, to tell the user what stood in the way.
	nearest counts
	// visit, if set, sees each conjunction, and no best is kept.
	visit func(*conjunction)
}

// conjunction is a clause: a shorter one, or nil, and one more part.
type conjunction struct {
	rest *conjunction
	part *part
	counts
	mentions headSet
	identity uint64
	score    float64
}

func (s *session) newSearch(t task, seed int, recursive bool) *search {
	return &search{session: s, task: t, bottom: s.saturate(seed, s.Depth, recursive, s.stop), bestScore: math.Inf(-1)}
}

// run takes longer and longer parts, and combines them after each length, so that a good short clause prunes the long ones.
func (s *search) run() {
	g := s.newGrowth()
	for length := 1; length <= s.MaxBody; length++ {
		before := len(s.parts)
		if g.grow(length); len(s.parts) > before {
			s.combine()
		}
	}
}

// runOnce combines the parts only when it has them all, for a search that has no best clause to prune by.
func (s *search) runOnce() {
	g := s.newGrowth()
	for length := 1; length <= s.MaxBody; length++ {
		g.grow(length)
	}
	s.combine()
}

// promising reports whether a longer clause could still beat the best.
func (s *search) promising(c counts) bool {
	return c.goals < s.MaxBody && bound(s.objective, c) > s.bestScore
}

// combine searches the conjunctions of the parts, best first.
func (s *search) combine() {
	open := &agenda{{counts: s.count(s.every, 0)}}
	visited := map[uint64]struct{}{}
	for budget := s.MaxBody + s.nodes/nodesPerExpansion; budget > 0 && open.Len() > 0 && !s.stop.Load(); {
		c := heap.Pop(open).(*conjunction)
		if _, seen := visited[c.identity]; seen || !s.promising(c.counts) {
			continue
		}
		visited[c.identity] = struct{}{}
		budget--
		left := s.task
		for at := c; at.part != nil; at = at.rest {
			left = left.within(at.part.covered)
		}
		for i, p := range s.parts {
			// Each count is made only if the clause can still be the best.
			n := counts{min(c.positives, p.positives), min(c.shared, p.shared), 0, c.goals + p.goals}
			if n.goals > s.MaxBody || s.score(n) <= s.bestScore {
				continue
			}
			if n.positives = common(left.positives, p.covered); n.positives < s.MinPositives {
				continue
			}
			if n.shared = common(left.shared, p.covered); s.score(n) <= s.bestScore {
				continue
			}
			n.negatives = common(left.negatives, p.covered)
			if n.negatives == c.negatives && c.part != nil && p.mentions&^(c.mentions|s.guarded) == 0 {
				continue // it excludes no negative, and binds nothing that is needed
			}
			child := conjunction{c, p, n, c.mentions | p.mentions, c.identity + scramble(uint64(i)), s.score(n)}
			if s.consider(&child); s.promising(n) {
				heap.Push(open, new(child))
			}
		}
	}
}

func (s *search) consider(c *conjunction) {
	if s.visit != nil {
		s.visit(new(*c))
		return
	}
	if c.score <= s.bestScore || c.mentions|s.guarded != 1<<s.heads-1 {
		return
	}
	if !s.accepts(c.counts) {
		s.nearest = nearer(s.objective, s.nearest, c.counts)
	} else if b := s.bodyOf(c); s.safe(b) {
		s.best, s.bestScore = b, c.score
	}
}

// nearer returns the better of two clauses' counts; the zero counts stand for no clause.
func nearer(o objective, a, b counts) counts {
	if a.goals == 0 || b.goals > 0 && o.score(b) > o.score(a) {
		return b
	}
	return a
}

func (s *search) bodyOf(c *conjunction) body {
	parts := []*part{c.part}
	for at := c.rest; at.part != nil; at = at.rest {
		parts = append(parts, at.part)
	}
	slices.SortFunc(parts, func(a, b *part) int { return slices.Compare(a.chosen, b.chosen) })
	var b body
	for _, p := range parts {
		b = b.and(s.bottom.appendBody(nil, p.chosen), s.heads)
	}
	return b
}

// agenda is a heap with the highest score on top.
type agenda []*conjunction

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].score > a[j].score }
func (a agenda) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(c any)        { *a = append(*a, c.(*conjunction)) }

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
