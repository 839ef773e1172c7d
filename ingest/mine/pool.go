package mine

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// compare puts the better candidate first. Keys are hashes, so those of equal score are drawn evenly from the whole corpus.
// It needs no parse, and only candidates that are equal in every way tie.
func compare(a, b *Row) int {
	if order := cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Key, b.Key)); order != 0 {
		return order
	}
	// Context comes before the place, so that what is said of a sentence never depends on how a pipe was numbered.
	return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Term, b.Term), strings.Compare(a.Bold, b.Bold),
		strings.Compare(a.Before, b.Before), strings.Compare(a.After, b.After), strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// pool holds the best candidate of each of the best few keys. That is the same whatever the order of the offers, and
// however often each is made. It is also the same if the offers go to several pools and what those hold is offered to one:
// whatever pushes a candidate out of a part would push it out of the whole.
type pool struct {
	size int
	// least is the score of the last candidate once the pool is full. It only rises.
	least atomic.Int64
	mu    sync.Mutex
	// best is in order.
	best []*Row
}

func (p *pool) init(size int) {
	p.size = size
	p.least.Store(math.MinInt16)
}

// leastScore returns the score below which a candidate has no chance. It takes no lock.
func (p *pool) leastScore() int { return int(p.least.Load()) }

// wouldTake reports whether an offer would change the pool. Once it is false for a candidate, it stays so.
func (p *pool) wouldTake(c *Row) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _, ok := p.placeOf(c)
	return ok
}

// placeOf returns where a candidate belongs, and where its near copy is or -1. It returns false if there is no place for it.
func (p *pool) placeOf(c *Row) (at, copied int, ok bool) {
	at, isHeld := slices.BinarySearchFunc(p.best, c, compare)
	copied = slices.IndexFunc(p.best, func(held *Row) bool { return held.Key == c.Key })
	return at, copied, !isHeld && at < p.size && (copied < 0 || copied >= at)
}

func (p *pool) offer(c Row) {
	p.mu.Lock()
	defer p.mu.Unlock()
	at, copied, ok := p.placeOf(&c)
	if !ok {
		return
	}
	if copied >= 0 {
		p.best = slices.Delete(p.best, copied, copied+1)
	}
	p.best = slices.Insert(p.best[:min(len(p.best), p.size-1)], at, c.clone())
	if len(p.best) == p.size {
		p.least.Store(int64(p.best[p.size-1].Score))
	}
}

// clone lets go of the text that the candidate was cut from.
func (c Row) clone() *Row {
	for _, text := range []*string{&c.Before, &c.Text, &c.After, &c.Bold, &c.File} {
		*text = strings.Clone(*text)
	}
	return &c
}

// pools holds the best that was found of one process so far.
type pools struct {
	process string
	of      [groups]pool
}

// newPools shares the places among the groups: a fifth for what looks like a definition, and the rest evenly.
// Sections, which few processes have, get twice as many beside them.
func newPools(process string, best int) *pools {
	p := &pools{process: process}
	definitions := max(1, best/5)
	p.of[defining].init(definitions)
	p.of[showing].init((best - definitions + 1) / 2)
	p.of[other].init((best - definitions) / 2)
	p.of[section].init(2 * best)
	return p
}
