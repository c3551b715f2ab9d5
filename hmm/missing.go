package hmm

// This file sums the missing values out of a Gaussian. Reorder the dimensions so
// that those present, p, come before the missing ones, m, and stop Cholesky's
// algorithm once it has passed p. That leaves
//
//	( L       )     L·Lᵀ = Σpp, which gives the density of the values present
//	( R   C   )     R·z  = the expected deviation of the others, for z = L⁻¹(x-μ)
//	                C    = their covariance, given those present
//
// EM then adds the moments that the whole point is expected to have (Dempster,
// Laird and Rubin, 1977). Factoring costs D³ for each state, so the points of a
// block that lack the same dimensions share it. Without correlations none of
// this is needed: each dimension is scored and learnt from the points that have it.

import (
	"math"
	"slices"
)

func hasMissing(x []float64) bool {
	for _, value := range x {
		if math.IsNaN(value) {
			return true
		}
	}
	return false
}

func countMissing(x []float64) (n int) {
	for _, value := range x {
		if math.IsNaN(value) {
			n++
		}
	}
	return n
}

func allMissing(x []float64) bool {
	return !slices.ContainsFunc(x, func(value float64) bool { return !math.IsNaN(value) })
}

// logDensities fills dst, padding included. Incomplete lists the points with missing values.
func (g *Gaussian) logDensities(dst Table, points [][]float64, incomplete []int) {
	g.normals.LogDensities(dst.values, points)
	for _, t := range incomplete {
		clear(dst.paddedRow(t, impossible))
	}
	if g.form.isMatrix() {
		g.eachMarginal(points, incomplete, func(t, state int, m *marginal) {
			dst.Row(t)[state] = m.condition(points[t], g.means[state])
		})
		return
	}
	for _, t := range incomplete {
		row := dst.Row(t)
		for r, value := range points[t] {
			if math.IsNaN(value) {
				continue
			}
			for state := range row {
				z := (value - g.means[state][r]) * *g.normals.Triangle(state, r, r)
				row[state] += g.logPeaks[state][r] - z*z
			}
		}
	}
}

// addIncomplete adds the points that have some values missing.
func (m *moments) addIncomplete(points [][]float64, weights Table, incomplete []int) {
	g := m.old
	if g.form.isMatrix() {
		g.eachMarginal(points, incomplete, func(t, state int, part *marginal) {
			if weight := weights.Row(t)[state]; weight > 0 {
				part.condition(points[t], g.means[state])
				m.addExpected(state, weight, part)
			}
		})
		return
	}
	for _, t := range incomplete {
		if allMissing(points[t]) {
			continue
		}
		add(m.incompleteWeights, weights.Row(t))
		for r, value := range points[t] {
			if math.IsNaN(value) {
				continue
			}
			for state, weight := range weights.Row(t) {
				deviation := value - g.means[state][r]
				m.presentWeights[state][r] += weight
				*m.sums.Vector(state, r) += weight * deviation
				*m.sums.Triangle(state, r, r) += weight * deviation * deviation
			}
		}
	}
}

// addExpected adds the expected moments of the point on which part was conditioned.
func (m *moments) addExpected(state int, weight float64, part *marginal) {
	*m.sums.Scalar(state) += weight
	for i, r := range part.order {
		*m.sums.Vector(state, r) += weight * part.deviations[i]
		for j, c := range part.order[:i+1] {
			product := part.deviations[i] * part.deviations[j]
			if j >= part.present {
				product += part.factors[i][j]
			}
			*m.sums.Triangle(state, max(r, c), min(r, c)) += weight * product
		}
	}
}

// eachMarginal visits every state with each of the listed points, unless that has no value at all.
func (g *Gaussian) eachMarginal(points [][]float64, incomplete []int, visit func(t, state int, m *marginal)) {
	if len(incomplete) == 0 {
		return
	}
	d := g.Dimensions()
	m := &marginal{factors: newMatrix(d, d), z: make([]float64, d), deviations: make([]float64, d)}
	byPattern := func(s, t int) int { return comparePatterns(points[s], points[t]) }
	for rest := slices.SortedStableFunc(slices.Values(incomplete), byPattern); len(rest) > 0; {
		n := 1
		for n < len(rest) && byPattern(rest[0], rest[n]) == 0 {
			n++
		}
		alike := rest[:n]
		rest = rest[n:]
		m.reorder(points[alike[0]])
		if m.present == 0 {
			continue
		}
		for state := range g.means {
			if state < len(g.covariances) { // tied states share the first
				m.factor(g.covariances[state])
			}
			for _, t := range alike {
				visit(t, state, m)
			}
		}
	}
}

// comparePatterns orders points by which of their values are missing.
func comparePatterns(x, y []float64) int {
	for r := range x {
		if math.IsNaN(x[r]) != math.IsNaN(y[r]) {
			if math.IsNaN(x[r]) {
				return 1
			}
			return -1
		}
	}
	return 0
}

// A marginal is one normal distribution, seen through some of its dimensions.
type marginal struct {
	order      []int       // the dimensions, with those present first; the fields below follow it
	present    int         // how many are present
	factors    [][]float64 // L, R and C, on and below the diagonal
	logPeak    float64     // the log density at the mean
	z          []float64
	deviations []float64 // of the last point from the mean: seen, or else expected
}

func (m *marginal) reorder(x []float64) {
	m.order = m.order[:0]
	for r, value := range x {
		if !math.IsNaN(value) {
			m.order = append(m.order, r)
		}
	}
	m.present = len(m.order)
	for r, value := range x {
		if math.IsNaN(value) {
			m.order = append(m.order, r)
		}
	}
}

func (m *marginal) factor(covariance []float64) {
	const rounding = 1e-16 // of a variance, which must not take a pivot to 0
	m.logPeak = -float64(m.present) * logRootTwoPi
	for i, r := range m.order {
		row := m.factors[i]
		for j, c := range m.order[:i+1] {
			entry := covariance[r*len(m.order)+c]
			rest := entry - dot(row[:min(j, m.present)], m.factors[j])
			switch {
			case j >= m.present:
				row[j] = rest
			case j < i:
				row[j] = rest / m.factors[j][j]
			default:
				row[j] = math.Sqrt(max(rest, rounding*entry))
				m.logPeak -= math.Log(row[j])
			}
		}
	}
}

// condition returns the log density of the values that x has, and sets the deviations.
func (m *marginal) condition(x, mean []float64) float64 {
	for i, r := range m.order {
		expected := dot(m.z[:min(i, m.present)], m.factors[i])
		if i < m.present {
			m.deviations[i] = x[r] - mean[r]
			m.z[i] = (m.deviations[i] - expected) / m.factors[i][i]
		} else {
			m.deviations[i] = expected
		}
	}
	distance := dot(m.z[:m.present], m.z)
	if math.IsNaN(distance) { // it overflowed
		return impossible
	}
	return m.logPeak - distance/2
}
