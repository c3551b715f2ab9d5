// Package flat is a hash map for numbers that is only added to. Training spends much of
// its time on such maps, and this one is quicker to fill, copy and merge than the built-in.
package flat

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Map takes any key but the largest. The zero value is empty.
type Map[K ~uint64, V ~int32 | ~float64] struct {
	slots []slot[K, V] // a power of two, at most three quarters of them in use
	n     int
	seed  uint64 // differs between maps, or adding keys in another map's order would pile them up
}

type slot[K, V any] struct {
	inverse K // the key's bits inverted, so that 0 marks an empty slot
	value   V
}

// find returns the slot where a key is or would go.
func (m *Map[K, V]) find(key K) *slot[K, V] {
	high, low := bits.Mul64(uint64(key)^m.seed, 0x9e3779b97f4a7c15)
	for i := high ^ low; ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; s.inverse == ^key || s.inverse == 0 {
			return s
		}
	}
}

// Get returns the value of a key, or 0.
func (m *Map[K, V]) Get(key K) V {
	if m.n == 0 {
		return 0
	}
	return m.find(key).value
}

// At returns the place of a key's value, which is valid until the next call.
func (m *Map[K, V]) At(key K) *V {
	if 4*m.n >= 3*len(m.slots) {
		m.Grow(m.n + 1)
	}
	s := m.find(key)
	if s.inverse == 0 {
		s.inverse = ^key
		m.n++
	}
	return &s.value
}

// Grow makes room for so many keys in all.
func (m *Map[K, V]) Grow(keys int) {
	if 4*keys < 3*len(m.slots) {
		return
	}
	old := m.slots
	m.slots = make([]slot[K, V], 1<<bits.Len(uint(4*keys/3+4)))
	if old == nil {
		m.seed = rand.Uint64()
	}
	for _, s := range old {
		if s.inverse != 0 {
			*m.find(^s.inverse) = s
		}
	}
}

// Len returns the number of keys.
func (m *Map[K, V]) Len() int { return m.n }

// All yields the keys and values in no fixed order.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, s := range m.slots {
			if s.inverse != 0 && !yield(^s.inverse, s.value) {
				return
			}
		}
	}
}

// Clone returns an independent copy.
func (m *Map[K, V]) Clone() Map[K, V] {
	return Map[K, V]{slots: slices.Clone(m.slots), n: m.n, seed: m.seed}
}
