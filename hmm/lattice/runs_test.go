package lattice

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// wordsOf returns the lengths of the uncut stretches of a path.
func wordsOf(states []uint8) (lengths []int) {
	start := 0
	for i, state := range states {
		if state&CutAfter != 0 {
			lengths = append(lengths, i+1-start)
			start = i + 1
		}
	}
	return lengths
}

// bestWithRuns tries every path and every choice of runs. It returns the words of all that score best.
func bestWithRuns(windows []Window, runs []Run) (winners [][]int) {
	best := math.MinInt
	var walk func(at, step, score int, states []uint8, taking *Run)
	walk = func(at, step, score int, states []uint8, taking *Run) {
		if taking != nil && at == taking.End {
			if step&CutAfter == 0 {
				return
			}
			states = slices.Clone(states)
			clear(states[taking.Start : at-1])
			score, taking = score+taking.Bonus, nil
		}
		if at == len(windows) {
			if step&alone != alone || score < best {
				return
			}
			if score > best {
				best, winners = score, nil
			}
			winners = append(winners, wordsOf(states))
			return
		}
		choices := []*Run{taking}
		for i, run := range runs {
			if taking == nil && run.Start == at && step&CutAfter != 0 {
				choices = append(choices, &runs[i])
			}
		}
		for _, run := range choices {
			for cut := range 2 {
				next := step<<1&7 | cut
				sum := score + int(windows[at].Steps[next]) + int(windows[at].States[next%4])
				walk(at+1, next, sum, append(slices.Clip(states), uint8(next%4)), run)
			}
		}
	}
	walk(0, alone, 0, nil, nil)
	return winners
}

func TestRunsEqualBruteForce(t *testing.T) {
	r, changed := rand.New(rand.NewPCG(5, 5)), 0
	var l Lattice
	for range 500 {
		windows := make([]Window, 3+r.IntN(6))
		for i := range windows {
			for step := range 8 {
				windows[i].Steps[step] = int8(-r.IntN(60))
				windows[i].States[step%4] = int16(-r.IntN(60))
			}
		}
		var runs []Run
		for start := range len(windows) - 1 {
			if end := start + 1 + r.IntN(4); end < len(windows) && r.IntN(2) == 0 {
				runs = append(runs, Run{Start: start, End: end, Floor: math.MinInt32, Bonus: r.IntN(30)})
			}
		}
		plain, got := wordsOf(l.Cuts(windows)), wordsOf(l.Cuts(windows, runs...))
		want := bestWithRuns(windows, runs)
		if !slices.ContainsFunc(want, func(words []int) bool { return slices.Equal(words, got) }) {
			t.Fatalf("%v with %v: got %v, want one of %v", windows, runs, got, want)
		}
		if !slices.Equal(plain, got) {
			changed++
		}
	}
	if changed < 100 {
		t.Errorf("runs changed only %d paths", changed)
	}
}

func TestFloorLiftsARun(t *testing.T) {
	// Cutting after the second item costs 40, and not cutting there 10. Of the 40, 25 lie inside the run.
	windows := make([]Window, 4)
	windows[1].States = [4]int16{-10, -25, -10, -25}
	windows[2].States = [4]int16{0, 0, -15, -15}
	for floor, taken := range map[int]bool{-100: false, 4: false, 6: true} {
		if got := new(Lattice).Cuts(windows, Run{End: 2, Floor: floor}); (got[1] == CutAfter) != taken {
			t.Errorf("with a floor of %d the states are %v", floor, got)
		}
	}
}
