package hmm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/hmmtag/hmmtag/hmm"
)

type matrix = [][]float64

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// near compares to within a tolerance, absolute or relative.
func near[T any](t *testing.T, what string, got, want T, tolerance float64) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(tolerance, tolerance)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func categorical(start []float64, transition, emission matrix) *hmm.Model[int] {
	return must(hmm.New(start, transition, must(hmm.NewCategorical(emission))))
}

func gaussian(start []float64, transition matrix, form hmm.Covariance, means, covariances matrix) *hmm.Model[[]float64] {
	return must(hmm.New(start, transition, must(hmm.NewGaussian(form, means, covariances))))
}

func probabilities(m *hmm.Model[int]) matrix { return m.Emission().(*hmm.Categorical).Probabilities() }

func rowsOf(table hmm.Table) matrix {
	rows := make(matrix, table.Len())
	for t := range rows {
		rows[t] = table.Row(t)
	}
	return rows
}

func exps(logs hmm.Table) (rows matrix) {
	for _, row := range rowsOf(logs) {
		p := make([]float64, len(row))
		for i, x := range row {
			p[i] = math.Exp(x)
		}
		rows = append(rows, p)
	}
	return rows
}

func column(values ...float64) (points matrix) {
	for _, x := range values {
		points = append(points, []float64{x})
	}
	return points
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func sample[O any](m *hmm.Model[O], steps, seed int) (states []int, observations []O) {
	for state, o := range m.Sample(steps, seeded(seed)) {
		states, observations = append(states, state), append(observations, o)
	}
	return states, observations
}

func zeros(rows, columns int) matrix {
	m := make(matrix, rows)
	for i := range m {
		m[i] = make([]float64, columns)
	}
	return m
}

// normalized scales each row to sum to 1.
func normalized(m matrix) matrix {
	for _, row := range m {
		sum := 0.0
		for _, x := range row {
			sum += x
		}
		for j := range row {
			row[j] /= sum
		}
	}
	return m
}

// randomRows returns distributions in which about the given share of entries is 0 or tiny.
func randomRows(rng *rand.Rand, rows, columns int, sparse float64) matrix {
	m := zeros(rows, columns)
	for _, row := range m {
		for j := range row {
			row[j] = rng.Float64()
			if rng.Float64() < sparse {
				row[j] *= []float64{0, 0, 1e-100, 1e-200}[rng.IntN(4)]
			}
		}
		row[rng.IntN(columns)]++
	}
	return normalized(m)
}

func neverFalls(t *testing.T, history []float64) {
	t.Helper()
	for i := 1; i < len(history); i++ {
		if !(history[i] >= history[i-1]-1e-6*(1+math.Abs(history[i]))) {
			t.Fatalf("update %d took the log-likelihood from %v to %v", i, history[i-1], history[i])
		}
	}
}
