// Package memo remembers what is costly to read again, within a bound.
package memo

import "sync"

// A Map holds at most Max values, and forgets them all to make room. It is safe for concurrent use.
type Map[V any] struct {
	Max int

	mu     sync.Mutex
	values map[string]V
}

// Get returns a value, if it is remembered.
func (m *Map[V]) Get(key string) (V, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, known := m.values[key]
	return value, known
}

// Put remembers one.
func (m *Map[V]) Put(key string, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) >= m.Max {
		m.values = map[string]V{}
	}
	m.values[key] = value
}
