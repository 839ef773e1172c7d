package query_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"procreason/query"
)

// meter measures an evaluation's work without a clock: the engine looks at its context once in so many rows.
type meter struct {
	context.Context
	looks atomic.Int64
}

func (m *meter) Err() error {
	m.looks.Add(1)
	return nil
}

func TestManyBoundCallsCostAboutAsMuchAsTheWholeRelation(t *testing.T) {
	const nodes = 4000
	var text strings.Builder
	for i := range nodes {
		fmt.Fprintf(&text, "edge(%d, %d).\n", i, i+1)
	}
	// Only the nodes below 3000 lead to a mark. To walk the chain from each node would take 500 looks.
	text.WriteString(`mark(3000, here).
		leads(X, M) :- mark(X, M).
		leads(X, M) :- edge(X, Y), leads(Y, M).
		lost(X) :- edge(X, _), \+ leads(X, _).`)
	program, work := must(compile(text.String(), query.Options{})), &meter{Context: t.Context()}
	run := must(program.Start(work))
	defer run.Close()
	if lost := must(run.Count(must(program.Prepare("lost(X)")))); lost != 999 || work.looks.Load() > 60 {
		t.Errorf("%d nodes are lost, after %d looks; want 999, after at most 60", lost, work.looks.Load())
	}
}
