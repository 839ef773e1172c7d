package graph

import (
	"context"
	"errors"
	"slices"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/quad"
)

// ApplyDeltas adds and deletes quads in one commit. It writes anew each source that it changes. A quad that was read
// from a file still goes with that file afterwards, and one that is added belongs to no file.
func (qs *QuadStore) ApplyDeltas(deltas []cayley.Delta, ignore cayley.IgnoreOpts) error {
	if qs.store == nil {
		return errors.New("a snapshot cannot be changed: write through Store.QuadStore")
	}
	ctx := context.Background()
	_, err := qs.store.Update(ctx, func(v *Snapshot) (Change, error) { return changeFor(v, deltas, ignore) })
	if err != nil {
		return err
	}
	v, err := qs.store.View(ctx)
	if err != nil {
		return err
	}
	qs.mu.Lock()
	defer qs.mu.Unlock()
	old := qs.view
	qs.view = newQuadView(v)
	return old.Close()
}

// editedPart is one part of a source, as quads that can be added and deleted.
type editedPart struct {
	Source
	lines   map[quadRef]int
	changed bool
}

// loadParts returns the parts of a label. The first is the one that no file of quads holds, and may be new.
func loadParts(v *Snapshot, label string) []*editedPart {
	parts := []*editedPart{{Source: Source{Name: label}, lines: map[quadRef]int{}}}
	for _, s := range v.where(func(s Source) bool { return s.Name == label }).Sources() {
		part := &editedPart{Source: s, lines: map[quadRef]int{}}
		for q := range newQuadView(v.where(func(other Source) bool { return other == s })).quads(nil) {
			part.lines[q.ref()] = q.Line
		}
		if s.key() == parts[0].key() {
			parts[0] = part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func applyDelta(parts []*editedPart, r quadRef, action cayley.Procedure, ignore cayley.IgnoreOpts) error {
	holders := slices.DeleteFunc(slices.Clone(parts), func(part *editedPart) bool {
		_, held := part.lines[r]
		return !held
	})
	switch held := len(holders) > 0; {
	case action == cayley.Add && !held:
		parts[0].lines[r], parts[0].changed = 0, true
	case action == cayley.Add && !ignore.IgnoreDup:
		return cayley.ErrQuadExists
	case action == cayley.Delete && !held && !ignore.IgnoreMissing:
		return cayley.ErrQuadNotExist
	case action == cayley.Delete:
		for _, part := range holders {
			delete(part.lines, r)
			part.changed = true
		}
	case action != cayley.Add:
		return cayley.ErrInvalidAction
	}
	return nil
}

func changeFor(v *Snapshot, deltas []cayley.Delta, ignore cayley.IgnoreOpts) (Change, error) {
	var all []*editedPart
	byLabel := map[string][]*editedPart{}
	for _, delta := range deltas {
		if !delta.Quad.IsValid() {
			return Change{}, &cayley.DeltaError{Delta: delta, Err: quad.ErrInvalid}
		}
		r := refOf(delta.Quad)
		if byLabel[r.Label] == nil {
			byLabel[r.Label] = loadParts(v, r.Label)
			all = append(all, byLabel[r.Label]...)
		}
		if err := applyDelta(byLabel[r.Label], r, delta.Action, ignore); err != nil {
			return Change{}, &cayley.DeltaError{Delta: delta, Err: err}
		}
	}
	change, assembler := Change{onlyParts: true}, NewAssembler()
	for _, part := range all {
		if !part.changed {
			continue
		}
		if len(part.lines) == 0 {
			change.Drop = append(change.Drop, part.Source)
			continue
		}
		batch := part.newBatch()
		change.Put = append(change.Put, batch)
		for r, line := range part.lines {
			r.Line = line
			if err := assembler.Add(batch, Quad(r)); err != nil {
				return Change{}, err
			}
		}
	}
	return change, assembler.Finish()
}

// NewQuadWriter returns a writer that commits all its quads when it is closed.
func (qs *QuadStore) NewQuadWriter() (quad.WriteCloser, error) { return &quadWriter{qs: qs}, nil }

type quadWriter struct {
	qs     *QuadStore
	deltas []cayley.Delta
}

func (w *quadWriter) WriteQuad(q quad.Quad) error {
	_, err := w.WriteQuads([]quad.Quad{q})
	return err
}

func (w *quadWriter) WriteQuads(quads []quad.Quad) (int, error) {
	for _, q := range quads {
		w.deltas = append(w.deltas, cayley.Delta{Quad: q, Action: cayley.Add})
	}
	return len(quads), nil
}

func (w *quadWriter) Close() error {
	deltas := w.deltas
	w.deltas = nil
	return w.qs.ApplyDeltas(deltas, cayley.IgnoreOpts{IgnoreDup: true})
}
