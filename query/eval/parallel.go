package eval

import (
	"runtime"
	"sync"
	"sync/atomic"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// ParallelRows is the least number of starting rows for which more cores pay. Tests lower it.
var ParallelRows = 50_000

// piecesPerWorker cuts the job into many small pieces, so that one slow piece does not leave the other workers idle.
const piecesPerWorker = 64

// share does a job that consists of independent items. It uses several cores if the procedure allows that and there are
// enough rows. The answers come in the order of the items either way.
//
// prepare is called once for each worker, with its machine and the set for its results. It returns the function that
// does the items in a range.
func (m *Machine) share(p *plan.Procedure, rows, items int, answers *tuple.Set, reserve int, prepare func(*Machine, *tuple.Set) func(from, to int)) {
	workers := min(runtime.GOMAXPROCS(0), 1+rows/ParallelRows)
	if !p.Parallel || workers == 1 {
		answers.Reserve(reserve)
		prepare(m, answers)(0, items)
		return
	}
	pieces := make([][]tuple.Value, workers*piecesPerWorker)
	jobs := make([]func() error, workers)
	var next atomic.Int64
	for i := range jobs {
		worker := m.fork()
		found := tuple.NewSet(answers.Width, worker.Borrow)
		found.Reserve(reserve / workers)
		do := prepare(worker, found) // not in the goroutine: it may add symbols for the rules' constants
		jobs[i] = func() error {
			return worker.Guard(func() {
				for n := int(next.Add(1)) - 1; n < len(pieces); n = int(next.Add(1)) - 1 {
					start := len(found.Cells)
					do(n*items/len(pieces), (n+1)*items/len(pieces))
					pieces[n] = found.Cells[start:]
				}
			})
		}
	}
	errs := make([]error, workers)
	var running sync.WaitGroup
	for i, job := range jobs {
		running.Go(func() { errs[i] = job() })
	}
	running.Wait()
	total := 0
	for _, err := range errs {
		if err != nil {
			panic(stop{err})
		}
	}
	for _, piece := range pieces {
		total += len(piece)
	}
	answers.Reserve(total)
	for _, piece := range pieces {
		answers.AppendAll(piece)
	}
}

// fork returns a machine for another goroutine of this run. It may read the symbols, but must add none.
func (m *Machine) fork() *Machine {
	return &Machine{Symbols: m.Symbols, store: m.store, ctx: m.ctx, limit: m.limit, spent: m.spent, effort: m.effort}
}
