package eval

import (
	"sync"
	"sync/atomic"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// Store reads a snapshot as values, and keeps the relations and indexes that all machines share.
type Store struct {
	snapshot        *graph.Snapshot // nil if there is none
	numbers, sorted func() [][2]graph.ID

	mu       sync.RWMutex
	accesses map[accessKey]*access
}

type accessKey struct {
	relation *graph.Relation
	columns  logic.Mask
}

// access is a way into a stored relation: an index on some columns or, with none, all its rows.
type access struct {
	built sync.Once
	rows  []tuple.Value
	index atomic.Pointer[tuple.Index]
	// effort is what all machines have spent on searching the store for want of the index.
	effort atomic.Int64
}

// NewStore returns the Store for a snapshot, which may be nil.
func NewStore(snapshot *graph.Snapshot) *Store {
	return &Store{snapshot: snapshot, numbers: sync.OnceValue(snapshot.NumberIDs), sorted: sync.OnceValue(snapshot.SortedIDs)}
}

// Err returns the first damage that a read has met.
func (s *Store) Err() error {
	if s.snapshot == nil {
		return nil
	}
	return s.snapshot.Err()
}

// ids returns a number above every ID.
func (s *Store) ids() int {
	if s.snapshot == nil {
		return 0
	}
	return int(s.snapshot.MaxID()) + 1
}

func (s *Store) lookup(t graph.Term) (graph.ID, bool) {
	if s.snapshot == nil {
		return 0, false
	}
	return s.snapshot.Lookup(t)
}

// Value returns a term's value, if that is the same in every machine.
func (s *Store) Value(t graph.Term) (tuple.Value, bool) {
	if v, ok := unboxed(t); ok {
		return v, true
	}
	id, ok := s.lookup(t)
	return tuple.Value(id), ok
}

// ID returns the ID under which a value is stored.
func (m *Machine) ID(v tuple.Value) (graph.ID, bool) {
	if v.IsSymbol() {
		return graph.ID(v), v < tuple.Value(graph.MaxID)
	}
	return m.store.lookup(m.Term(v))
}

func (s *Store) appendValues(values []tuple.Value, ids []graph.ID) []tuple.Value {
	start := len(values)
	for _, id := range ids {
		values = append(values, tuple.Value(id))
	}
	for _, numbers := range s.numbers() {
		for i, id := range ids {
			if id-numbers[0] < numbers[1]-numbers[0] {
				if v, ok := unboxed(s.snapshot.Term(id)); ok {
					values[start+i] = v
				}
			}
		}
	}
	return values
}

func (s *Store) access(r *graph.Relation, columns logic.Mask) *access {
	key := accessKey{r, columns}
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

func (s *Store) all(r *graph.Relation) []tuple.Value {
	a := s.access(r, 0)
	a.built.Do(func() {
		if a.rows = blank; r.Key().Arity > 0 {
			ids := r.All()
			a.rows = s.appendValues(tuple.Make[tuple.Value](nil, len(ids))[:0], ids)
		}
	})
	return a.rows
}

func (s *Store) index(r *graph.Relation, columns logic.Mask) *tuple.Index {
	a := s.access(r, columns)
	a.built.Do(func() { a.index.Store(tuple.NewIndex(s.all(r), r.Key().Arity, columns.Columns(), nil)) })
	return a.index.Load()
}
