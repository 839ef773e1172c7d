package eval

import (
	"sync"
	"sync/atomic"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// Store turns stored IDs into values, and keeps the rows and indexes that all of a program's machines share.
type Store struct {
	facts     factstore.Store // nil if there is none
	shortcuts factstore.Shortcuts

	mu       sync.RWMutex
	accesses map[accessKey]*access

	shared sharedResults
}

type accessKey struct {
	predicate *logic.Predicate
	columns   logic.Mask
}

// access is a way into a stored relation: an index on some columns or, with no columns, all its rows.
type access struct {
	// building is held while the rows are read. A read that fails leaves nothing here, so the next run tries again.
	building sync.Mutex
	rows     []tuple.Value
	index    atomic.Pointer[tuple.Index]
	// effort is what all machines have spent on searching the store because the index was not yet built.
	effort atomic.Int64
}

// noShortcuts gives the answers that are safe for any store.
type noShortcuts struct{}

func (noShortcuts) HighestID() graph.ID         { return 0 }
func (noShortcuts) SkipToNumber([]graph.ID) int { return 0 }
func (noShortcuts) InOrder(_, _ graph.ID) bool  { return false }

// NewStore returns the Store for some facts, which may be nil.
func NewStore(facts factstore.Store) *Store {
	shortcuts, ok := facts.(factstore.Shortcuts)
	if !ok {
		shortcuts = noShortcuts{}
	}
	return &Store{facts: facts, shortcuts: shortcuts}
}

// read returns the result of a read from the store. If the read failed, it stops the evaluation, and Guard returns the error.
func read[T any](result T, err error) T {
	if err != nil {
		panic(stop{err})
	}
	return result
}

// Trim lets the facts' store forget some of what it has read.
func (s *Store) Trim() {
	if t, ok := s.facts.(factstore.Trimmer); ok {
		t.Trim()
	}
}

// ids returns the size of an array that has a place for each ID. Without shortcuts, most IDs lie beyond it.
func (s *Store) ids() int { return int(s.shortcuts.HighestID()) + 1 }

func (s *Store) lookup(t graph.Term) (graph.ID, error) {
	if s.facts == nil {
		return 0, nil
	}
	return s.facts.Lookup(t)
}

// Value returns the value of a small number or a stored term, which is the same in every machine.
// For any other term it returns 0.
func (s *Store) Value(t graph.Term) (tuple.Value, error) {
	if v, ok := unboxed(t); ok {
		return v, nil
	}
	id, err := s.lookup(t)
	return tuple.Value(id), err
}

// ID returns the ID under which a value is stored, if it is.
func (m *Machine) ID(v tuple.Value) (graph.ID, bool) {
	if v.IsSymbol() {
		return graph.ID(v), v < tuple.Value(graph.MaxID)
	}
	id := read(m.store.lookup(m.Term(v)))
	return id, id != 0
}

// Origins says where a row of a stored predicate was stated.
func (m *Machine) Origins(p *logic.Predicate, row []tuple.Value) []graph.Origin {
	ids := make([]graph.ID, len(row))
	for i, v := range row {
		ids[i], _ = m.ID(v)
	}
	return read(p.Relation.Origins(ids))
}

// appendValues appends the values of some IDs. An ID is its own value, unless it stands for a number.
func (s *Store) appendValues(values []tuple.Value, ids []graph.ID) []tuple.Value {
	start := len(values)
	for _, id := range ids {
		values = append(values, tuple.Value(id))
	}
	for i := s.shortcuts.SkipToNumber(ids); i < len(ids); i += 1 + s.shortcuts.SkipToNumber(ids[i+1:]) {
		if v, ok := unboxed(read(s.facts.Term(ids[i]))); ok {
			values[start+i] = v
		}
	}
	return values
}

func (s *Store) access(p *logic.Predicate, columns logic.Mask) *access {
	key := accessKey{p, columns}
	s.mu.RLock()
	a := s.accesses[key]
	s.mu.RUnlock()
	if a != nil {
		return a
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.accesses[key] == nil {
		put(&s.accesses, key, &access{})
	}
	return s.accesses[key]
}

// all returns the rows of a stored predicate, which it reads once.
func (s *Store) all(p *logic.Predicate) []tuple.Value { return s.rows(p, true) }

// rows is like all, but keeps the rows that it has to read only if it is told to.
func (s *Store) rows(p *logic.Predicate, keep bool) []tuple.Value {
	if p.Arity == 0 {
		return blank
	}
	a := s.access(p, 0)
	a.building.Lock()
	defer a.building.Unlock()
	rows := a.rows
	if rows == nil {
		ids := read(p.Relation.All())
		if rows = s.appendValues(tuple.Make[tuple.Value](nil, len(ids))[:0], ids); keep {
			a.rows = rows
		}
	}
	return rows
}

// index returns an index on some columns of a stored predicate, which it builds once.
func (s *Store) index(p *logic.Predicate, columns logic.Mask) *tuple.Index {
	a := s.access(p, columns)
	a.building.Lock()
	defer a.building.Unlock()
	if a.index.Load() == nil {
		// The rows are in the order of the first column. An index on that shares them, and any other has its own copy.
		a.index.Store(tuple.NewIndex(s.rows(p, columns == 1), p.Arity, columns.Columns(), nil))
	}
	return a.index.Load()
}
