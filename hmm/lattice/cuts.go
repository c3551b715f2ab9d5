package lattice

import (
	"math"
	"slices"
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

// never is the score of a state that no path reaches. Adding to it does not overflow.
const never = math.MinInt64 / 4

// A Run is a stretch of items, from Start up to End, that a path may leave uncut for free.
// It then scores as the best path through it that has a cut at both its ends, or Floor if
// that is more, and Bonus is added. Both are in units of [Eighth].
type Run struct {
	Start, End   int
	Floor, Bonus int
}

// An arrival is the best way to come to a state by a run.
type arrival struct {
	score  int64
	length int32 // of the run; 0 for none
	from   uint8 // the state before the run
}

// Cuts returns the state of each item on the best path, which may take any of the runs.
// They are in order of Start. Some path must be free of barred states.
func (l *Lattice) Cuts(windows []Window, runs ...Run) []uint8 {
	l.cuts = resize(l.cuts, len(windows))
	cuts := l.cuts // first the turns, which tracing replaces with the states
	best := [4]int64{never, never, never, 0}
	if len(runs) == 0 {
		advance(&best, cuts, windows)
		trace(cuts, alone)
		return cuts
	}
	l.arrivals = resize(l.arrivals, len(windows))
	clear(l.arrivals)
	for at, reach := 0, 0; at < len(windows); {
		for ; len(runs) > 0 && runs[0].Start == at; runs = runs[1:] {
			l.offer(runs[0], best, windows)
			reach = max(reach, runs[0].End)
		}
		next := at + 1
		if reach <= at && len(runs) == 0 {
			next = len(windows)
		} else if reach <= at {
			next = runs[0].Start
		}
		advance(&best, cuts[at:next], windows[at:next])
		l.arrive(&best, next-1)
		at = next
	}
	l.traceRuns()
	return cuts
}

// offer notes what a run would score, given the best scores before it.
func (l *Lattice) offer(run Run, best [4]int64, windows []Window) {
	best[0], best[CutBefore] = never, never
	before := max(best[CutAfter], best[alone])
	turns := l.cuts[run.Start:run.End] // the main pass has not come here yet
	advance(&best, turns, windows[run.Start:run.End])
	inside := max(best[CutAfter], best[alone]) - before
	gain := int64(run.Bonus) + max(0, int64(run.Floor)-inside)
	for i, state := range [...]uint8{CutAfter, alone} {
		a := &l.arrivals[run.End-1][i]
		if score := best[state] + gain; a.length == 0 || score > a.score {
			from := state
			for _, turn := range slices.Backward(turns) {
				from = previous(from, turn)
			}
			*a = arrival{score, int32(len(turns)), from}
		}
	}
}

// arrive takes the runs that end at an item if they are best, and forgets the others.
func (l *Lattice) arrive(best *[4]int64, item int) {
	for i, state := range [...]uint8{CutAfter, alone} {
		if a := &l.arrivals[item][i]; a.length > 0 && a.score >= best[state] {
			best[state] = a.score
		} else {
			a.length = 0
		}
	}
}

// traceRuns is trace for a path that may take runs.
func (l *Lattice) traceRuns() {
	state := uint8(alone)
	for i := len(l.cuts) - 1; i >= 0; i-- {
		a := l.arrivals[i][state/CutBefore]
		if state&CutAfter == 0 || a.length == 0 {
			l.cuts[i], state = state, previous(state, l.cuts[i])
			continue
		}
		first := i + 1 - int(a.length)
		clear(l.cuts[first:i])
		l.cuts[i] = CutAfter
		l.cuts[first] |= CutBefore
		i, state = first, a.from
	}
}

// trace replaces turns with the states of the path that ends in a state.
func trace(turns []uint8, state uint8) {
	for i := len(turns) - 1; i >= 0; i-- {
		turns[i], state = state, previous(state, turns[i])
	}
}

func previous(state, turns uint8) uint8 { return turns>>(state%4)&1<<1 | state>>1 }

// advance runs Viterbi's recurrence on the best score in each state. State s follows state
// s>>1 through step s, or state s>>1|2 through step s|4. Bit s of an item's turns is set if
// the second way is better.
func advance(best *[4]int64, turns []uint8, windows []Window) {
	d0, d1, d2, d3 := best[0], best[1], best[2], best[3]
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
	*best = [4]int64{d0, d1, d2, d3}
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
