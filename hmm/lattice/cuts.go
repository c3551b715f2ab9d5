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
	l.cuts, l.turns = resize(l.cuts, len(windows)), resize(l.turns, len(windows))
	cuts, turns := l.cuts[:len(windows)], l.turns[:len(windows)]
	findTurns(turns, windows)
	state := uint(alone)
	for i := len(cuts) - 1; i >= 0; i-- {
		cuts[i], state = uint8(state), state>>1|uint(turns[i][state&3])&CutBefore
	}
	return cuts
}

// findTurns notes, in a byte for each state s, which way the best path to it came: zeros
// from state s>>1 through step s, or ones from state s>>1|2 through step s|4.
func findTurns(turns [][4]uint8, windows []Window) {
	const never = -1 << 40
	var d0, d1, d2, d3 int64 = never, never, never, 0 // δ by state
	turns = turns[:len(windows)]
	for i, w := range windows {
		turn := &turns[i]
		e0 := better(d0+int64(w.Steps[0]), d2+int64(w.Steps[4]), &turn[0]) + int64(w.States[0])
		e1 := better(d0+int64(w.Steps[1]), d2+int64(w.Steps[5]), &turn[1]) + int64(w.States[1])
		d2 = better(d1+int64(w.Steps[2]), d3+int64(w.Steps[6]), &turn[2]) + int64(w.States[2])
		d3 = better(d1+int64(w.Steps[3]), d3+int64(w.Steps[7]), &turn[3]) + int64(w.States[3])
		d0, d1 = e0, e1
	}
}

// better returns the higher score, and notes if that is the second.
func better(a, b int64, turn *uint8) int64 {
	second := (a - b) >> 63
	*turn = uint8(second)
	return a - (a-b)&second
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
