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
	cuts := l.cuts
	findTurns(cuts, windows)
	state := uint8(alone)
	for i := len(cuts) - 1; i >= 0; i-- {
		turn := cuts[i] >> state & 1
		cuts[i] = state
		state = turn<<1 | state>>1
	}
	return cuts
}

// findTurns runs Viterbi's recurrence. State s follows state s>>1 through step s, or state
// s>>1|2 through step s|4. Bit s of an item's turns is set if the second way is better.
func findTurns(turns []uint8, windows []Window) {
	const never = math.MinInt64 / 4
	var d0, d1, d2, d3 int64 = never, never, never, 0 // the best score in each state
	turns = turns[:len(windows)]
	for i := range windows {
		w := &windows[i]
		e0, t0 := better(d0+int64(w.Steps[0]), d2+int64(w.Steps[4]))
		e1, t1 := better(d0+int64(w.Steps[1]), d2+int64(w.Steps[5]))
		turn := t0&1 | t1&2
		e2, t2 := better(d1+int64(w.Steps[2]), d3+int64(w.Steps[6]))
		e3, t3 := better(d1+int64(w.Steps[3]), d3+int64(w.Steps[7]))
		turns[i] = turn | t2&4 | t3&8
		d0, d1 = e0+int64(w.States[0]), e1+int64(w.States[1])
		d2, d3 = e2+int64(w.States[2]), e3+int64(w.States[3])
	}
}

// better returns the higher score, and all ones if that is the second. A branch here
// would be a toss-up.
func better(a, b int64) (best int64, second uint8) {
	return max(a, b), uint8((a - b) >> 63)
}

var noBonuses = table{0, 1 << 16, 2 << 16, 3 << 16}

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
