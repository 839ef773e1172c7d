package graph

import "fmt"

// maxAssembledArity keeps one short line from claiming any amount of memory.
const maxAssembledArity = 1024

// Assembler turns quads back into facts, with a batch for each label.
type Assembler struct {
	newBatch func(label string) *Batch
	batches  map[string]*Batch
	order    []*Batch
	nodes    map[nodeKey]*factEdges
	pending  []*factEdges
}

type nodeKey struct {
	node  Term
	table *batchTable
}

// factEdges gathers the edges of a fact's node.
type factEdges struct {
	table         *batchTable
	line, missing int
	args          []uint32 // each term's number in the batch + 1
}

// QuadError is a fault in the quad that was read from a line.
type QuadError struct {
	Line  int
	Cause string
}

func (e *QuadError) Error() string { return e.Cause }

// NewAssembler returns an assembler that calls newBatch for each new label.
func NewAssembler(newBatch func(label string) *Batch) *Assembler {
	return &Assembler{newBatch: newBatch, batches: map[string]*Batch{}, nodes: map[nodeKey]*factEdges{}}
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
	id := nodeKey{q.Subject, batch.table(key)}
	node := a.nodes[id]
	if node == nil {
		if key.Arity > maxAssembledArity {
			return &QuadError{q.Line, fmt.Sprintf("a fact may have at most %d arguments", maxAssembledArity)}
		}
		node = &factEdges{table: id.table, line: q.Line, missing: key.Arity, args: make([]uint32, key.Arity)}
		a.nodes[id], a.pending = node, append(a.pending, node)
	}
	if argument == 0 {
		return nil
	}
	term, slot := batch.terms.add(q.Object)+1, &node.args[argument-1]
	if *slot == 0 {
		*slot, node.missing = term, node.missing-1
	} else if *slot != term {
		return &QuadError{q.Line, fmt.Sprintf("this %s fact already has another argument %d", key, argument)}
	}
	return nil
}

// Batches ends the input and returns the facts, or an error if one lacks an argument.
func (a *Assembler) Batches() ([]*Batch, error) {
	for _, node := range a.pending {
		if node.missing > 0 {
			return nil, &QuadError{node.line, fmt.Sprintf("this %s fact lacks %d of its arguments", node.table.key, node.missing)}
		}
		for _, term := range node.args {
			node.table.rows = append(node.table.rows, term-1)
		}
		node.table.rows = append(node.table.rows, uint32(node.line))
	}
	return a.order, nil
}
