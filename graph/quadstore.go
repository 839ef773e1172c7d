package graph

import (
	"context"
	"fmt"
	"sync"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/quad"
)

// QuadStore is a store as a Cayley graph.QuadStore. A quad's label is its source.
// It shows the store as it was when it was made, or at its own last write.
type QuadStore struct {
	store *Store
	mu    sync.Mutex
	view  *quadView
}

var _ cayley.QuadStore = (*QuadStore)(nil)

// QuadStore opens the store for Cayley's iterators, paths and query languages. The caller closes it.
func (s *Store) QuadStore(ctx context.Context) (*QuadStore, error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	return &QuadStore{store: s, view: newQuadView(v)}, nil
}

// QuadStore returns the snapshot as a Cayley store that refuses writes. Closing either closes both.
func (v *Snapshot) QuadStore() *QuadStore { return &QuadStore{view: newQuadView(v)} }

// read runs a function on the current view, which stays open meanwhile even if a write replaces it.
func (qs *QuadStore) read(use func(*quadView)) error {
	qs.mu.Lock()
	v := qs.view
	err := v.generation.acquire()
	qs.mu.Unlock()
	if err != nil {
		return err
	}
	defer v.generation.release()
	use(v)
	return v.Err()
}

// Close lets go of the store's files.
func (qs *QuadStore) Close() error {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return qs.view.Close()
}

// ValueOf returns the reference for a value, or nil if no quad has it.
func (qs *QuadStore) ValueOf(value quad.Value) (ref cayley.Ref, err error) {
	if value == nil {
		return nil, nil
	}
	err = qs.read(func(v *quadView) {
		if t := TermOf(value); v.hasNode(t) {
			ref = nodeRef{t}
		}
	})
	return ref, err
}

func termOfRef(ref cayley.Ref) (Term, bool) {
	switch r := ref.(type) {
	case nodeRef:
		return r.Term, true
	case refs.PreFetchedValue:
		return TermOf(r.NameOf()), true
	}
	return Term{}, false
}

// NameOf returns the value of a node's reference.
func (qs *QuadStore) NameOf(ref cayley.Ref) (quad.Value, error) {
	if t, ok := termOfRef(ref); ok {
		return t.Value(), nil
	}
	return nil, nil
}

// Quad returns the quad of a quad's reference.
func (qs *QuadStore) Quad(ref cayley.Ref) (q quad.Quad, err error) {
	for _, d := range quad.Directions {
		node, err := qs.QuadDirection(ref, d)
		if err != nil {
			return q, err
		}
		if t, ok := termOfRef(node); ok {
			q.Set(d, t.Value())
		}
	}
	return q, nil
}

// QuadDirection returns one node of a quad.
func (qs *QuadStore) QuadDirection(ref cayley.Ref, d quad.Direction) (cayley.Ref, error) {
	r, ok := ref.(quadRef)
	if !ok {
		return nil, fmt.Errorf("%T is not a quad of this store", ref)
	}
	if t, ok := r.get(d); ok {
		return nodeRef{t}, nil
	}
	return nil, nil
}

// QuadIterator iterates over the quads that have a node in a direction.
func (qs *QuadStore) QuadIterator(d quad.Direction, ref cayley.Ref) iterator.Shape {
	if t, ok := termOfRef(ref); ok {
		return &scan{qs: qs, pattern: pattern{d: t}}
	}
	return iterator.NewNull()
}

// QuadIteratorSize estimates the size of QuadIterator.
func (qs *QuadStore) QuadIteratorSize(ctx context.Context, d quad.Direction, ref cayley.Ref) (refs.Size, error) {
	costs, err := qs.QuadIterator(d, ref).Stats(ctx)
	return costs.Size, err
}

// QuadsAllIterator iterates over every quad.
func (qs *QuadStore) QuadsAllIterator() iterator.Shape { return &scan{qs: qs} }

// NodesAllIterator iterates over every value in any direction of any quad.
func (qs *QuadStore) NodesAllIterator() iterator.Shape { return &scan{qs: qs, nodes: true} }

// Stats counts nodes and quads. An exact count reads them all.
func (qs *QuadStore) Stats(_ context.Context, exact bool) (stats cayley.Stats, err error) {
	stats.Nodes.Exact, stats.Quads.Exact = exact, exact
	err = qs.read(func(v *quadView) {
		if !exact {
			stats.Nodes.Value, stats.Quads.Value = int64(v.MaxID()), v.estimate(nil)
			return
		}
		for range v.nodes {
			stats.Nodes.Value++
		}
		for range v.quads(nil) {
			stats.Quads.Value++
		}
	})
	return stats, err
}
