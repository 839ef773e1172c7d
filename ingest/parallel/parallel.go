// Package parallel spreads independent jobs over all cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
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

// Map yields the result of a job on each item, in order. It holds only a few hundred items at a time, and ends at the first error.
func Map[In, Out any](ctx context.Context, items iter.Seq2[In, error], job func(In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var none Out
		chunk := make([]In, 0, 64*runtime.GOMAXPROCS(0))
		flush := func() bool {
			results := make([]Out, len(chunk))
			err := Each(ctx, len(chunk), "", nil, func(i int) (err error) {
				results[i], err = job(chunk[i])
				return err
			})
			if chunk = chunk[:0]; err != nil {
				yield(none, err)
				return false
			}
			for _, result := range results {
				if !yield(result, nil) {
					return false
				}
			}
			return true
		}
		for item, err := range items {
			if err != nil {
				yield(none, err)
				return
			}
			if chunk = append(chunk, item); len(chunk) == cap(chunk) && !flush() {
				return
			}
		}
		flush()
	}
}
