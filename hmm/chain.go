package hmm

import (
	"math"
	"slices"
	"sync"
)

// A chain is the hidden part of a model, π and A, in the forms that the recurrences need.
type chain struct {
	states            int
	start             []float64
	ones              []float64 // β at the last step
	transition        [][]float64
	forward, backward direction
	logTransition     func() Table
}

// A direction is A, for the forward recurrence, or its transpose, for the
// backward one. Nothing else tells the two apart.
type direction struct {
	reverse bool
	// matrix is padded with ones, so that the padding of a message does not look
	// like underflow. The zero padding of the likelihoods keeps it out of all sums.
	matrix Table
	// arcs lists, for each column of the matrix, the entries that are not 0.
	arcs func() [][]arc
}

type arc struct {
	source int
	log    float64
}

func newChain(start []float64, transition [][]float64) (*chain, error) {
	n := len(start)
	err := checkRange("states in start", n, MaxStates)
	if err != nil {
		return nil, err
	}
	start, err = distribution("start", start, n)
	if err != nil {
		return nil, err
	}
	transition, err = distributions("transition", transition, n, n)
	if err != nil {
		return nil, err
	}
	return &chain{
		states: n, start: start, ones: filled(n, 1), transition: transition,
		forward:       newDirection(transition, false),
		backward:      newDirection(transpose(transition), true),
		logTransition: sync.OnceValue(func() Table { return tableOf(transition, 0).mapped(math.Log) }),
	}, nil
}

func newDirection(matrix [][]float64, reverse bool) direction {
	return direction{reverse, tableOf(matrix, 1), sync.OnceValue(func() [][]arc {
		arcs := make([][]arc, len(matrix))
		for i, row := range matrix {
			for j, p := range row {
				if p > 0 {
					arcs[j] = append(arcs[j], arc{i, math.Log(p)})
				}
			}
		}
		return arcs
	})}
}

// stationary solves p = pA by removing one state at a time (Grassmann, Taksar and
// Heyman, 1985). It never subtracts, so it stays exact for states that are rarely left.
func (c *chain) stationary() ([]float64, error) {
	a, p := cloneMatrix(c.transition), make([]float64, c.states)
	kept := make([]int, c.states)
	for i := range kept {
		kept[i] = i
	}
	leaving := func(k int) (total float64) {
		for _, j := range kept {
			if j != k {
				total += a[k][j]
			}
		}
		return total
	}
	var removed []int
	outflow := make([]float64, c.states)
	for len(kept) > 1 {
		at := slices.IndexFunc(kept, func(k int) bool { return leaving(k) > 0 })
		if at < 0 {
			return nil, ErrNotUnique
		}
		k := kept[at]
		outflow[k] = leaving(k)
		kept = slices.Delete(kept, at, at+1)
		removed = append(removed, k)
		for _, j := range kept {
			onward := a[k][j] / outflow[k]
			for _, i := range kept {
				a[i][j] += a[i][k] * onward
			}
		}
	}
	p[kept[0]] = 1
	for _, k := range slices.Backward(removed) {
		// What flows into k flows out. Scaling the others avoids a division that could overflow.
		inflow := 0.0
		for i := range p {
			inflow += p[i] * a[i][k]
		}
		transform(p, func(x float64) float64 { return x * (outflow[k] / (inflow + outflow[k])) })
		p[k] = inflow / (inflow + outflow[k])
	}
	return p, nil
}
