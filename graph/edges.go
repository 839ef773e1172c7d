package graph

import (
	"slices"
	"strings"

	"github.com/cayleygraph/quad"
)

// Edge returns the predicate of the quads that hold one column of a predicate's facts.
// A binary fact is a single quad, so both of its columns have the same one.
func (k Key) Edge(column int) quad.Value { return k.edge(column).Value() }

func (k Key) edge(column int) Term {
	if k.Arity == 2 {
		return termNamed(k.iri())
	}
	return termNamed(k.argumentIRI(min(column+1, k.Arity)))
}

// ParseEdge is the reverse of Key.Edge. The column is that of the quad's object, or -1 for a fact with no arguments.
func ParseEdge(predicate quad.Value) (key Key, column int) { return parseEdge(TermOf(predicate)) }

func parseEdge(predicate Term) (key Key, column int) {
	key, argument := parsePredicate(nameOf(predicate))
	if argument < 0 {
		return key, 1
	}
	return key, argument - 1
}

// edge returns the relation and the object's column for the quads with a predicate, or nil if there are none.
func (v *quadView) edge(predicate Term) (*Relation, int) {
	key, column := parseEdge(predicate)
	if key.edge(column) != predicate {
		return nil, 0 // another spelling of a name, which no quad here has
	}
	return v.Relation(key), column
}

// edgesAt returns the predicates of the quads that have a node as their subject or object. It leaves out the quads that
// lead from the node of a fact to its arguments, when asked about that node.
func (v *quadView) edgesAt(node Term, d quad.Direction) (predicates []Term) {
	id, stored := v.Lookup(node)
	for _, p := range v.generation.Predicates {
		r, first, last := v.Relation(p.Key), 0, p.Key.Arity-1
		switch {
		case r == nil || d == quad.Subject && p.Key.Arity != 2:
			continue
		case p.Key.Arity == 0 && node == Atom(p.Key.Name):
			predicates = append(predicates, p.Key.edge(0))
		case d == quad.Subject:
			last = 0
		case p.Key.Arity == 2:
			first = 1
		}
		for column := first; stored && column <= last; column++ {
			if _, count := v.sample(r, column, id, 0); count > 0 {
				predicates = append(predicates, p.Key.edge(column))
			}
		}
	}
	return predicates
}

// mentions reports whether any fact has a term as an argument.
func (v *quadView) mentions(id ID) bool {
	return slices.ContainsFunc(v.generation.Predicates, func(p PredicateInfo) bool {
		r := v.Relation(p.Key)
		for column := 0; r != nil && column < p.Key.Arity; column++ {
			if _, count := v.sample(r, column, id, 0); count > 0 {
				return true
			}
		}
		return false
	})
}

// factOf returns the fact that a node stands for, if it is the node of one.
func (v *quadView) factOf(node Term) (factTuple, bool) {
	if !mayBeFactNode(node) {
		return factTuple{}, false
	}
	if fact, ok := v.met.Load(node); ok {
		return fact.(factTuple), true
	}
	fact, ok := v.factNodes()[node]
	return fact, ok
}

// factNodeLength is the length of the names that factNode gives: the prefix and 24 hex digits.
const factNodeLength = len(factNodePrefix) + 24

func mayBeFactNode(t Term) bool {
	return t.Kind == KindBlank && strings.HasPrefix(t.Text, factNodePrefix) && len(t.Text) == factNodeLength
}

// hubFacts is the number of facts with one value in a column from which that value counts as a hub.
const hubFacts = 1024

type (
	hub struct {
		relation *Relation
		column   int
		id       ID
	}
	hubSample struct {
		tuples []ID
		count  int
	}
)

// sample is Relation.Sample, but remembers the answer for a hub. If several sources state a hub's facts, counting them
// means reading them all, and one page asks several times.
func (v *quadView) sample(r *Relation, column int, id ID, limit int) (tuples []ID, count int) {
	if limit > hubFacts {
		return r.Sample(column, id, limit)
	}
	if known, ok := v.hubs.Load(hub{r, column, id}); ok {
		tuples, count = known.(hubSample).tuples, known.(hubSample).count
	} else if tuples, count = r.Sample(column, id, hubFacts); count >= hubFacts {
		v.hubs.Store(hub{r, column, id}, hubSample{slices.Clone(tuples), count})
	}
	return tuples[:min(len(tuples), limit*r.key.Arity)], count
}
