package reason

import (
	"reflect"
	"slices"
	"sync"
)

// memo keeps the few costly values that were used last.
type memo[K, V any] struct {
	mu      sync.Mutex
	entries []entry[K, V] // the latest first
}

type entry[K, V any] struct {
	key   K
	value V
}

func (m *memo[K, V]) index(key K) int {
	return slices.IndexFunc(m.entries, func(e entry[K, V]) bool { return reflect.DeepEqual(e.key, key) })
}

func (m *memo[K, V]) find(key K) (value V, ok bool) {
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

func (m *memo[K, V]) put(key K, value V) {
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

func (m *memo[K, V]) get(key K, build func() (V, error)) (value V, err error) {
	value, ok := m.find(key)
	if !ok {
		if value, err = build(); err == nil {
			m.put(key, value)
		}
	}
	return value, err
}
