package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"procreason/graph"
	"procreason/query"
	"procreason/query/arith"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// background is the query engine's run over the background knowledge. A run serves one goroutine at a time.
type background struct {
	program   *query.Program
	catalogue []query.Predicate

	mu  sync.Mutex
	run *query.Run
	// err is the first failure of a call that was made during a search.
	err error
}

func openBackground(ctx context.Context, options query.Options) (*background, error) {
	program, err := query.Compile(options)
	if err != nil {
		return nil, err
	}
	catalogue, err := program.Predicates()
	if err != nil {
		return nil, err
	}
	run, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	return &background{program: program, catalogue: catalogue, run: run}, nil
}

func (b *background) term(v tuple.Value) graph.Term {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.run.Term(v)
}

func (b *background) number(v tuple.Value) arith.Number {
	switch {
	case v.IsFloat():
		return arith.Float(v.Float())
	case v.IsInt():
		return arith.Int(v.Int())
	}
	return arith.Of(b.term(v))
}

func (b *background) compare(x, y tuple.Value) int { return arith.Compare(b.number(x), b.number(y)) }

// call sorts its rows by their text, since the engine's own order depends on which goroutine asked first.
func (b *background) call(key graph.Key, given logic.Mask, values []tuple.Value) []tuple.Value {
	b.mu.Lock()
	defer b.mu.Unlock()
	cells, err := b.run.Call(key.Name, key.Arity, given, values)
	b.err = cmp.Or(b.err, err)
	rows := slices.Collect(slices.Chunk(cells, key.Arity))
	slices.SortFunc(rows, func(x, y []tuple.Value) int {
		return slices.CompareFunc(x, y, func(v, w tuple.Value) int {
			s, t := b.run.Term(v), b.run.Term(w)
			return cmp.Or(strings.Compare(s.Text, t.Text), cmp.Compare(s.Kind, t.Kind))
		})
	})
	return slices.Concat(rows...)
}
