package learn

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"
)

// seedsPerRound is how many examples are generalised before the best clause is kept. It is not the number of cores,
// so that every machine learns the same rules.
const seedsPerRound = 8

// patience is how many examples in a row may yield no rule before the rest are taken for noise.
const patience = 100

// mayRemain says when to search harder. If quick searches fail while over a fifth of the positives are uncovered, the
// next ones get all of Settings.Nodes, for as long as they find rules.
const mayRemain = 5

// clause is a candidate rule for a label.
type clause struct {
	label   *label
	body    body
	covered *bitset.BitSet
}

// covering builds a theory, one rule at a time.
type covering struct {
	*session
	stage string
	rules []clause
	// settled counts the positives of finished labels.
	settled, total int64
	obstacle       obstacle
	// recursive is set once a recursive clause has fitted the examples.
	recursive bool
}

// Learn returns rules that cover the positive examples.
func (l *Learner) Learn(ctx context.Context, settings Settings) (*Theory, error) {
	return l.learnFrom(ctx, settings, l.examples.all(), "learning")
}

func (l *Learner) learnFrom(ctx context.Context, settings Settings, training *bitset.BitSet, stage string) (*Theory, error) {
	s, err := l.newSession(ctx, settings, training)
	if err != nil {
		return nil, err
	}
	defer s.release()
	theory := s.learn(stage)
	return theory, s.err()
}

func (s *session) learn(stage string) *Theory {
	c := &covering{session: s, stage: stage}
	for _, label := range s.examples.labels {
		c.total += int64(common(label.positives, s.training))
	}
	for _, label := range s.examples.labels {
		c.coverLabel(label)
		c.settled += int64(common(label.positives, s.training))
	}
	timedOut := s.stop.Load()
	c.revise()
	return c.theory(timedOut)
}

func (c *covering) coverLabel(l *label) {
	wanted := l.positives.Intersection(c.training)
	all, seeds := int(wanted.Count()), shuffled(wanted, c.Seed)
	var candidates []clause
	c.nodes = c.quickNodes()
	deepened := c.nodes == c.Nodes
	for failures := 0; len(seeds) > 0 && failures < patience && int(wanted.Count()) >= c.MinPositives && !c.stop.Load(); {
		c.problem.Progress.Report(c.stage, c.settled+int64(all-len(seeds)), c.total)
		t := c.taskFor(l, wanted)
		round := slices.Clone(seeds[:min(seedsPerRound, len(seeds))])
		seeds = seeds[len(round):]
		found := c.generalise(l, t, round)
		candidates = append(candidates, slices.Concat(found...)...)
		var best *clause
		if best, candidates = c.choose(t, candidates); best == nil {
			c.nodes = c.quickNodes()
			if !deepened && int(wanted.Count()) > all/mayRemain {
				deepened, c.nodes, seeds = true, c.Nodes, append(round, seeds...)
			} else {
				failures += len(round)
			}
			continue
		}
		failures, c.rules = 0, append(c.rules, *best)
		wanted = wanted.Difference(c.entailed(c.rules, l))
		for i, seed := range round {
			if len(found[i]) > 0 {
				seeds = append(seeds, seed) // its best clause may be another, now that less is left
			}
		}
		seeds = slices.DeleteFunc(seeds, func(seed int) bool { return !wanted.Test(uint(seed)) })
	}
	// Rules already found may still add something, though no example or no time is left to search.
	for {
		var best *clause
		if best, candidates = c.choose(c.taskFor(l, wanted), candidates); best == nil {
			return
		}
		c.rules = append(c.rules, *best)
		wanted = wanted.Difference(c.entailed(c.rules, l))
	}
}

// generalise returns each seed's best clause. If rules may recurse, it also returns the best that does not,
// since a recursive rule derives nothing until it has a base.
func (c *covering) generalise(l *label, t task, seeds []int) [][]clause {
	kinds := []bool{false}
	if c.target != nil {
		kinds = append(kinds, true)
	}
	obstacles := make([]obstacle, len(seeds))
	found := inParallel(len(seeds), func(i int) (clauses []clause) {
		for _, recursive := range kinds {
			s := c.newSearch(t, seeds[i], recursive)
			s.run()
			obstacles[i].add(t, obstacle{len(s.bottom.literals) > 0, len(s.parts) > 0, s.nearest})
			if s.best == nil {
				continue
			}
			// What is tested after the time is up cannot be trusted, so a clause is then kept as it was found.
			if b := s.polish(s.best); !c.stop.Load() {
				s.best = b
			}
			clauses = append(clauses, clause{l, s.best, c.cover(s.best, new(atomic.Bool))})
		}
		return clauses
	})
	c.recursive = c.recursive || slices.ContainsFunc(slices.Concat(found...), func(f clause) bool { return f.body.uses(c.target) })
	for _, o := range obstacles {
		c.obstacle.add(t, o)
	}
	return found
}

// choose returns the best candidate that is good enough, or nil, and the others that may be chosen later.
func (c *covering) choose(t task, candidates []clause) (best *clause, rest []clause) {
	var bestScore float64
	for _, candidate := range candidates {
		n := t.count(candidate.covered, len(candidate.body))
		if !t.accepts(n) {
			continue
		}
		rest = append(rest, candidate)
		if best != nil && t.score(n) <= bestScore {
			continue
		}
		if candidate.body.uses(c.target) {
			added := c.entailed(append(slices.Clip(c.rules), candidate), candidate.label).Difference(c.entailed(c.rules, candidate.label))
			n = t.count(added, n.goals)
		}
		if t.accepts(n) && (best == nil || t.score(n) > bestScore) {
			best, bestScore = &candidate, t.score(n)
		}
	}
	return best, rest
}
