package graph

import (
	"fmt"
	"hash/maphash"
	"slices"
)

// maxAssembledArity keeps one short line from claiming any amount of memory.
const maxAssembledArity = 1024

// Assembler turns quads back into facts.
type Assembler struct {
	// open holds the facts that still lack an edge. Of a finished fact only hashes are kept, to check an edge that is
	// stated again: closed maps the hash of its node to the place in digests where the hashes of its arguments start.
	open    map[factKey]*factEdges
	closed  map[uint64]int
	digests []uint32
	seed    maphash.Seed
}

type factKey struct {
	batch *Batch
	key   Key
	node  Term
}

// factEdges gathers the edges of a fact's node.
type factEdges struct {
	edges []factEdge
	line  int
}

type factEdge struct {
	argument int
	term     Term
}

// QuadError is a fault in the quad that was read from a line.
type QuadError struct {
	Line  int
	Cause string
}

func (e *QuadError) Error() string { return e.Cause }

// NewAssembler returns an assembler that has seen no quad.
func NewAssembler() *Assembler {
	return &Assembler{open: map[factKey]*factEdges{}, closed: map[uint64]int{}, seed: maphash.MakeSeed()}
}

// Add takes one quad for a batch. The edges of a fact's node may come in any order.
func (a *Assembler) Add(batch *Batch, q Quad) error {
	key, argument := parsePredicate(q.Predicate)
	if argument < 0 {
		batch.At(q.Line)
		batch.AddFact(key, q.Subject, q.Object)
		return nil
	}
	if key.Arity > maxAssembledArity {
		return &QuadError{q.Line, fmt.Sprintf("a fact may have at most %d arguments", maxAssembledArity)}
	}
	if !a.addEdge(factKey{batch, key, q.Subject}, argument, q.Object, q.Line) {
		return &QuadError{q.Line, fmt.Sprintf("this %s fact already has another argument %d", key, argument)}
	}
	return nil
}

// addEdge reports whether an edge agrees with the earlier ones. Argument 0 is the edge of a fact that has none.
func (a *Assembler) addEdge(node factKey, argument int, term Term, line int) bool {
	digest := maphash.Comparable(a.seed, node)
	if first, done := a.closed[digest]; done {
		return argument == 0 || a.digests[first+argument-1] == uint32(maphash.Comparable(a.seed, term))
	}
	fact := a.open[node]
	if fact == nil {
		fact = &factEdges{line: line}
		a.open[node] = fact
	}
	if argument > 0 {
		i, repeated := slices.BinarySearchFunc(fact.edges, argument, func(e factEdge, argument int) int { return e.argument - argument })
		if repeated {
			return fact.edges[i].term == term
		}
		fact.edges = slices.Insert(fact.edges, i, factEdge{argument, term})
	}
	if len(fact.edges) == node.key.Arity {
		a.closed[digest] = len(a.digests)
		args := make([]Term, len(fact.edges))
		for i, edge := range fact.edges {
			args[i], a.digests = edge.term, append(a.digests, uint32(maphash.Comparable(a.seed, edge.term)))
		}
		node.batch.At(fact.line)
		node.batch.AddFact(node.key, args...)
		delete(a.open, node)
	}
	return true
}

// Finish ends the input, and returns an error for the first fact that lacks an argument.
func (a *Assembler) Finish() error {
	var first *QuadError
	for node, fact := range a.open {
		if first == nil || fact.line < first.Line {
			first = &QuadError{fact.line, fmt.Sprintf("this %s fact lacks %d of its arguments", node.key, node.key.Arity-len(fact.edges))}
		}
	}
	if first != nil {
		return first
	}
	return nil
}
