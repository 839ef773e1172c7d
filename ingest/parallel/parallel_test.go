package parallel

import (
	"errors"
	"iter"
	"sync/atomic"
	"testing"
)

var errBroken = errors.New("broken")

// upTo yields the numbers below n, and then an error if it is given one.
func upTo(n int, end error) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := range n {
			if !yield(i, nil) {
				return
			}
		}
		if end != nil {
			yield(0, end)
		}
	}
}

func TestMapKeepsTheOrderUpToAnError(t *testing.T) {
	for _, n := range []int{0, 1, 10_000} {
		for _, end := range []error{nil, errBroken} {
			var last error
			got := 0
			for double, err := range Map(t.Context(), upTo(n, end), func(i int) (int, error) { return 2 * i, nil }) {
				if last = err; err == nil && double == 2*got {
					got++
				}
			}
			if got != n || !errors.Is(last, end) {
				t.Errorf("%d of %d results in order, and the error %v for %v", got, n, last, end)
			}
		}
	}
}

func TestNoJobOutlastsAMapThatFails(t *testing.T) {
	const n = 1_000_000
	var started, ended atomic.Int64
	var last error
	for _, last = range Map(t.Context(), upTo(n, nil), func(i int) (int, error) {
		started.Add(1)
		defer ended.Add(1)
		if i == 100 {
			return 0, errBroken
		}
		return i, nil
	}) {
	}
	if !errors.Is(last, errBroken) || started.Load() != ended.Load() || started.Load() == n {
		t.Errorf("error %v, after %d jobs started and %d ended", last, started.Load(), ended.Load())
	}
}
