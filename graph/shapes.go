package graph

import (
	"context"
	"slices"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/cayley/query/shape"
	"github.com/cayleygraph/quad"
)

// OptimizeShape replaces the steps of a Cayley query that an index answers at once. Cayley calls it for each step, the
// innermost first. If a read fails here, the step stays as it is, and meets the error when it runs.
func (qs *QuadStore) OptimizeShape(_ context.Context, s shape.Shape) (shape.Shape, bool) {
	var better shape.Shape
	err := qs.read(func(v *quadView) {
		switch s := s.(type) {
		case shape.QuadsAction:
			better = qs.lookUpNodes(s)
		case shape.Quads:
			better = qs.lookUpQuads(s)
		case shape.Unique:
			better = v.unique(s)
		case shape.Intersect:
			better = v.withoutRepeats(s)
		case shape.Count:
			if ends, ok := s.Values.(farEnds); ok {
				_, count := v.facts(ends, 0)
				better = shape.Fixed{refs.PreFetched(quad.Int(count))}
			}
		case shape.Page:
			if ends, ok := s.From.(farEnds); ok && s.Skip == 0 {
				better = v.firstEnds(ends, int(s.Limit))
			}
		}
	})
	if err != nil || better == nil {
		return s, false
	}
	return better, true
}

// patternShape is a step that one scan answers.
type patternShape struct{ scan *scan }

func (p patternShape) BuildIterator(cayley.QuadStore) iterator.Shape { return p.scan }

func (p patternShape) Optimize(context.Context, shape.Optimizer) (shape.Shape, bool) { return p, false }

// lookUpNodes turns the fixed nodes of a quad into one index lookup, in place of an intersection of scans.
func (qs *QuadStore) lookUpNodes(s shape.QuadsAction) shape.Shape {
	fixed := pattern{}
	for d, ref := range s.Filter {
		if t, ok := termOfRef(ref); ok {
			fixed[d] = t
		}
	}
	if len(fixed) == 0 || len(fixed) < len(s.Filter) {
		return nil
	}
	return s.SimplifyFrom(patternShape{&scan{qs: qs, pattern: fixed}})
}

// lookUpQuads is lookUpNodes for a step that also has conditions of other kinds.
func (qs *QuadStore) lookUpQuads(s shape.Quads) shape.Shape {
	fixed, rest := pattern{}, shape.Quads{}
	for _, filter := range s {
		ref, _ := shape.One(filter.Values)
		_, taken := fixed[filter.Dir]
		if t, ok := termOfRef(ref); ok && !taken {
			fixed[filter.Dir] = t
		} else {
			rest = append(rest, filter)
		}
	}
	switch lookup := (patternShape{&scan{qs: qs, pattern: fixed}}); {
	case len(fixed) < 2:
		return nil
	case len(rest) == 0:
		return lookup
	default:
		return shape.Intersect{lookup, rest}
	}
}

// farEnds is the step Out(edge).Unique() or In(edge).Unique() from one node. It has one result for each fact that has
// the node in a column, so the index can count the results and give the first few, however many there are.
type farEnds struct {
	// Shape is the step as Cayley would run it, for any other use.
	shape.Shape
	key    Key
	column int
	node   Term
	// except leaves out the facts that also have the node in one of these columns.
	except []int
}

func (e farEnds) Optimize(context.Context, shape.Optimizer) (shape.Shape, bool) { return e, false }

// unique recognises a node's predicates, and its neighbours by one predicate.
func (v *quadView) unique(s shape.Unique) shape.Shape {
	if ends, ok := s.From.(farEnds); ok {
		return ends
	}
	from, _ := s.From.(shape.NodesFrom)
	lookup, ok := from.Quads.(patternShape)
	if !ok {
		return nil
	}
	fixed, start, end := lookup.scan.pattern, quad.Subject, quad.Object
	if _, ok := fixed[start]; !ok {
		start, end = end, start
	}
	node, hasNode := fixed[start]
	predicate, hasPredicate := fixed[quad.Predicate]
	switch {
	case !hasNode || start == quad.Subject && mayBeFactNode(node):
	case from.Dir == quad.Predicate && len(fixed) == 1:
		return nodesShape(v.edgesAt(node, start))
	case from.Dir == end && hasPredicate && len(fixed) == 2:
		if r, column := v.edge(predicate); r != nil && start == quad.Object && column >= 0 {
			return farEnds{Shape: s, key: r.key, column: column, node: node}
		} else if r != nil && r.key.Arity == 2 {
			return farEnds{Shape: s, key: r.key, column: 0, node: node}
		}
	}
	return nil
}

// withoutRepeats recognises farEnds followed by Except, where that leaves out the node itself (a loop), or the facts that
// have the node in another column.
func (v *quadView) withoutRepeats(s shape.Intersect) shape.Shape {
	i := slices.IndexFunc(s, func(part shape.Shape) bool {
		_, ok := part.(farEnds)
		return ok
	})
	if i < 0 {
		return nil
	}
	ends := s[i].(farEnds)
	ends.Shape, ends.except = shape.Unique{From: s}, slices.Clone(ends.except)
	for _, part := range slices.Concat(s[:i], s[i+1:]) {
		except, _ := part.(shape.Except)
		other, isEnds := except.Exclude.(farEnds)
		one, _ := shape.One(except.Exclude)
		switch {
		case except.From != (shape.AllNodes{}):
			return nil
		case ends.key.Arity == 2 && one == (nodeRef{ends.node}):
			if id, _ := v.Lookup(ends.node); v.Relation(ends.key).Has([]ID{id, id}) {
				ends.except = append(ends.except, 1-ends.column)
			}
		case ends.key.Arity != 2 && isEnds && other.key == ends.key && other.node == ends.node && other.except == nil:
			ends.except = append(ends.except, other.column)
		default:
			return nil
		}
	}
	return ends
}

// facts returns the first few facts of a step, flat, and the number of them all.
func (v *quadView) facts(e farEnds, limit int) (tuples []ID, count int) {
	r := v.Relation(e.key)
	id, ok := v.Lookup(e.node)
	if r == nil || !ok {
		return nil, 0
	}
	if len(e.except) == 0 {
		return v.sample(r, e.column, id, limit)
	}
	for tuple := range slices.Chunk(r.Match(e.column, id), e.key.Arity) {
		if slices.ContainsFunc(e.except, func(column int) bool { return tuple[column] == id }) {
			continue
		}
		if count++; count <= limit {
			tuples = append(tuples, tuple...)
		}
	}
	return tuples, count
}

func (v *quadView) firstEnds(e farEnds, limit int) shape.Shape {
	var ends []Term
	tuples, _ := v.facts(e, limit)
	for tuple := range slices.Chunk(tuples, e.key.Arity) {
		if e.key.Arity == 2 {
			ends = append(ends, v.Term(tuple[1-e.column]))
			continue
		}
		node := factNode(e.key.iri(), v.terms(make([]Term, len(tuple)), tuple))
		v.met.Store(node, factTuple{v.Relation(e.key), tuple})
		ends = append(ends, node)
	}
	return nodesShape(ends)
}

func nodesShape(nodes []Term) shape.Shape {
	if len(nodes) == 0 {
		return shape.Null{}
	}
	fixed := make(shape.Fixed, len(nodes))
	for i, node := range nodes {
		fixed[i] = nodeRef{node}
	}
	return fixed
}
