// Package kmeans finds starting points for the states of a model, by Lloyd's algorithm
// from the seeds of k-means++ (Arthur and Vassilvitskii, 2007). A value that
// is NaN is missing, and counts towards no distance or mean.
package kmeans

import (
	"math"
	"math/rand/v2"
)

// Cluster returns k centres and the nearest one to each point. Each dimension is
// measured against its variance, so that units do not matter. There must be a
// point; if fewer than k differ, some centres coincide and have none. A centre
// takes from mean the dimensions that none of its points has.
func Cluster(points [][]float64, k int, mean, variance []float64, rng *rand.Rand) (centres [][]float64, labels []int) {
	// The result is only a start, so a large problem gets less work.
	const maxRounds, maxSeedTries, budget = 20, 8, 1 << 27
	affordable := max(1, budget/(len(points)*k*len(variance)))
	s := space{points, mean, make([]float64, len(variance))}
	for r, v := range variance {
		s.precision[r] = 1 / v
	}
	centres = s.seeds(k, min(maxSeedTries, affordable), rng)
	labels = make([]int, len(points))
	for range min(maxRounds, affordable) {
		members, moved := make([][][]float64, k), false
		for t, x := range points {
			label := s.nearest(centres, x)
			moved = moved || label != labels[t]
			labels[t] = label
			members[label] = append(members[label], x)
		}
		for i := range centres {
			if len(members[i]) > 0 {
				centres[i], _ = Moments(members[i], mean)
			}
		}
		if !moved {
			break
		}
	}
	return centres, labels
}

// Moments returns the mean and variance of each dimension of at least one point.
// A dimension with no values has its mean from fallback, and the variance 0.
func Moments(points [][]float64, fallback []float64) (mean, variance []float64) {
	mean, variance = make([]float64, len(points[0])), make([]float64, len(points[0]))
	counts := make([]float64, len(mean))
	for _, x := range points {
		for r, value := range x {
			if math.IsNaN(value) {
				continue
			}
			counts[r]++
			weight, deviation := 1/counts[r], value-mean[r]
			mean[r] += weight * deviation
			variance[r] += weight * (deviation*(value-mean[r]) - variance[r])
		}
	}
	for r, value := range fallback {
		if counts[r] == 0 {
			mean[r] = value
		}
	}
	return mean, variance
}

type space struct {
	points    [][]float64
	mean      []float64
	precision []float64
}

// centreAt returns a point with its missing values filled in.
func (s space) centreAt(t int) []float64 {
	centre, _ := Moments(s.points[t:t+1], s.mean)
	return centre
}

func (s space) distance(x, y []float64) (squared float64) {
	for r, p := range s.precision {
		if !math.IsNaN(x[r]) {
			squared += (x[r] - y[r]) * (x[r] - y[r]) * p
		}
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
	centres := [][]float64{s.centreAt(rng.IntN(len(s.points)))}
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
			candidate, newTotal := s.centreAt(t), 0.0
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
		centres = append(centres, best)
		total = leastTotal
	}
	return centres
}
