// Package kmeans finds starting points for Gaussian states, by Lloyd's algorithm
// from the seeds of k-means++ (Arthur and Vassilvitskii, 2007).
package kmeans

import (
	"math"
	"math/rand/v2"
)

// Cluster returns k centres and the nearest one to each point. Each dimension is
// measured against its variance, so that units do not matter. There must be a
// point; if fewer than k differ, some centres coincide and have none.
func Cluster(points [][]float64, k int, variance []float64, rng *rand.Rand) (centres [][]float64, labels []int) {
	// The result is only a start, so a large problem gets less work.
	const maxRounds, maxSeedTries, budget = 20, 8, 1 << 27
	affordable := max(1, budget/(len(points)*k*len(variance)))
	s := space{points, make([]float64, len(variance))}
	for r, v := range variance {
		s.precision[r] = 1 / v
	}
	centres, labels = s.seeds(k, min(maxSeedTries, affordable), rng), make([]int, len(points))
	for range min(maxRounds, affordable) {
		members, moved := make([][][]float64, k), false
		for t, x := range points {
			label := s.nearest(centres, x)
			moved = moved || label != labels[t]
			labels[t], members[label] = label, append(members[label], x)
		}
		for i := range centres {
			if len(members[i]) > 0 {
				centres[i], _ = Moments(members[i])
			}
		}
		if !moved {
			break
		}
	}
	return centres, labels
}

// Moments returns the mean and variance of each dimension of at least one point.
func Moments(points [][]float64) (mean, variance []float64) {
	mean, variance = make([]float64, len(points[0])), make([]float64, len(points[0]))
	for t, x := range points {
		share := 1 / float64(t+1)
		for r := range x {
			deviation := x[r] - mean[r]
			mean[r] += share * deviation
			variance[r] += share * (deviation*(x[r]-mean[r]) - variance[r])
		}
	}
	return mean, variance
}

type space struct {
	points    [][]float64
	precision []float64
}

func (s space) distance(x, y []float64) (squared float64) {
	for r, p := range s.precision {
		squared += (x[r] - y[r]) * (x[r] - y[r]) * p
	}
	return squared
}

func (s space) nearest(centres [][]float64, x []float64) (label int) {
	least := math.Inf(1)
	for i, centre := range centres {
		if d := s.distance(x, centre); d < least {
			label, least = i, d
		}
	}
	return label
}

// seeds picks each centre as the best of a few points, drawn in proportion to
// their squared distance from the centres so far.
func (s space) seeds(k, tries int, rng *rand.Rand) [][]float64 {
	centres := [][]float64{s.points[rng.IntN(len(s.points))]}
	gaps, total := make([]float64, len(s.points)), 0.0
	for t, x := range s.points {
		gaps[t] = s.distance(x, centres[0])
		total += gaps[t]
	}
	for len(centres) < k {
		best, leastTotal := centres[0], total
		for range tries {
			t := 0
			for rest := total * rng.Float64(); t < len(gaps)-1 && rest >= gaps[t]; t++ {
				rest -= gaps[t]
			}
			candidate, newTotal := s.points[t], 0.0
			for t, x := range s.points {
				newTotal += min(gaps[t], s.distance(x, candidate))
			}
			if newTotal < leastTotal {
				best, leastTotal = candidate, newTotal
			}
		}
		for t, x := range s.points {
			gaps[t] = min(gaps[t], s.distance(x, best))
		}
		centres, total = append(centres, best), leastTotal
	}
	return centres
}
