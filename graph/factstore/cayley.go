package factstore

import (
	"context"
	"fmt"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/quad"

	"procreason/graph"
)

// unlabelled is the source that a proof gives for a quad with no label.
const unlabelled = "the graph"

// OfCayley returns the facts of any Cayley store: the quad <ice> <becomes> <water> is becomes(ice, water), and its label
// is the fact's source. If some predicates are named, only their quads are read.
//
// Rules need facts that hold still, and Cayley has no snapshots. So the quads are read now, and kept in memory as
// numbers. Call OfCayley again to see later writes.
func OfCayley(ctx context.Context, qs cayley.QuadStore, predicates ...quad.Value) (Store, error) {
	r := &quadReader{qs: qs, assembler: graph.NewAssembler(), byLabel: map[string]*graph.Batch{}}
	if len(predicates) == 0 {
		if err := r.read(ctx, qs.QuadsAllIterator()); err != nil {
			return nil, err
		}
	}
	for _, predicate := range predicates {
		ref, err := qs.ValueOf(predicate)
		if ref != nil && err == nil {
			err = r.read(ctx, qs.QuadIterator(quad.Predicate, ref))
		}
		if err != nil {
			return nil, err
		}
	}
	if err := r.assembler.Finish(); err != nil {
		return nil, err
	}
	return newMemory(r.batches), nil
}

// termOf reads a value as an ingest of RDF does, so a Cayley graph that was loaded from an export has the same names.
func termOf(value quad.Value) graph.Term {
	term, _ := graph.ReadTerm(value)
	return term
}

// quadReader gathers quads into a batch for each label.
type quadReader struct {
	qs        cayley.QuadStore
	assembler *graph.Assembler
	byLabel   map[string]*graph.Batch
	batches   []*graph.Batch
}

func (r *quadReader) read(ctx context.Context, quads iterator.Shape) error {
	err := iterator.Iterate(ctx, quads).Each(func(ref cayley.Ref) error {
		q, err := r.qs.Quad(ref)
		if err != nil {
			return err
		}
		fact := graph.Quad{Subject: termOf(q.Subject), Predicate: termOf(q.Predicate).Text, Object: termOf(q.Object)}
		if err := r.assembler.Add(r.batch(q.Label), fact); err != nil {
			return fmt.Errorf("%s: %w", q.NQuad(), err)
		}
		return nil
	})
	if err == nil {
		err = ctx.Err() // Cayley may end a cancelled iteration without an error
	}
	return err
}

func (r *quadReader) batch(label quad.Value) *graph.Batch {
	source := unlabelled
	if label != nil {
		source = termOf(label).Text
	}
	if r.byLabel[source] == nil {
		r.byLabel[source] = graph.NewBatch(source)
		r.batches = append(r.batches, r.byLabel[source])
	}
	return r.byLabel[source]
}
