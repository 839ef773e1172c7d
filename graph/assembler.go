package graph

import (
	"fmt"
	"strconv"
)

// maxAssembledArity keeps one short line from claiming any amount of memory.
const maxAssembledArity = 1024

// Assembler turns quads back into facts, with a batch for each label.
type Assembler struct {
	newBatch func(label string) *Batch
	batches  map[string]*Batch
	order    []*Batch
	// A fact with a node waits until the input ends. Nodes numbers those facts, each by its shape's number and its node.
	nodes   interner
	pending []factEdges
	shapes  map[factShape]*shapeEdges
	terms   interner
}

type factShape struct {
	batch *Batch
	key   Key
}

// shapeEdges holds the arguments of a shape's facts: each term's number + 1, or 0 while its edge is missing.
type shapeEdges struct {
	factShape
	prefix string
	args   []ID
}

// factEdges gathers the edges of a fact's node.
type factEdges struct {
	shape       *shapeEdges
	line, first int
}

func (f factEdges) args() []ID { return f.shape.args[f.first:][:f.shape.key.Arity] }

// QuadError is a fault in the quad that was read from a line.
type QuadError struct {
	Line  int
	Cause string
}

func (e *QuadError) Error() string { return e.Cause }

// NewAssembler returns an assembler that calls newBatch for each new label.
func NewAssembler(newBatch func(label string) *Batch) *Assembler {
	return &Assembler{newBatch: newBatch, batches: map[string]*Batch{}, shapes: map[factShape]*shapeEdges{}}
}

// Add takes one quad. The edges of a fact's node may come in any order.
func (a *Assembler) Add(q Quad) error {
	batch := a.batches[q.Label]
	if batch == nil {
		batch = a.newBatch(q.Label)
		a.batches[q.Label], a.order = batch, append(a.order, batch)
	}
	key, argument := parsePredicate(q.Predicate)
	if argument < 0 {
		batch.At(q.Line)
		batch.AddFact(key, q.Subject, q.Object)
		return nil
	}
	if key.Arity > maxAssembledArity {
		return &QuadError{q.Line, fmt.Sprintf("a fact may have at most %d arguments", maxAssembledArity)}
	}
	fact := a.factOf(factShape{batch, key}, q)
	if argument == 0 {
		return nil
	}
	term, slot := a.terms.add(q.Object)+1, &fact.args()[argument-1]
	if *slot != 0 && *slot != term {
		return &QuadError{q.Line, fmt.Sprintf("this %s fact already has another argument %d", key, argument)}
	}
	*slot = term
	return nil
}

func (a *Assembler) factOf(of factShape, q Quad) factEdges {
	shape := a.shapes[of]
	if shape == nil {
		shape = &shapeEdges{factShape: of, prefix: strconv.Itoa(len(a.shapes)) + " "}
		a.shapes[of] = shape
	}
	n := a.nodes.add(Term{q.Subject.Kind, shape.prefix + q.Subject.Text})
	if int(n) == len(a.pending) {
		a.pending = append(a.pending, factEdges{shape, q.Line, len(shape.args)})
		shape.args = append(shape.args, make([]ID, of.key.Arity)...)
	}
	return a.pending[n]
}

// Batches ends the input and returns the facts, or an error if one lacks an argument.
func (a *Assembler) Batches() ([]*Batch, error) {
	var args []Term
	for _, fact := range a.pending {
		args = args[:0]
		for _, n := range fact.args() {
			if n != 0 {
				args = append(args, a.terms.term(n-1))
			}
		}
		key := fact.shape.key
		if len(args) < key.Arity {
			return nil, &QuadError{fact.line, fmt.Sprintf("this %s fact lacks %d of its arguments", key, key.Arity-len(args))}
		}
		fact.shape.batch.At(fact.line)
		fact.shape.batch.AddFact(key, args...)
	}
	return a.order, nil
}
