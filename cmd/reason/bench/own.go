package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"procreason/graph"
	"procreason/query"
	"procreason/reason"
)

// ownEngine is reason in the comparison.
type ownEngine struct {
	*bench
	view    *graph.Snapshot
	program *query.Program
}

const (
	networkStore = "network"
	shapesFile   = "shapes.dl"
	ownRules     = recursions + "children(P, count(X)) :- parent(X, P).\n"
)

func (b *bench) loadReason(ctx context.Context) (*ownEngine, error) {
	if err := os.WriteFile(b.path(shapesFile), []byte(ownRules), 0o644); err != nil {
		return nil, err
	}
	r, err := reason.Open(reason.Options{Store: b.path(networkStore)})
	if err != nil {
		return nil, err
	}
	if err := r.Init(ctx, reason.BuiltinNone); err != nil {
		return nil, err
	}
	if _, err := r.Ingest(ctx, b.path(factsFile)); err != nil {
		return nil, err
	}
	e := &ownEngine{bench: b}
	if e.view, err = r.View(ctx); err != nil {
		return nil, err
	}
	if e.program, err = reason.Compile(e.view, query.Options{Files: []query.Source{{Name: shapesFile, Text: ownRules}}}); err != nil {
		e.close()
	}
	return e, err
}

func (e *ownEngine) name() string { return "reason" }

func (e *ownEngine) close() { _ = e.view.Close() }

func (e *ownEngine) cold(s shape) command {
	c := e.reason(networkStore, "query", "--format", "tsv", "--rules", e.path(shapesFile), s.goal)
	c.env = []string{fmt.Sprint("GOMAXPROCS=", e.threads)}
	return c
}

func (e *ownEngine) repeat(ctx context.Context, s shape, times int) (elapsed time.Duration, count int, err error) {
	start := time.Now()
	for range times {
		goal, err := e.program.Prepare(s.goal)
		if err != nil {
			return 0, 0, err
		}
		run, err := e.program.Start(ctx) // never closed, as that would hand its results on to the next run
		if err != nil {
			return 0, 0, err
		}
		if count, err = run.Count(goal); err != nil {
			return 0, 0, err
		}
	}
	return time.Since(start), count, nil
}
