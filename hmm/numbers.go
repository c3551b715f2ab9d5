package hmm

import (
	"math"
	"math/rand/v2"
	"slices"
)

var impossible = math.Inf(-1)

func sum(values []float64) (total float64) {
	for _, x := range values {
		total += x
	}
	return total
}

// normalize divides values by their sum, which it returns.
func normalize(values []float64) float64 {
	total := sum(values)
	for i := range values {
		values[i] /= total
	}
	return total
}

// normalizeLogs is normalize for logarithms. If the sum is 0 it changes nothing.
func normalizeLogs(logs []float64) float64 {
	total := logSum(logs)
	if total != impossible {
		for i := range logs {
			logs[i] -= total
		}
	}
	return total
}

// logSum returns log Σ exp(x).
func logSum(logs []float64) float64 {
	const negligible = -40 // under the rounding error of 1
	peak := impossible
	for _, x := range logs {
		if x > peak {
			peak = x
		}
	}
	total := 0.0
	for _, x := range logs {
		if x == peak {
			total++
		} else if x-peak > negligible {
			total += math.Exp(x - peak)
		}
	}
	if total == 1 {
		return peak
	}
	return peak + math.Log(total)
}

func transform(values []float64, f func(float64) float64) []float64 {
	for i, x := range values {
		values[i] = f(x)
	}
	return values
}

func add(sums, values []float64) {
	for i, x := range values {
		sums[i] += x
	}
}

func addScaled(sums []float64, scale float64, values []float64) {
	sums = sums[:len(values)]
	for i, x := range values {
		sums[i] += scale * x
	}
}

// dot multiplies x by as many values of y.
func dot(x, y []float64) (total float64) {
	for i := range x {
		total += x[i] * y[i]
	}
	return total
}

func filled(n int, value float64) []float64 { return slices.Repeat([]float64{value}, n) }

func newMatrix(rows, columns int) [][]float64 {
	matrix := make([][]float64, rows)
	for i := range matrix {
		matrix[i] = make([]float64, columns)
	}
	return matrix
}

func cloneMatrix(matrix [][]float64) [][]float64 {
	clone := make([][]float64, len(matrix))
	for i, row := range matrix {
		clone[i] = slices.Clone(row)
	}
	return clone
}

// blend returns the sum of the rows, each times its weight.
func blend(weights []float64, rows [][]float64) []float64 {
	total := make([]float64, len(rows[0]))
	for i := range min(len(weights), len(rows)) {
		addScaled(total, weights[i], rows[i])
	}
	return total
}

// argmax returns the first position of the greatest value.
func argmax(values []float64) int { return slices.Index(values, slices.Max(values)) }

// orRandom returns rng, or a generator with a random seed in place of nil.
func orRandom(rng *rand.Rand) *rand.Rand {
	if rng == nil {
		return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return rng
}

// draw picks a position by its probability.
func draw(probabilities []float64, rng *rand.Rand) (picked int) {
	rest := rng.Float64()
	for i, p := range probabilities {
		if p == 0 {
			continue
		}
		picked = i
		rest -= p
		if rest < 0 {
			break
		}
	}
	return picked
}

// randomRows returns distributions that are uneven but nowhere near 0.
func randomRows(rows, columns int, rng *rand.Rand) [][]float64 {
	matrix := newMatrix(rows, columns)
	for _, row := range matrix {
		normalize(transform(row, func(float64) float64 { return 0.1 + rng.Float64() }))
	}
	return matrix
}

// reestimate turns counts into a distribution that keeps the zeros of the old
// one. With nothing to go by, it returns the old one.
func reestimate(old, counts []float64, pseudocount float64) []float64 {
	p := make([]float64, len(old))
	for i := range p {
		if old[i] > 0 {
			p[i] = counts[i] + pseudocount
		}
	}
	if normalize(p) == 0 {
		return old
	}
	return p
}

// reestimateRows is reestimate for every state, from counts that have a row for each outcome.
func reestimateRows(old [][]float64, counts Table, pseudocount float64) [][]float64 {
	rows, column := make([][]float64, len(old)), make([]float64, counts.Len())
	for i := range rows {
		for outcome := range column {
			column[outcome] = counts.Row(outcome)[i]
		}
		rows[i] = reestimate(old[i], column, pseudocount)
	}
	return rows
}

// freeParameters counts the numbers that fix the given distributions, once their zeros are known.
func freeParameters(rows ...[]float64) int { return countPositive(rows) - len(rows) }

func countPositive(rows [][]float64) (n int) {
	for _, row := range rows {
		for _, x := range row {
			if x > 0 {
				n++
			}
		}
	}
	return n
}
