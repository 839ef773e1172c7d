// Package parallel spreads independent jobs over all cores.
package parallel

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"procreason/graph"
)

// Each runs a job for each number below n, and reports it as a stage of work. It stops at the first error.
func Each(ctx context.Context, n int, stage string, progress graph.Progress, job func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken, done atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				if err := job(i); err != nil {
					return err
				}
				progress.Report(stage, done.Add(1), int64(n))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Map yields the result of a job on each item, in order, and ends at the first error. It works a little ahead of
// its reader, so it holds only some dozens of items for each core. No job outlasts it.
func Map[In, Out any](ctx context.Context, items iter.Seq2[In, error], job func(In) (Out, error)) iter.Seq2[Out, error] {
	const perCore, ahead = 16, 2
	return func(yield func(Out, error) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var queue []*chunk[In, Out]
		for c := range chunks[In, Out](items, perCore*runtime.GOMAXPROCS(0)) {
			running.Go(func() { c.run(ctx, job) })
			if queue = append(queue, c); len(queue) > ahead {
				if !queue[0].deliver(yield) {
					return
				}
				queue = slices.Delete(queue, 0, 1)
			}
		}
		for _, c := range queue {
			if !c.deliver(yield) {
				return
			}
		}
	}
}

// chunk is a run of items. Once done is closed, it holds their results, unless a job failed.
type chunk[In, Out any] struct {
	items   []In
	results []Out
	err     error
	done    chan struct{}
}

// chunks cuts items into runs. An error among them ends the last.
func chunks[In, Out any](items iter.Seq2[In, error], size int) iter.Seq[*chunk[In, Out]] {
	return func(yield func(*chunk[In, Out]) bool) {
		c := &chunk[In, Out]{done: make(chan struct{})}
		for item, err := range items {
			if c.err = err; err != nil {
				break
			}
			if c.items = append(c.items, item); len(c.items) == size {
				if !yield(c) {
					return
				}
				c = &chunk[In, Out]{done: make(chan struct{})}
			}
		}
		yield(c)
	}
}

func (c *chunk[In, Out]) run(ctx context.Context, job func(In) (Out, error)) {
	defer close(c.done)
	results := make([]Out, len(c.items))
	err := Each(ctx, len(c.items), "", nil, func(i int) (err error) {
		results[i], err = job(c.items[i])
		return err
	})
	if c.err = cmp.Or(err, c.err); err == nil {
		c.results = results
	}
}

func (c *chunk[In, Out]) deliver(yield func(Out, error) bool) bool {
	<-c.done
	for _, result := range c.results {
		if !yield(result, nil) {
			return false
		}
	}
	if c.err != nil {
		var none Out
		yield(none, c.err)
	}
	return c.err == nil
}
