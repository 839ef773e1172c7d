package eval

import (
	"sync"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// Store reads a snapshot as values, and keeps the relations and indexes that all machines share.
type Store struct {
	snapshot        *graph.Snapshot // nil if there is none
	numbers, sorted func() [][2]graph.ID
	relations       sync.Map // graph.Key to func() []tuple.Value
	indexes         sync.Map // indexKey to func() *tuple.Index
}

type indexKey struct {
	relation graph.Key
	columns  logic.Mask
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

// ordersByID reports whether two stored terms are known to be in the order of their IDs, without reading them.
func (s *Store) ordersByID(a, b graph.ID) bool {
	for _, ids := range s.sorted() {
		if size := ids[1] - ids[0]; a-ids[0] < size {
			return b-ids[0] < size
		}
	}
	return false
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

// once returns the entry of a map, which the first caller makes.
func once[K comparable, V any](entries *sync.Map, key K, build func() V) V {
	entry, _ := entries.LoadOrStore(key, sync.OnceValue(build))
	return entry.(func() V)()
}

func (s *Store) all(r *graph.Relation) []tuple.Value {
	return once(&s.relations, r.Key(), func() []tuple.Value {
		if r.Key().Arity == 0 {
			return []tuple.Value{0}
		}
		ids := r.All()
		return s.appendValues(make([]tuple.Value, 0, len(ids)), ids)
	})
}

func (s *Store) index(r *graph.Relation, columns logic.Mask) *tuple.Index {
	return once(&s.indexes, indexKey{r.Key(), columns}, func() *tuple.Index {
		return tuple.NewIndex(s.all(r), r.Key().Arity, columns.Columns(), nil)
	})
}
