package lattice_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// A problem is a small random sequence, laid out, with a plain way to score a path.
type problem struct {
	lattice.Lattice
	widths []int
	score  func(path []int) float64 // in nats, or -Inf
	best   func(beam lattice.Score) ([]int, bool)
}

func randomRows(r *rand.Rand, rows, states int) [][]lattice.Bonus {
	cells := make([][]lattice.Bonus, rows)
	for i := range cells {
		density := r.Float64()
		for state := range states {
			if r.Float64() < density*density {
				cells[i] = append(cells[i], lattice.Bonus{State: lattice.State(state), Score: int16(r.IntN(4000) - 1500)})
			}
		}
	}
	return cells
}

func newProblem(seed uint64) *problem {
	r := rand.New(rand.NewPCG(seed, 0))
	if seed%4 == 0 {
		return newCutsProblem(r)
	}
	return newChainProblem(r, 1+int(seed%2))
}

func newChainProblem(r *rand.Rand, groups int) *problem {
	const states = 6
	kinds := []uint16{0, []uint16{1, 64}[r.IntN(2)]} // 64 is 0 in a bit mask
	rules := make([]lattice.Rule, states)
	for state := range rules {
		rules[state] = lattice.Rule{Needs: kinds[r.IntN(groups)], Offers: kinds[r.IntN(groups)]}
	}
	builder := lattice.NewBuilder(rules)
	var rows []lattice.Row
	bonuses := map[lattice.Row]map[lattice.State]int{}
	for _, list := range randomRows(r, 8, states) {
		row := builder.AddRow(list)
		rows = append(rows, row)
		bonuses[row] = map[lattice.State]int{}
		for _, b := range list {
			bonuses[row][b.State] = int(b.Score)
		}
	}
	anyRow := func() lattice.Row { return rows[r.IntN(len(rows))] }
	pairs := map[[2]lattice.State]lattice.Pair{}
	for from, list := range randomRows(r, states, states) {
		for _, b := range list {
			pair := lattice.Pair{From: lattice.State(from), To: b.State, Score: b.Score, Ahead: anyRow(), Leave: -r.Int32N(2000)}
			pairs[[2]lattice.State{pair.From, pair.To}] = pair
			builder.AddPair(pair)
		}
	}

	// The first position is the start. The builder renames the rows of the copies.
	p := new(problem)
	positions := make([][]lattice.Candidate, 2+r.IntN(6))
	copies, scores := make([][]lattice.Candidate, len(positions)), make([][]lattice.Score, len(positions))
	scored := r.IntN(len(positions))
	for i := range positions {
		for range 1 + min(i, 1)*r.IntN(4) {
			c := lattice.Candidate{State: lattice.State(r.IntN(states)), Enter: -int16(r.IntN(5000)), Before: anyRow(), After: anyRow()}
			if i < len(positions)-1 {
				c.Leave = -int16(r.IntN(2000))
			}
			positions[i] = append(positions[i], c)
			scores[i] = append(scores[i], r.Int32N(4000)-2000)
		}
		copies[i] = slices.Clone(positions[i])
		p.widths = append(p.widths, len(positions[i]))
	}
	p.widths = p.widths[1:]
	built := builder.Build(copies...)
	chain := lattice.OpenChain(built.Tables())
	sequence := &lattice.Sequence{Start: copies[0][0], Candidates: copies[1:], Scores: scores[1 : 1+scored]}

	p.score = func(path []int) float64 {
		from, before := positions[0][0], lattice.Pair{}
		sum := int(from.Leave)
		for i, k := range path {
			to := positions[1+i][k]
			if rules[from.State].Offers != rules[to.State].Needs {
				return math.Inf(-1)
			}
			pair := pairs[[2]lattice.State{from.State, to.State}]
			sum += int(to.Enter) + int(to.Leave) + int(pair.Score) + int(pair.Leave)
			sum += bonuses[before.Ahead][to.State] + bonuses[from.After][to.State] + bonuses[to.Before][from.State]
			if i < scored {
				sum += int(scores[1+i][k])
			}
			from, before = to, pair
		}
		return float64(sum) / lattice.Nat
	}
	p.best = func(beam lattice.Score) ([]int, bool) { return p.Viterbi(&chain, sequence, beam) }
	p.Lay(&chain, sequence)
	return p
}

func newCutsProblem(r *rand.Rand) *problem {
	p, windows := new(problem), make([]lattice.Window, 1+r.IntN(6))
	for i := range windows {
		for step := range 8 {
			windows[i].Steps[step], windows[i].States[step%4] = int8(r.IntN(40)-20), int16(r.IntN(40)-20)
		}
		if r.IntN(3) == 0 {
			windows[i].States[r.IntN(3)] = lattice.Barred
		}
		p.widths = append(p.widths, 4)
	}
	p.score = func(path []int) float64 {
		sum, before := 0, 3
		for i, state := range path {
			if before&lattice.CutAfter != state/lattice.CutBefore || windows[i].States[state] == lattice.Barred || i == len(path)-1 && state != 3 {
				return math.Inf(-1)
			}
			sum, before = sum+int(windows[i].States[state])+int(windows[i].Steps[before/2*4+state]), state
		}
		return float64(sum) / 8
	}
	p.best = func(lattice.Score) (path []int, ok bool) {
		for _, state := range p.Cuts(windows) {
			path = append(path, int(state))
		}
		return path, true
	}
	p.LayCuts(windows)
	return p
}

// legalPaths enumerates them all, best first.
func (p *problem) legalPaths() [][]int {
	paths := [][]int{nil}
	for _, width := range p.widths {
		var longer [][]int
		for _, path := range paths {
			for k := range width {
				longer = append(longer, append(slices.Clone(path), k))
			}
		}
		paths = longer
	}
	paths = slices.DeleteFunc(paths, func(path []int) bool { return math.IsInf(p.score(path), -1) })
	slices.SortFunc(paths, func(a, b []int) int { return cmp.Compare(p.score(b), p.score(a)) })
	return paths
}

func TestViterbiEqualsBruteForce(t *testing.T) {
	for seed := range uint64(600) {
		p := newProblem(seed)
		all := p.legalPaths()
		path, ok := p.best(lattice.NoBeam)
		if ok != (len(all) > 0) || ok && p.score(path) != p.score(all[0]) {
			t.Fatalf("seed %d: got %v, %v; there are %d legal paths", seed, path, ok, len(all))
		}
		if path, ok := p.best(lattice.Nat); ok && math.IsInf(p.score(path), -1) {
			t.Fatalf("seed %d: the beam gave the illegal path %v", seed, path)
		}
	}
}

func TestBestEqualsBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		p := newProblem(seed)
		all := p.legalPaths()
		var got [][]int
		for path, score := range p.Best() {
			if len(got) == len(all) || score != p.score(path) || score != p.score(all[len(got)]) {
				t.Fatalf("seed %d: path %d is %v with score %v", seed, len(got), path, score)
			}
			got = append(got, path)
		}
		slices.SortFunc(got, slices.Compare)
		if distinct := len(slices.CompactFunc(got, slices.Equal)); distinct != len(all) {
			t.Fatalf("seed %d: %d distinct paths, want %d", seed, distinct, len(all))
		}
	}
}

func TestForwardBackwardEqualsBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		p, temperature := newProblem(seed), 1+float64(seed%5)/4
		all, total := p.legalPaths(), 0.0
		// mass sums the paths that have the given candidates, ending at a position.
		mass := func(position int, candidates ...int) (sum float64) {
			for _, path := range all {
				if slices.Equal(append([]int{0, 0}, path...)[position+3-len(candidates):position+3], candidates) {
					sum += math.Exp(p.score(path) / temperature)
				}
			}
			return sum
		}
		check := func(what string, got, want float64) {
			if math.Abs(got-want) > 3e-3 {
				t.Fatalf("seed %d: %s is %v, want %v", seed, what, got, want)
			}
		}
		logSum, ok := p.ForwardBackward(temperature)
		if total = mass(0); ok != (total > 0) {
			t.Fatalf("seed %d: ok is %v with a total of %v", seed, ok, total)
		} else if !ok {
			continue
		}
		check("the log sum", logSum, math.Log(total))
		for position := range p.Len() {
			for k, posterior := range p.Posteriors(position) {
				check("a posterior", posterior, mass(position, k)/total)
			}
			sum := 0.0
			p.Pairs(position, 0, func(j, k int, posterior float64) {
				check("a pair", posterior, mass(position, j, k)/total)
				sum += posterior
			})
			if check("the sum of pairs", sum, 1); position > 0 {
				p.Triples(position, 0.01, func(i, j, k int, posterior float64) { check("a triple", posterior, mass(position, i, j, k)/total) })
			}
		}
	}
}

func TestLongSequenceNeitherOverflowsNorUnderflows(t *testing.T) {
	const n = 200000
	chain := lattice.NewBuilder(make([]lattice.Rule, 2)).Build()
	position := []lattice.Candidate{{State: 0, Enter: -30 * lattice.Nat}, {State: 1, Enter: -30*lattice.Nat + 1}}
	sequence := &lattice.Sequence{Candidates: slices.Repeat([][]lattice.Candidate{position}, n)}
	var l lattice.Lattice
	if path, ok := l.Viterbi(&chain, sequence, lattice.NoBeam); !ok || slices.Contains(path, 0) {
		t.Error("the best path is not the second candidate throughout")
	}
	l.Lay(&chain, sequence)
	if logSum, ok := l.ForwardBackward(1); !ok || math.Abs(logSum/n-(math.Ln2-30)) > 1e-3 {
		t.Errorf("log sum %v a step", logSum/n)
	}
}

func TestBuildKeepsEveryRow(t *testing.T) {
	const states = 300
	rows := randomRows(rand.New(rand.NewPCG(1, 1)), 400, states)
	rows = append(rows, rows[:50]...)
	builder := lattice.NewBuilder(make([]lattice.Rule, states))
	starts, all := make([]lattice.Candidate, len(rows)), make([]lattice.Candidate, states)
	for i, row := range rows {
		starts[i].After = builder.AddRow(row)
	}
	for state := range all {
		all[state].State = lattice.State(state)
	}
	chain := builder.Build(starts)
	var l lattice.Lattice
	for i, row := range rows {
		var want [states]lattice.Score
		for _, b := range row {
			want[b.State] = lattice.Score(b.Score)
		}
		l.Lay(&chain, &lattice.Sequence{Start: starts[i], Candidates: [][]lattice.Candidate{all}})
		for state, score := range want {
			if got := l.Step(0, 0, 0, state); got != score {
				t.Fatalf("row %d, state %d: got %d, want %d", i, state, got, score)
			}
		}
	}
}
