// Package parallel spreads independent jobs over all cores.
package parallel

import (
	"cmp"
	"context"
	"iter"
	"runtime"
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
	return mapAhead(ctx, items, 48, job)
}

// MapRuns is Map for a job that takes a run of items at once, and returns a result for each. A run ends once the sizes of
// its items add up to runSize.
func MapRuns[In, Out any](ctx context.Context, items iter.Seq2[In, error], size func(In) int, runSize int, job func([]In) ([]Out, error)) iter.Seq2[Out, error] {
	runs := func(yield func([]In, error) bool) {
		var run []In
		total := 0
		for item, err := range items {
			if err != nil {
				yield(nil, err)
				return
			}
			if run, total = append(run, item), total+size(item); total >= runSize {
				if !yield(run, nil) {
					return
				}
				run, total = nil, 0
			}
		}
		if run != nil {
			yield(run, nil)
		}
	}
	return func(yield func(Out, error) bool) {
		for results, err := range mapAhead(ctx, runs, 12, job) {
			if err != nil {
				yield(*new(Out), err)
				return
			}
			for _, result := range results {
				if !yield(result, nil) {
					return
				}
			}
		}
	}
}

func mapAhead[In, Out any](ctx context.Context, items iter.Seq2[In, error], aheadPerCore int, job func(In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// Both hold each task: one until a worker takes it, and the other until it is yielded.
		cores := runtime.GOMAXPROCS(0)
		waiting, inOrder := make(chan *task[In, Out], aheadPerCore*cores), make(chan *task[In, Out], aheadPerCore*cores)
		defer close(waiting)
		for range cores {
			workers.Go(func() {
				for t := range waiting {
					t.run(ctx, job)
				}
			})
		}
		for item, err := range items {
			t := &task[In, Out]{item: item, err: err, done: make(chan struct{})}
			waiting <- t
			if inOrder <- t; err != nil {
				break
			}
			if len(inOrder) == cap(inOrder) && !(<-inOrder).deliver(yield) {
				return
			}
		}
		for len(inOrder) > 0 {
			if !(<-inOrder).deliver(yield) {
				return
			}
		}
	}
}

// task is an item that has its result, or an error, once done is closed.
type task[In, Out any] struct {
	item   In
	result Out
	err    error
	done   chan struct{}
}

func (t *task[In, Out]) run(ctx context.Context, job func(In) (Out, error)) {
	defer close(t.done)
	if t.err = cmp.Or(t.err, ctx.Err()); t.err == nil {
		t.result, t.err = job(t.item)
	}
}

func (t *task[In, Out]) deliver(yield func(Out, error) bool) bool {
	<-t.done
	return yield(t.result, t.err) && t.err == nil
}
