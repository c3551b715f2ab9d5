// Package memo remembers strings that are slow to work out, such as a rare word's lemma.
package memo

import (
	"strings"
	"sync/atomic"
)

// A Table has a fixed number of slots, and each keeps the last string that fell into it. The
// zero value is ready, and safe for concurrent use.
type Table struct {
	slots [1 << 15]atomic.Pointer[entry]
}

type entry struct {
	hash  uint64
	value string
}

// longest bounds the memory of a slot.
const longest = 64

// Get returns the string with a hash, and calls compute unless the table has it.
func (t *Table) Get(hash uint64, compute func() string) string {
	slot := &t.slots[hash%uint64(len(t.slots))]
	if e := slot.Load(); e != nil && e.hash == hash {
		return e.value
	}
	value := compute()
	if len(value) <= longest {
		slot.Store(&entry{hash, strings.Clone(value)}) // it may be part of a large text
	}
	return value
}
