// Package recent keeps values that are costly to make, from one call to the next.
package recent

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"procreason/graph"
)

// Values keeps the few values that were used last. Keys are compared deeply, so they may hold slices.
type Values[K, V any] struct {
	mu      sync.Mutex
	entries []entry[K, V] // the latest first
}

type entry[K, V any] struct {
	key   K
	value V
}

func (m *Values[K, V]) index(key K) int {
	return slices.IndexFunc(m.entries, func(e entry[K, V]) bool { return reflect.DeepEqual(e.key, key) })
}

// Find returns the value for a key, if it is kept.
func (m *Values[K, V]) Find(key K) (value V, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := m.index(key)
	if i < 0 {
		return value, false
	}
	found := m.entries[i]
	m.entries = slices.Insert(slices.Delete(m.entries, i, i+1), 0, found)
	return found.value, true
}

// Put keeps a value, and drops the one that has gone unused longest if there is no room.
func (m *Values[K, V]) Put(key K, value V) {
	const room = 5
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := m.index(key); i >= 0 {
		m.entries = slices.Delete(m.entries, i, i+1)
	} else if len(m.entries) == room {
		m.entries = m.entries[:room-1]
	}
	m.entries = slices.Insert(m.entries, 0, entry[K, V]{key, value})
}

// Get returns the value for a key, which it builds unless it is kept.
func (m *Values[K, V]) Get(key K, build func() (V, error)) (value V, err error) {
	value, ok := m.Find(key)
	if !ok {
		if value, err = build(); err == nil {
			m.Put(key, value)
		}
	}
	return value, err
}

// PerState holds a T for the latest state of a store. A commit makes a new state, and so drops what was kept.
type PerState[T any] struct{ latest atomic.Pointer[stateValue[T]] }

type stateValue[T any] struct {
	state *graph.Snapshot
	value T
}

// For returns the T for a snapshot's state, which is at first a zero one. Use it only while the snapshot is open.
func (p *PerState[T]) For(v *graph.Snapshot) *T {
	kept := p.latest.Load()
	if kept == nil || !kept.state.SameState(v) {
		kept = &stateValue[T]{state: v}
		p.latest.Store(kept)
	}
	return &kept.value
}
