package graph

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/cayley/query/shape"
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

// patternShape is a step of a Cayley query that one scan answers.
type patternShape struct{ scan *scan }

func (p patternShape) BuildIterator(cayley.QuadStore) iterator.Shape { return p.scan }

func (p patternShape) Optimize(context.Context, shape.Optimizer) (shape.Shape, bool) { return p, false }

// OptimizeShape turns several fixed nodes of a quad into one index lookup, in place of an intersection of scans.
func (qs *QuadStore) OptimizeShape(_ context.Context, s shape.Shape) (shape.Shape, bool) {
	fixed := pattern{}
	switch s := s.(type) {
	case shape.QuadsAction:
		for d, ref := range s.Filter {
			if t, ok := termOfRef(ref); ok {
				fixed[d] = t
			}
		}
		if len(fixed) > 1 && len(fixed) == len(s.Filter) {
			return s.SimplifyFrom(patternShape{&scan{qs: qs, pattern: fixed}}), true
		}
	case shape.Quads:
		var rest shape.Quads
		for _, filter := range s {
			ref, _ := shape.One(filter.Values)
			_, taken := fixed[filter.Dir]
			if t, ok := termOfRef(ref); ok && !taken {
				fixed[filter.Dir] = t
			} else {
				rest = append(rest, filter)
			}
		}
		if lookup := (patternShape{&scan{qs: qs, pattern: fixed}}); len(fixed) > 1 && len(rest) == 0 {
			return lookup, true
		} else if len(fixed) > 1 {
			return shape.Intersect{lookup, rest}, true
		}
	}
	return s, false
}
