package chars

import (
	"unsafe"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// A byPlace holds a score for each place, in the unit of a window, as the digits of one
// number in base 2¹⁶. So one addition adds all four.
type byPlace int64

func inPlace(place int, score int16) byPlace { return byPlace(score) << (16 * place) }

// states is the memory of a window's States. It relies on the byte order, as model files do.
type states uint64

const signs states = 0x8000_8000_8000_8000 // and lattice.Barred in every place

func statesOf(w *lattice.Window) *states { return (*states)(unsafe.Pointer(&w.States)) }

// states gives back what negative digits have borrowed from their neighbours.
func (a byPlace) states() states { return (states(a) + signs) ^ signs }

// only returns the mask of a place.
func only(place int) states { return 0xffff << (16 * place) }

func (s *states) bar(mask states) { *s = *s&^mask | signs&mask }
