package learn

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// part is a connected piece of a bottom clause.
type part struct {
	// chosen indexes the bottom clause's literals, in an order that obeys the modes.
	chosen  []int
	covered *bitset.BitSet
	counts
	mentions headSet
	// parent is the part that this one was grown from, or nil.
	parent *part
}

// variantsPerNode bounds the work on pieces of a bottom clause that only repeat a clause already tested.
const variantsPerNode = 8

// growth finds a bottom clause's parts, shortest first.
type growth struct {
	*search
	// judged holds the task's positives and negatives.
	judged *bitset.BitSet
	// open holds the parts that may still be extended, by their length.
	open    [][]*part
	visited map[uint64]struct{}
	// tested holds each clause's coverage, or nil if it was ruled out without a test.
	tested map[string]*bitset.BitSet
	// free counts the clauses of one goal, which are all tested whatever the budget.
	free int
	// singles holds the coverage of the literals that can stand alone.
	singles []*bitset.BitSet
	// distinct holds the parts found so far by a hash of their coverage.
	distinct map[uint64]*part
	key      []byte
	scratch  *bitset.BitSet
}

func (s *search) newGrowth() *growth {
	return &growth{search: s, judged: s.positives.Union(s.negatives).Union(s.shared), open: make([][]*part, s.MaxBody+1),
		singles: make([]*bitset.BitSet, len(s.bottom.facts)), scratch: new(bitset.BitSet),
		visited: map[uint64]struct{}{}, tested: map[string]*bitset.BitSet{}, distinct: map[uint64]*part{}}
}

// grow adds the parts of a length to the search. Those that cover most positives are extended first.
func (g *growth) grow(length int) {
	if length == 1 {
		for i, l := range g.bottom.literals {
			if body(nil).missingInput(l, g.heads) == noVariable {
				g.test(nil, []int{i}, body{l})
			}
		}
		g.free = len(g.tested)
		return
	}
	open := g.open[length-1]
	slices.SortStableFunc(open, func(a, b *part) int {
		return cmp.Or(b.positives-a.positives, a.negatives-b.negatives)
	})
	chosen, literals := make([]int, 0, g.MaxBody), make(body, 0, g.MaxBody)
	for _, p := range open {
		if !g.promising(p.counts) {
			continue
		}
		chosen, literals = append(chosen[:0], p.chosen...), g.bottom.appendBody(literals[:0], p.chosen)
		for _, l := range literals {
			for _, a := range l.args {
				if a.variable < g.heads {
					continue
				}
				for _, next := range g.bottom.uses[a.variable] {
					if g.spent() {
						return
					}
					g.extend(p, chosen, literals, []int{next})
				}
			}
		}
	}
}

func (g *growth) spent() bool {
	return len(g.tested)-g.free >= g.nodes || (len(g.visited)-len(g.singles))/variantsPerNode >= g.nodes || g.stop.Load()
}

func (b *bottom) appendBody(literals body, chosen []int) body {
	for _, i := range chosen {
		literals = append(literals, b.literals[i])
	}
	return literals
}

// extend adds the wanted literals to a part, starting with the last. If one needs a variable that nothing binds yet, it
// tries in turn each literal that can bind it.
func (g *growth) extend(parent *part, chosen []int, literals body, wanted []int) {
	if len(wanted) == 0 {
		g.test(parent, chosen, literals)
		return
	}
	next := wanted[len(wanted)-1]
	if len(chosen)+len(wanted) > g.MaxBody || slices.ContainsFunc(chosen, func(i int) bool { return g.bottom.facts[i] == g.bottom.facts[next] }) {
		return
	}
	l := g.bottom.literals[next]
	missing := literals.missingInput(l, g.heads)
	if missing == noVariable {
		g.extend(parent, append(chosen, next), append(literals, l), wanted[:len(wanted)-1])
		return
	}
	// If this part binds none of the literal's inputs, stop: the same clause is reached by growing another part, which
	// binds one.
	if len(wanted) == 1 && !slices.ContainsFunc(l.mode.inputs, func(c int) bool { return l.args[c].variable >= g.heads && literals.has(l.args[c].variable) }) {
		return
	}
	for _, supplier := range g.bottom.uses[missing] {
		if supplier >= next || g.spent() {
			return
		}
		g.extend(parent, chosen, literals, append(slices.Clip(wanted), supplier))
	}
}

func (g *growth) test(parent *part, chosen []int, literals body) {
	var identity uint64
	for _, i := range chosen {
		identity += scramble(uint64(g.bottom.facts[i]))
	}
	if _, seen := g.visited[identity]; seen {
		return
	}
	g.visited[identity] = struct{}{}
	g.key = literals.appendKey(g.key[:0], g.heads)
	covered, repeated := g.tested[string(g.key)]
	if !repeated {
		within := g.ceiling(parent, chosen)
		best := g.count(within, len(chosen))
		if best.negatives = 0; best.positives < g.MinPositives || g.score(best) <= g.bestScore {
			g.tested[string(g.key)] = nil
			return
		}
		covered = g.coverPart(literals, g.key, within, g.stop)
		g.tested[string(g.key)] = covered
	}
	if covered == nil {
		return
	}
	if parent == nil {
		g.singles[g.bottom.facts[chosen[0]]] = covered
	}
	c := g.count(covered, len(chosen))
	if c.positives < g.MinPositives {
		return
	}
	p := &part{chosen: slices.Clone(chosen), covered: covered, counts: c, mentions: literals.mentions(g.heads), parent: parent}
	g.open[len(chosen)] = append(g.open[len(chosen)], p)
	if !repeated && g.isDistinct(p) {
		g.parts = append(g.parts, p)
	}
}

// ceiling returns a set that holds all that a part can cover: what its parent covers, and each of its literals alone.
func (g *growth) ceiling(parent *part, chosen []int) *bitset.BitSet {
	if parent == nil {
		return g.every
	}
	parent.covered.CopyFull(g.scratch)
	for _, i := range chosen[len(parent.chosen):] {
		if single := g.singles[g.bottom.facts[i]]; single != nil {
			g.scratch.InPlaceIntersection(single)
		}
	}
	return g.scratch
}

// isDistinct reports whether no part that is as short does the same work, on the examples of this search.
func (g *growth) isDistinct(p *part) bool {
	hash := hashOf(p.covered, g.judged) + uint64(p.mentions&^g.guarded)
	if twin := g.distinct[hash]; twin != nil && twin.goals <= p.goals {
		return false
	}
	g.distinct[hash] = p
	return true
}

// scramble is the SplitMix64 step. Sums of scrambled numbers identify sets, the same in every run.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
