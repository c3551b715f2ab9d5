package chars

import (
	"unsafe"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// A byPlace holds a 16-bit score for each place, in the unit of a window. As one number,
// all four take the instructions of one.
type byPlace uint64

const signs byPlace = 0x8000_8000_8000_8000 // and lattice.Barred in every place

// statesOf relies on the byte order, as model files do.
func statesOf(w *lattice.Window) *byPlace { return (*byPlace)(unsafe.Pointer(&w.States)) }

// inPlace returns a score in one place, and zero in the others.
func inPlace(place int, score int16) byPlace { return byPlace(uint16(score)) << (16 * place) }

// only returns the mask of a place.
func only(place int) byPlace { return inPlace(place, -1) }

func (a byPlace) plus(b byPlace) byPlace { return (a&^signs + b&^signs) ^ (a^b)&signs }

func (a *byPlace) bar(mask byPlace) { *a = *a&^mask | signs&mask }
