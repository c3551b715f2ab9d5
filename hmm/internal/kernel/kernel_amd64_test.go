//go:build !purego

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// A trial makes random tables of one shape. They have spare capacity, which
// results include, so that a write past the end shows as a difference.
type trial struct {
	*rand.Rand
	states, width, steps int
}

func (tr trial) table(rows int) []float64 {
	values := make([]float64, (rows+1)*tr.width)
	for i := range values {
		values[i] = tr.Float64()
	}
	return values[:rows*tr.width]
}

func results(tables ...[]float64) (all []float64) {
	for _, table := range tables {
		all = append(all, table[:cap(table)]...)
	}
	return all
}

func (tr trial) propagate(reverse bool) []float64 {
	messages, filtered, likelihoods := tr.table(tr.steps+1), tr.table(tr.steps), tr.table(tr.steps)
	exponent, least := Propagate(messages, filtered, likelihoods, tr.table(tr.states), tr.width, reverse)
	return results(messages, filtered, []float64{float64(exponent), least})
}

func (tr trial) normals(full bool) []float64 {
	dimensions := 1 + tr.IntN(6)
	normals, sums := NewNormals(tr.states, dimensions, full), NewNormals(tr.states, dimensions, full)
	copy(normals.Values(), tr.table(normals.slots))
	points := make([][]float64, tr.steps)
	for t := range points {
		points[t] = tr.table(dimensions)[:dimensions]
	}
	densities := tr.table(tr.steps)
	normals.LogDensities(densities, points)
	normals.AddMoments(sums, tr.table(tr.steps), points)
	return results(densities, sums.Values())
}

var kernels = map[string]func(trial) []float64{
	"forward":  func(tr trial) []float64 { return tr.propagate(false) },
	"backward": func(tr trial) []float64 { return tr.propagate(true) },
	"diagonal": func(tr trial) []float64 { return tr.normals(false) },
	"full":     func(tr trial) []float64 { return tr.normals(true) },
	"smooth": func(tr trial) []float64 {
		forward, backward := tr.table(tr.steps), tr.table(tr.steps)
		least, last := Smooth(forward, backward, tr.table(tr.steps), tr.width)
		return results(forward, backward, []float64{least, last})
	},
	"products": func(tr trial) []float64 {
		sums := tr.table(tr.width)
		AddProducts(sums, tr.table(tr.steps), tr.table(tr.steps), tr.width)
		return results(sums)
	},
	"max-plus": func(tr trial) []float64 {
		scores, matrix, links := tr.table(tr.steps+1), tr.table(tr.states), make([]uint16, (tr.steps+1)*tr.width)
		for _, table := range [][]float64{scores, matrix} {
			for i, x := range table {
				table[i] = math.Log(math.Floor(4 * x)) // many ties and impossible steps
			}
		}
		MaxPlus(scores, links, matrix, tr.width)
		all := results(scores)
		for _, link := range links {
			all = append(all, float64(link))
		}
		return all
	},
	"exp": func(tr trial) []float64 {
		table, peaks := tr.table(tr.steps), make([]float64, tr.steps+1)
		for i, x := range table {
			table[i] = []float64{x, -800 * x, math.Inf(-1)}[tr.IntN(3)]
		}
		ExpRows(table, peaks, tr.width)
		return results(table, peaks)
	},
	"gather and scatter": func(tr trial) []float64 {
		table, source, sums := tr.table(tr.steps), tr.table(tr.steps), tr.table(tr.steps)
		rows := slices.Repeat(tr.Perm(tr.steps)[:(tr.steps+1)/2], 2)[:tr.steps]
		Gather(table, source, rows, tr.width)
		Scatter(table, sums, rows, tr.width)
		return results(table, sums)
	},
}

func TestVectorKernelsAgreeWithGo(t *testing.T) {
	if !vectorized {
		t.Skip("this processor lacks AVX2")
	}
	defer func(wide bool) { vectorized, wideVectors = true, wide }(wideVectors)
	compareKernels(t)
	wideVectors = false
	compareKernels(t)
}

func compareKernels(t *testing.T) {
	t.Helper()
	for name, kernel := range kernels {
		margin := 1e-12
		if name == "exp" {
			margin = 0 // tiny results must be right too
		}
		for _, states := range []int{1, 3, 4, 5, 8, 11, 16, 29, 56, 61} {
			for _, steps := range []int{0, 1, 2, 19} {
				run := func(vectors bool) []float64 {
					vectorized = vectors
					return kernel(trial{rand.New(rand.NewPCG(1, uint64(steps))), states, Width(states), steps})
				}
				want, got := run(false), run(true)
				near := func(a, b float64) bool { return a == b || math.Abs(a-b) <= margin+1e-14*math.Abs(a) }
				if !slices.EqualFunc(want, got, near) {
					t.Fatalf("%s, %d states, %d steps (-Go +vector):\n%s", name, states, steps,
						cmp.Diff(want, got, cmpopts.EquateApprox(1e-14, margin)))
				}
			}
		}
	}
}
