// Package neighbours finds the facts around a node by walking Cayley's paths. The browser and the REPL show them.
//
// A binary fact is one edge. Any other fact is a node of its own, with an edge to each of its arguments.
package neighbours

import (
	"cmp"
	"context"
	"slices"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/query/path"
	"github.com/cayleygraph/quad"

	"procreason/graph"
)

// Group is the facts of one predicate that have a node in one column.
type Group struct {
	Key    graph.Key
	Column int
	Count  int
	// Facts holds the arguments of the first few.
	Facts [][]graph.Term
}

// Around returns the facts that mention a node, by predicate and column. A fact that has the node in several columns
// stands only under the first. limit says how many facts of a predicate to read; all are counted.
func Around(ctx context.Context, qs cayley.QuadStore, node graph.Term, limit func(graph.Key) int) ([]Group, error) {
	from, err := start(qs, node)
	if from == nil {
		return nil, err
	}
	all, err := from.groups(ctx)
	if err != nil {
		return nil, err
	}
	var groups []Group
	for i, g := range all {
		ends := from.step(g.Key, g.Column)
		for _, earlier := range all[:i] {
			if earlier.Key == g.Key {
				ends = ends.Except(from.seenFrom(earlier))
			}
		}
		ends = ends.Unique()
		count, err := ends.Clone().Count().Iterate(ctx).FirstValue(qs) // Count and Limit change the path that they are called on
		if err != nil {
			return nil, err
		}
		if n, _ := count.(quad.Int); n > 0 {
			g.Count = int(n)
			if g.Facts, err = from.facts(ctx, ends, g, limit(g.Key)); err != nil {
				return nil, err
			}
			groups = append(groups, g)
		}
	}
	return groups, nil
}

// Facts returns the arguments of the first few facts of a predicate that have a node in a column.
func Facts(ctx context.Context, qs cayley.QuadStore, key graph.Key, column int, node graph.Term, limit int) ([][]graph.Term, error) {
	from, err := start(qs, node)
	if from == nil {
		return nil, err
	}
	return from.facts(ctx, from.step(key, column), Group{Key: key, Column: column}, limit)
}

// origin is the node at which walks start.
type origin struct {
	qs   cayley.QuadStore
	node graph.Term
	path *path.Path
}

// start returns nil if no quad has the node.
func start(qs cayley.QuadStore, node graph.Term) (*origin, error) {
	value := node.Value()
	ref, err := qs.ValueOf(value)
	if ref == nil || err != nil || graph.TermOf(value) != node { // the last is a misspelt number or literal
		return nil, err
	}
	return &origin{qs, node, path.StartPathNodes(qs, ref)}, nil
}

// groups lists in order the predicates and columns in which the node stands.
func (o *origin) groups(ctx context.Context) (groups []Group, err error) {
	out, err := o.path.OutPredicates().Iterate(ctx).AllValues(o.qs)
	if err != nil {
		return nil, err
	}
	for _, edge := range out {
		if key, _ := graph.ParseEdge(edge); key.Arity == 2 {
			groups = append(groups, Group{Key: key})
		}
	}
	in, err := o.path.InPredicates().Iterate(ctx).AllValues(o.qs)
	for _, edge := range in {
		if key, column := graph.ParseEdge(edge); column >= 0 {
			groups = append(groups, Group{Key: key, Column: column})
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		// A user's predicate may have the name of a built-in one, but never its edge.
		return cmp.Or(cmp.Compare(a.Key.Name, b.Key.Name), a.Key.Arity-b.Key.Arity, cmp.Compare(a.Key.Edge(0).String(), b.Key.Edge(0).String()), a.Column-b.Column)
	})
	return groups, err
}

// step leads to one node for each fact that has the origin in a column: the other end of an edge, or the fact's own node.
// It is Unique because each source that states a fact has quads of its own.
func (o *origin) step(key graph.Key, column int) *path.Path {
	if key.Arity == 2 && column == 0 {
		return o.path.Out(key.Edge(column)).Unique()
	}
	return o.path.In(key.Edge(column)).Unique()
}

// seenFrom leads to where a later step would end for the facts that an earlier group holds. An edge that both leaves and
// enters the origin is a loop, and so ends at the origin.
func (o *origin) seenFrom(earlier Group) *path.Path {
	if earlier.Key.Arity == 2 {
		return o.path
	}
	return o.step(earlier.Key, earlier.Column)
}

// facts turns the first few results of a step into facts.
func (o *origin) facts(ctx context.Context, step *path.Path, g Group, limit int) (facts [][]graph.Term, err error) {
	if limit == 0 {
		return nil, nil // to Cayley, 0 is no limit
	}
	err = step.Clone().Limit(int64(limit)).Iterate(ctx).Paths(false).EachValuePair(o.qs, func(end cayley.Ref, value quad.Value) error {
		args := make([]graph.Term, g.Key.Arity)
		if facts = append(facts, args); len(args) != 2 {
			return o.readArguments(ctx, end, args)
		}
		args[g.Column], args[1-g.Column] = o.node, graph.TermOf(value)
		return nil
	})
	return facts, err
}

// readArguments follows the edges from the node of a fact, until it has seen each argument once.
func (o *origin) readArguments(ctx context.Context, fact cayley.Ref, args []graph.Term) error {
	edges := o.qs.QuadIterator(quad.Subject, fact).Iterate()
	defer edges.Close()
	for seen := map[int]bool{}; len(seen) < len(args) && edges.Next(ctx); {
		q, err := o.qs.Quad(edges.Result())
		if err != nil {
			return err
		}
		if key, column := graph.ParseEdge(q.Predicate); key.Arity == len(args) {
			args[column], seen[column] = graph.TermOf(q.Object), true
		}
	}
	return edges.Err()
}
