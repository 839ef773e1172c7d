package learn

import (
	"encoding/binary"
	"sync"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/tuple"
)

// relation holds the rows of one predicate. It is safe for concurrent use.
type relation struct {
	key graph.Key
	id  int
	// needsInputs is set if the predicate only answers calls with bound arguments.
	needsInputs bool
	// cells are all the rows, unless the engine is set: then it is asked for those of each call.
	cells  []tuple.Value
	engine *background

	mu      sync.RWMutex
	indexes map[logic.Mask]index
	answers map[string][]tuple.Value
}

// finder returns the rows that hold a key in some columns.
type finder func(key []tuple.Value) []tuple.Value

func (r *relation) setRows(cells []tuple.Value) {
	r.cells, r.indexes = cells, map[logic.Mask]index{}
}

func (r *relation) finder(columns []int) finder {
	switch {
	case r.engine != nil:
		given := maskOf(columns)
		return func(key []tuple.Value) []tuple.Value { return r.call(given, key) }
	case len(columns) == 0:
		return func([]tuple.Value) []tuple.Value { return r.cells }
	}
	return r.index(columns).Lookup
}

// index is a relation's rows by some columns.
type index struct {
	*tuple.Index
	// widest is the most rows under one key.
	widest int
}

func (r *relation) index(columns []int) index {
	r.mu.Lock()
	defer r.mu.Unlock()
	x, built := r.indexes[maskOf(columns)]
	if !built {
		x.Index = tuple.NewIndex(r.cells, r.key.Arity, columns, nil)
		for group := range x.Groups() {
			x.widest = max(x.widest, len(x.Group(group))/r.key.Arity)
		}
		r.indexes[maskOf(columns)] = x
	}
	return x
}

// fewRows is how many rows take less time to read through than a key of several columns takes to hash.
const fewRows = 8

// keyFor returns the columns by which to find a mode's rows, out of those whose values are known.
func (r *relation) keyFor(m *mode, known []int) []int {
	if r.engine != nil {
		return m.inputs
	}
	for i := range known {
		if len(known) > 1 && r.index(known[i:i+1]).widest <= fewRows {
			return known[i : i+1]
		}
	}
	return known
}

func maskOf(columns []int) (mask logic.Mask) {
	for _, column := range columns {
		mask |= 1 << column
	}
	return mask
}

// call asks the engine once for each key.
func (r *relation) call(given logic.Mask, key []tuple.Value) []tuple.Value {
	name := binary.AppendUvarint(make([]byte, 0, 64), uint64(given))
	for _, v := range key {
		name = binary.LittleEndian.AppendUint64(name, uint64(v))
	}
	r.mu.RLock()
	rows, known := r.answers[string(name)]
	r.mu.RUnlock()
	if !known {
		rows = r.engine.call(r.key, given, key)
		r.mu.Lock()
		r.answers[string(name)] = rows
		r.mu.Unlock()
	}
	return rows
}
