package kernel

import "slices"

// A Window is that of package lattice: the scores of four states, and of the eight steps
// into them. State s follows state s>>1 through step s, or state s>>1|2 through step s|4.
type Window = struct {
	States [4]int16
	Steps  [8]int8
}

// Turns runs Viterbi's recurrence from state 3. It notes, in a byte for each state, which
// way the best path to it came: all zeros for the first, and all ones for the second.
func Turns(turns [][4]uint8, windows []Window) {
	const never, block = -1 << 28, 4096 // over so few windows no score overflows
	delta := [4]int32{never, never, never, 0}
	for some := range slices.Chunk(windows, block) {
		if vectorized {
			turnsAVX2(&delta, turns[:len(some)], some)
		} else {
			findTurns(&delta, turns[:len(some)], some)
		}
		top := slices.Max(delta[:])
		for state, score := range delta {
			delta[state] = max(score-top, never)
		}
		turns = turns[len(some):]
	}
}

func findTurns(delta *[4]int32, turns [][4]uint8, windows []Window) {
	d0, d1, d2, d3 := delta[0], delta[1], delta[2], delta[3]
	turns = turns[:len(windows)]
	for i, w := range windows {
		turn := &turns[i]
		e0 := better(d0+int32(w.Steps[0]), d2+int32(w.Steps[4]), &turn[0]) + int32(w.States[0])
		e1 := better(d0+int32(w.Steps[1]), d2+int32(w.Steps[5]), &turn[1]) + int32(w.States[1])
		d2 = better(d1+int32(w.Steps[2]), d3+int32(w.Steps[6]), &turn[2]) + int32(w.States[2])
		d3 = better(d1+int32(w.Steps[3]), d3+int32(w.Steps[7]), &turn[3]) + int32(w.States[3])
		d0, d1 = e0, e1
	}
	*delta = [4]int32{d0, d1, d2, d3}
}

// better returns the higher score, and notes if that is the second.
func better(a, b int32, turn *uint8) int32 {
	second := (a - b) >> 31
	*turn = uint8(second)
	return a - (a-b)&second
}
