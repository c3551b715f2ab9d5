package counts

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// The encoding is a run of unsigned varints: each vocabulary as its size and
// its strings, then each table as its size and its events. An event is the
// distance from the key before, then twice its count, or one more than twice
// its number of grains if the count has a fraction. Released models hold it,
// so it can only be added to.

func (c *Counts) vocabularies() []*vocab.Vocabulary {
	return []*vocab.Vocabulary{&c.Words, &c.States, &c.Tags, &c.Units, &c.Entries}
}

func (c *Counts) tables() []*Table { return append(c.Tables(), c.Listed, c.Classes, c.Frequencies) }

// Encode returns the counts as bytes.
func (c *Counts) Encode() []byte {
	var out []byte
	for _, v := range c.vocabularies() {
		out = binary.AppendUvarint(out, uint64(v.Len()))
		for _, name := range v.Names {
			out = append(binary.AppendUvarint(out, uint64(len(name))), name...)
		}
	}
	for _, t := range c.tables() {
		events, last := t.Sorted(), Key(0)
		out = binary.AppendUvarint(out, uint64(len(events)))
		for _, e := range events {
			count := uint64(e.Count) << 1
			if e.Count != math.Floor(e.Count) {
				count = uint64(e.Count*grain)<<1 | 1
			}
			out, last = binary.AppendUvarint(binary.AppendUvarint(out, uint64(e.Key-last)), count), e.Key
		}
	}
	return out
}

var errDamaged = errors.New("its counts are damaged")

// Decode undoes Encode. Memory grows only as the data is read, and every key is
// checked to lie inside the vocabularies.
func Decode(data []byte) (*Counts, error) {
	c, ok := New(), true
	next := func() uint64 {
		n, size := binary.Uvarint(data)
		data, ok = data[max(0, size):], ok && size > 0
		return n
	}
	for _, v := range c.vocabularies() {
		for id, n := 0, next(); ok && uint64(id) < n; id++ {
			size := next()
			if size > uint64(len(data)) || v.Add(string(data[:size])) != id {
				return nil, errDamaged
			}
			data = data[size:]
		}
	}
	for _, t := range c.tables() {
		for key, n := Key(0), next(); ok && n > 0; n-- {
			if key += Key(next()); key > math.MaxInt64 {
				return nil, errDamaged
			}
			if count := next(); count&1 == 0 {
				*t.At(key) = float64(count >> 1)
			} else {
				*t.At(key) = float64(count>>1) / grain
			}
		}
	}
	if !ok || !c.consistent() {
		return nil, errDamaged
	}
	return c, nil
}

// Limits on what keys can name.
const (
	MaxStates  = 20000
	MaxClasses = 256
	MaxMatches = 1 << 12
	Steps      = 8
)

func (c *Counts) consistent() bool {
	within := func(t *Table, items, states, neighbours int) bool {
		for k := range t.All() {
			if k.Item() >= items || int(k.State()) >= states || int(k.Neighbour()) >= neighbours {
				return false
			}
		}
		return true
	}
	words, states := c.Words.Len(), c.States.Len()
	return states <= MaxStates && c.Units.Len() <= math.MaxUint16 && within(c.Pairs, c.Units.Len(), c.Units.Len(), Steps) &&
		within(c.Emissions, words, states, 1) && within(c.Before, words, states, states) &&
		within(c.After, words, states, states) && within(c.Trigrams, states, states, states) &&
		within(c.Matches, MaxMatches, Steps, 1) && within(c.Listed, words, c.Tags.Len(), 1) &&
		within(c.Classes, words, MaxClasses, 1) && within(c.Frequencies, c.Entries.Len(), 1, 1)
}
