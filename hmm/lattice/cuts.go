package lattice

import "math"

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
	l.cuts = resize(l.cuts, len(windows))
	cuts := l.cuts[:len(windows)]
	const never = -1 << 40
	var d0, d1, d2, d3 int64 = never, never, never, 0 // δ by state
	for i := range windows {
		// State s comes from s>>1 or s>>1|2, through window entry s or s|4.
		w, own := &windows[i].Steps, &windows[i].States
		var b0, b1, b2, b3 uint8
		from0, from1, from2, from3 := d0, d1, d2, d3
		d0, b0 = better(from0+int64(w[0]), from2+int64(w[4]))
		d1, b1 = better(from0+int64(w[1]), from2+int64(w[5]))
		d2, b2 = better(from1+int64(w[2]), from3+int64(w[6]))
		d3, b3 = better(from1+int64(w[3]), from3+int64(w[7]))
		d0, d1, d2, d3 = d0+int64(own[0]), d1+int64(own[1]), d2+int64(own[2]), d3+int64(own[3])
		cuts[i] = b0 | b1<<1 | b2<<2 | b3<<3
	}
	state := uint8(alone)
	for i := len(cuts) - 1; i >= 0; i-- {
		cuts[i], state = state, state>>1|cuts[i]>>(state&3)&1<<1
	}
	return cuts
}

// better returns the higher score, and 1 if that is the second.
func better(a, b int64) (int64, uint8) { return max(a, b), uint8(uint64(a-b) >> 63) }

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
