package lattice_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// A problem is a small random lattice, with its scores also kept in plain form.
type problem struct {
	lattice.Lattice
	states  [][]lattice.State
	links   [][]lattice.Link
	bonuses map[lattice.Row]map[lattice.State]lattice.Score
}

func randomRows(r *rand.Rand, rows, states int) [][]lattice.Cell {
	cells := make([][]lattice.Cell, rows)
	for i := range cells {
		density := r.Float64()
		for state := range states {
			if r.Float64() < density*density {
				cells[i] = append(cells[i], lattice.Cell{State: lattice.State(state), Score: int16(r.IntN(6000) - 3000)})
			}
		}
	}
	return cells
}

func newProblem(seed uint64) *problem {
	r := rand.New(rand.NewPCG(seed, 0))
	const states = 6
	p := &problem{bonuses: map[lattice.Row]map[lattice.State]lattice.Score{}}
	table, rows := lattice.Table(nil), []lattice.Row{0}
	if seed%2 == 0 { // second order
		cells := randomRows(r, 5, states)
		table, rows = lattice.Pack(cells, true)
		for i, row := range rows {
			p.bonuses[row] = map[lattice.State]lattice.Score{}
			for _, c := range cells[i] {
				p.bonuses[row][c.State] = lattice.Score(c.Score)
			}
		}
	}
	p.Reset(table)
	forbidden := float64(seed%3) / 4
	for range 1 + r.IntN(6) {
		candidates, links := p.Add(1 + r.IntN(4))
		for k := range candidates {
			candidates[k] = lattice.State(r.IntN(states))
		}
		for x := range links {
			if links[x] = (lattice.Link{Score: lattice.Score(r.IntN(8000) - 6000), Ahead: rows[r.IntN(len(rows))]}); r.Float64() < forbidden {
				links[x].Score += lattice.Impossible
			}
		}
		p.states, p.links = append(p.states, slices.Clone(candidates)), append(p.links, slices.Clone(links))
	}
	return p
}

// score returns the score of a path in nats, or -Inf.
func (p *problem) score(path []int) (sum float64) {
	var before lattice.Link
	for i, k := range path {
		j, width := 0, 1
		if i > 0 {
			j, width = path[i-1], len(p.states[i-1])
		}
		link := p.links[i][k*width+j]
		if link.Score < lattice.Impossible/2 {
			return math.Inf(-1)
		}
		sum, before = sum+float64(link.Score+p.bonuses[before.Ahead][p.states[i][k]])/lattice.Nat, link
	}
	return sum
}

// legalPaths enumerates them all, best first.
func (p *problem) legalPaths() [][]int {
	paths := [][]int{nil}
	for _, candidates := range p.states {
		var longer [][]int
		for _, path := range paths {
			for k := range candidates {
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
		path, ok := p.Viterbi(lattice.NoBeam)
		if ok != (len(all) > 0) || ok && p.score(path) != p.score(all[0]) {
			t.Fatalf("seed %d: got %v, %v; there are %d legal paths", seed, path, ok, len(all))
		}
		if path, ok := p.Viterbi(lattice.Nat); ok && math.IsInf(p.score(path), -1) {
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
	var l lattice.Lattice
	l.Reset(nil)
	const n = 200000
	for range n {
		_, links := l.Add(2)
		for x := range links {
			links[x] = lattice.Link{Score: -30*lattice.Nat + lattice.Score(2*x/len(links))}
		}
	}
	if path, ok := l.Viterbi(lattice.NoBeam); !ok || slices.Contains(path, 0) {
		t.Error("the best path is not the second candidate throughout")
	}
	if logSum, ok := l.ForwardBackward(1); !ok || math.Abs(logSum/n-(math.Ln2-30)) > 1e-3 {
		t.Errorf("log sum %v a step", logSum/n)
	}
}

func TestPackKeepsEveryRow(t *testing.T) {
	const states = 300
	rows := randomRows(rand.New(rand.NewPCG(1, 1)), 400, states)
	rows = append(rows, rows[:50]...)
	for _, share := range []bool{false, true} {
		table, starts := lattice.Pack(rows, share)
		for i, row := range rows {
			var want [states]lattice.Score
			for _, c := range row {
				want[c.State] = lattice.Score(c.Score)
			}
			for state, score := range want {
				if got := table.At(starts[i], lattice.State(state)); got != score {
					t.Fatalf("row %d, state %d: got %d, want %d", i, state, got, score)
				}
			}
		}
	}
}
