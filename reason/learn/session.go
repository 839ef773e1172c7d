package learn

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"procreason/ingest/parallel"
)

// session is one run of the learner: its settings, the examples that it may learn from, and its clock.
type session struct {
	*tester
	Settings
	ctx      context.Context
	training *bitset.BitSet
	// random holds the random instances, which follow the examples.
	random *bitset.BitSet
	// nodes is the budget of each search.
	nodes int
	// stop is set when the time is up or the context is cancelled.
	stop    *atomic.Bool
	release context.CancelFunc
}

func (l *Learner) newSession(ctx context.Context, settings Settings, training *bitset.BitSet) (*session, error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	settings.PositiveOnly = settings.PositiveOnly || !l.examples.hasNegatives()
	t, err := l.testerFor(settings.PositiveOnly)
	if err != nil {
		return nil, err
	}
	s := &session{tester: t, Settings: settings, ctx: ctx, nodes: settings.quickNodes(),
		training: training, random: t.every.Difference(l.examples.all()), stop: new(atomic.Bool)}
	if l.target != nil {
		s.assumePositives()
	}
	var clock context.Context
	if settings.TimeLimit > 0 {
		clock, s.release = context.WithTimeout(ctx, settings.TimeLimit)
	} else {
		clock, s.release = context.WithCancel(ctx)
	}
	s.stop.Store(clock.Err() != nil)
	context.AfterFunc(clock, func() { s.stop.Store(true) })
	return s, nil
}

func (l *Learner) testerFor(positiveOnly bool) (t *tester, err error) {
	if !positiveOnly {
		if l.tested == nil {
			l.tested, err = l.newTester(l.examples.cases)
		}
		return l.tested, err
	}
	if l.sampled == nil {
		random, err := l.randomCases()
		if err != nil {
			return nil, err
		}
		if l.sampled, err = l.newTester(slices.Concat(l.examples.cases, random)); err != nil {
			return nil, err
		}
	}
	return l.sampled, nil
}

// err returns what makes the session's results void. Running out of time does not.
func (s *session) err() error { return cmp.Or(s.ctx.Err(), s.background.err) }

// taskFor returns the task of covering the positives of a label that are still wanted.
func (s *session) taskFor(l *label, wanted *bitset.BitSet) task {
	shared, negatives := l.positives.Intersection(s.training).Difference(wanted), l.negatives.Intersection(s.training)
	if shared.None() {
		shared = new(bitset.BitSet) // which takes no time to intersect
	}
	if s.PositiveOnly {
		return task{posterior{s.Settings, common(l.positives, s.training), int(s.random.Count())}, wanted, shared, s.random}
	}
	return task{newEstimate(s.Settings, wanted.Count(), negatives.Count(), s.training.Count()), wanted, shared, negatives}
}

// shuffled returns a set's members in an order that a seed fixes, since files often hold like examples together.
func shuffled(set *bitset.BitSet, seed uint64) []int {
	var members []int
	for i := range set.EachSet() {
		members = append(members, int(i))
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return members
}

// inParallel returns the results of n jobs, in order. Each is run, and itself looks out for the end of the session.
func inParallel[T any](n int, job func(int) T) []T {
	results := make([]T, n)
	_ = parallel.Each(context.Background(), n, "", nil, func(i int) error {
		results[i] = job(i)
		return nil
	})
	return results
}
