package lattice

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// A Window scores one item of a sequence that is to be cut into runs, in units of
// [Eighth]. The index of a step has three bits, from the highest: whether there is a
// cut before the previous item, before this one, and after this one. The two low
// bits are the item's state.
type Window struct {
	States [4]int16
	Steps  [8]int8
}

const (
	// Eighth is the unit of a window's scores.
	Eighth = Nat / 8
	// Barred is the score of a state that an item must not have.
	Barred = math.MinInt16
)

// The bits of a state. There is always a cut before the first item, which counts as
// following a run of one, and on both sides of the last.
const (
	CutAfter = 1 << iota
	CutBefore
	alone = CutBefore | CutAfter
)

// Cuts returns the state of each item on the best path. Some path must be
// free of barred states, and the other scores within 100 nats of zero.
func (l *Lattice) Cuts(windows []Window) []uint8 {
	l.cuts, l.turns = resize(l.cuts, len(windows)), resize(l.turns, len(windows))
	cuts, turns := l.cuts[:len(windows)], l.turns[:len(windows)]
	kernel.Turns(turns, unsafe.Slice((*kernel.Window)(unsafe.SliceData(windows)), len(windows)))
	at := uint32(8 * alone) // the bit at which the state's turn starts
	for i := len(cuts) - 1; i >= 0; i-- {
		cuts[i], at = uint8(at/8), at>>1&(8*CutAfter)|binary.LittleEndian.Uint32(turns[i][:])>>(at%32)&(8*CutBefore)
	}
	return cuts
}

var noBonuses = Table{0, 1 << 16, 2 << 16, 3 << 16}

// LayCuts sets out every step of a sequence. Candidate k of each position is state k.
func (l *Lattice) LayCuts(windows []Window) {
	l.reset(noBonuses)
	for i, w := range windows {
		states, links := l.add(4)
		before := len(links) / 4
		for k := range states {
			states[k] = State(k)
			for j := range before {
				from := j
				if i == 0 {
					from = alone
				}
				links[k*before+j] = link{score: (Score(w.States[k]) + Score(w.Steps[from>>1<<2|k])) * Eighth}
				if from&1 != k>>1 || w.States[k] == Barred || i == len(windows)-1 && k != alone {
					links[k*before+j].score = Impossible
				}
			}
		}
	}
}
