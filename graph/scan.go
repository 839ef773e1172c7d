package graph

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
)

// scan is Cayley's iterator over the quads that match a pattern, or over all nodes.
type scan struct {
	qs      *QuadStore
	pattern pattern
	nodes   bool
}

func (s *scan) String() string {
	if s.nodes {
		return "Nodes"
	}
	return fmt.Sprint("Quads ", s.pattern)
}

func (s *scan) Iterate() iterator.Scanner                       { return &cursor{scan: s} }
func (s *scan) Lookup() iterator.Index                          { return &cursor{scan: s} }
func (s *scan) Optimize(context.Context) (iterator.Shape, bool) { return s, false }
func (s *scan) SubIterators() []iterator.Shape                  { return nil }

func (s *scan) Stats(context.Context) (iterator.Costs, error) {
	costs := iterator.Costs{ContainsCost: 1, NextCost: 1}
	err := s.qs.read(func(v *quadView) {
		if s.nodes {
			costs.Size.Value = int64(v.MaxID())
		} else {
			costs.Size.Value = v.estimate(s.pattern)
		}
	})
	return costs, err
}

// cursor is one pass over a scan.
type cursor struct {
	*scan
	next   func() (refs.Ref, bool)
	stop   func()
	result refs.Ref
	err    error
}

func (c *cursor) all(yield func(refs.Ref) bool) {
	err := c.qs.read(func(v *quadView) {
		if c.nodes {
			v.nodes(func(t Term) bool { return v.Err() == nil && yield(nodeRef{t}) })
		} else {
			v.quads(c.pattern)(func(q Quad) bool { return v.Err() == nil && yield(q.ref()) })
		}
	})
	c.err = cmp.Or(c.err, err)
}

func (c *cursor) Next(ctx context.Context) (ok bool) {
	if c.err = cmp.Or(c.err, ctx.Err()); c.err != nil {
		return false
	}
	if c.next == nil {
		c.next, c.stop = iter.Pull(c.all)
	}
	c.result, ok = c.next()
	return ok
}

func (c *cursor) Contains(_ context.Context, ref refs.Ref) (found bool) {
	if r, ok := ref.(quadRef); ok {
		found = !c.nodes && c.pattern.matches(r)
	} else if _, ok := ref.(nodeRef); ok {
		found = c.nodes
	} else if t, ok := termOfRef(ref); ok && c.nodes {
		c.err = cmp.Or(c.err, c.qs.read(func(v *quadView) { found = v.hasNode(t) }))
	}
	if c.result = nil; found {
		c.result = ref
	}
	return found
}

func (c *cursor) Result() refs.Ref               { return c.result }
func (c *cursor) Err() error                     { return c.err }
func (c *cursor) NextPath(context.Context) bool  { return false }
func (c *cursor) TagResults(map[string]refs.Ref) {}

func (c *cursor) Close() error {
	if c.stop != nil {
		c.stop()
	}
	return nil
}
