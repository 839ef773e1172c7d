package learn

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"
)

// PoolSize says how many clauses to gather.
type PoolSize struct {
	// Seeds is the most examples of each label that are generalised, and PerSeed the most clauses kept from each.
	Seeds, PerSeed int
	// MinZ is by how many standard errors a clause must be more precise than the shorter clauses that it is made of.
	MinZ float64
}

// Pool returns many short clauses for each label, which may overlap and need not be precise: the material for a weighted vote.
// No two of a label cover the same examples. When the time is up, it returns those that it has.
func (l *Learner) Pool(ctx context.Context, settings Settings, size PoolSize) ([]Rule, error) {
	s, err := l.newSession(ctx, settings, l.examples.all())
	if err != nil {
		return nil, err
	}
	defer s.release()
	type job struct {
		label *label
		seed  int
		turn  int
	}
	var jobs []job
	for _, label := range l.examples.labels {
		seeds := shuffled(label.positives, s.Seed)
		for turn, seed := range seeds[:max(0, min(size.Seeds, len(seeds)))] {
			jobs = append(jobs, job{label, seed, turn})
		}
	}
	// The labels take turns, so that a time limit leaves none without clauses.
	slices.SortStableFunc(jobs, func(a, b job) int { return a.turn - b.turn })
	var done atomic.Int64
	found := inParallel(len(jobs), func(i int) []clause {
		l.problem.Progress.Report("gathering clauses", done.Add(1), int64(len(jobs)))
		return s.gather(jobs[i].label, jobs[i].seed, size)
	})
	var pool []Rule
	for _, c := range s.distinctClauses(slices.Concat(found...)) {
		pool = append(pool, s.describe(c, s.taskFor(c.label, c.label.positives)))
	}
	return pool, s.err()
}

// gather returns the clauses of one example that gain most over their own parts, without their coverage.
func (s *session) gather(l *label, seed int, size PoolSize) []clause {
	t := s.taskFor(l, l.positives)
	all := t.count(s.every, 0)
	t.objective = gain{float64(all.positives) / float64(all.positives+all.negatives)}
	type ranked struct {
		*conjunction
		z float64
	}
	var found []ranked
	search := s.newSearch(t, seed, false)
	search.visit = func(c *conjunction) {
		z := advantage(c.counts, c.rest.counts)
		if c.rest.part != nil {
			z = min(z, advantage(c.counts, c.part.counts))
		}
		if parent := c.part.parent; parent != nil {
			z = min(z, advantage(c.part.counts, parent.counts))
		}
		if z >= size.MinZ {
			found = append(found, ranked{c, z})
		}
	}
	search.runOnce()
	if s.stop.Load() {
		return nil
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Compare(b.z, a.z) })
	var clauses []clause
	seen := map[uint64]bool{}
	for _, c := range found {
		if len(clauses) >= size.PerSeed {
			break
		}
		if b := search.bodyOf(c.conjunction); !seen[c.identity] && s.safe(b) {
			seen[c.identity], clauses = true, append(clauses, clause{label: l, body: b})
		}
	}
	return clauses
}

// distinctClauses fills in the clauses' coverage, and keeps the shortest of those that cover the same cases for a label.
func (s *session) distinctClauses(clauses []clause) []clause {
	type identity struct {
		label *label
		hash  uint64
	}
	slices.SortStableFunc(clauses, func(a, b clause) int { return len(a.body) - len(b.body) })
	seen := map[identity]bool{}
	var distinct []clause
	for _, c := range clauses {
		c.covered = s.cover(c.body, new(atomic.Bool))
		if id := (identity{c.label, hashOf(c.covered, s.every)}); !seen[id] {
			seen[id], distinct = true, append(distinct, c)
		}
	}
	return distinct
}

// hashOf identifies the members of a set that lie within another.
func hashOf(set, within *bitset.BitSet) (hash uint64) {
	words, mask := set.Words(), within.Words()
	for i := range min(len(words), len(mask)) {
		hash = scramble(hash ^ words[i]&mask[i])
	}
	return hash
}
