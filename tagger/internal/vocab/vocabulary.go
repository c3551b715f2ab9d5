package vocab

import (
	"hash/maphash"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/flat"
)

// A Vocabulary numbers strings in the order in which it first meets them.
// The zero value is empty.
type Vocabulary struct {
	Names []string
	ids   flat.Map[uint64, int32] // by hash, counted from 1
}

var seed = maphash.MakeSeed()

// search returns the key that name has or would get, and its number or -1.
func (v *Vocabulary) search(name string) (key uint64, id int) {
	for key = maphash.String(seed, name) >> 1; ; key++ { // should two hashes be equal
		id = int(v.ids.Get(key)) - 1
		if id < 0 || v.Names[id] == name {
			return key, id
		}
	}
}

// Add returns the number of name, which it gets now if it is new.
func (v *Vocabulary) Add(name string) int {
	key, id := v.search(name)
	if id < 0 {
		id = len(v.Names)
		v.Names = append(v.Names, strings.Clone(name)) // or it would keep a whole block of input alive
		*v.ids.At(key) = int32(len(v.Names))
	}
	return id
}

// Find returns the number of name, if it has one.
func (v *Vocabulary) Find(name string) (id int, found bool) {
	_, id = v.search(name)
	return max(id, 0), id >= 0
}

// Len returns how many strings there are.
func (v *Vocabulary) Len() int { return len(v.Names) }
