package chars

import "github.com/hmmtag/hmmtag/hmm/lattice"

// A byPlace holds a score for each place, in the unit of a window, as the digits of one
// number in base 2¹⁶. So one addition adds all four.
//
//	| S: 16 bits | B: 16 | E: 16 | M: 16 |
type byPlace int64

func inPlace(place int, score int16) byPlace { return byPlace(score) << (16 * place) }

// unpack sets the scores of a window's states.
func (a byPlace) unpack(w *lattice.Window) {
	const signs = 0x8000_8000_8000_8000
	digits := (uint64(a) + signs) ^ signs // gives back what negative digits have borrowed from the next
	w.States[0] = int16(digits)
	w.States[1] = int16(digits >> 16)
	w.States[2] = int16(digits >> 32)
	w.States[3] = int16(digits >> 48)
}
