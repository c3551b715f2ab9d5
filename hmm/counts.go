package hmm

// This file holds what Poisson and Multinomial share. In both, the logarithm of
// the probability of the counts x is Σ x[r] · log θ[r], for the parameters θ of a
// state, plus terms that depend on only the state or only the counts.

import (
	"math"
	"sync"
)

// smallLogFactorials spares most counts a call of [math.Lgamma].
var smallLogFactorials = sync.OnceValue(func() logFactorials {
	table := make(logFactorials, 4096)
	for n := range table {
		table[n], _ = math.Lgamma(float64(n + 1))
	}
	return table
})

type logFactorials []float64

func (table logFactorials) of(count float64) float64 {
	if count < float64(len(table)) {
		return table[int(count)]
	}
	return logGamma(count + 1)
}

func logGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

func isCount(x float64) bool { return x >= 0 && x <= MaxCount && x == float64(int64(x)) }

// checkCounts reports the first point of the wrong length, or with a value that is neither a count nor missing.
func checkCounts(points [][]float64, dimensions int) error {
	for t, x := range points {
		if len(x) != dimensions {
			return &StepError{Step: t, Err: checkVector(ErrObservation, x, dimensions)}
		}
		for _, value := range x {
			if !isCount(value) && !math.IsNaN(value) {
				return &StepError{Step: t, Err: errorf(ErrObservation, "found %v, expected a count: a whole number from 0 to %g", value, MaxCount)}
			}
		}
	}
	return nil
}

// logsByDimension turns θ, with a row for each state, into log θ with a row for each dimension.
func logsByDimension(theta [][]float64) Table { return tableOf(transpose(theta), 0).mapped(math.Log) }

// addLogPowers adds Σ x[r] · log θ[r] to the entry of each state. It passes over
// missing counts, and over zeros, so that 0 · log 0 is 0.
func addLogPowers(row, x []float64, logTheta Table) {
	for r, count := range x {
		if count > 0 {
			addScaled(row, count, logTheta.Row(r))
		}
	}
}

// sumsWherePresent sets and returns sums: for each state, the total of θ over the dimensions that x has.
func sumsWherePresent(sums []float64, theta [][]float64, x []float64) []float64 {
	clear(sums)
	for r, count := range x {
		if math.IsNaN(count) {
			continue
		}
		for i, row := range theta {
			sums[i] += row[r]
		}
	}
	return sums
}
