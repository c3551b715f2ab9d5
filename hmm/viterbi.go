package hmm

import (
	"fmt"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// DecodeScores is [Model.Decode] for emissions worked out elsewhere, such as by
// a neural network: scores[t][i] stands for log P(observation t | state i), and
// -Inf rules a state out.
func DecodeScores(start []float64, transition, scores [][]float64) (path []int, logProbability float64, err error) {
	c, err := newChain(start, transition)
	if err != nil {
		return nil, 0, err
	}
	return c.viterbi(len(scores), func(dst Table, from int) error {
		for t, row := range scores[from:][:dst.Len()] {
			if len(row) != c.states {
				return &StepError{Step: from + t, Err: fmt.Errorf("%d scores, expected %d", len(row), c.states)}
			}
			copy(dst.Row(t), row)
		}
		return relocate(dst.admitLogs(), 0, from)
	}, nil)
}

// viterbi runs, in logarithms and a block at a time,
//
//	δ[t](j) = max over i of δ[t-1](i) · A(i, j) · b[t](j)
//
// and keeps only ψ, the best i, at two bytes a state and step. With a trace, it
// fills in the trace's δ and ψ as well.
func (c *chain) viterbi(steps int, logs func(dst Table, from int) error, trace *Trace) ([]int, float64, error) {
	if steps == 0 {
		return []int{}, 0, nil
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	b.forward.reshape(min(steps, blockSteps+1), c.states)
	delta, matrix := b.forward.slice(0, 1), c.logTransition()
	width := matrix.width
	links := make([]uint16, (steps-1)*width) // ψ from step 1 on
	if err := logs(delta, 0); err != nil {
		return nil, 0, err
	}
	for i, p := range c.start {
		delta.values[i] += math.Log(p)
	}
	last, logScale := delta.Row(0), 0.0
	for from := 0; from == 0 || from < steps-1; from += blockSteps {
		// Row 0 is the last row of the block before, lowered so that precision does not wane.
		delta = b.forward.slice(0, min(blockSteps+1, steps-from))
		if peak := slices.Max(last); peak != impossible {
			logScale += peak
			delta.setRow(0, transform(last, func(x float64) float64 { return x - peak }), impossible)
		}
		if err := logs(delta.slice(1, delta.Len()), from+1); err != nil {
			return nil, 0, err
		}
		kernel.MaxPlus(delta.values, links[from*width:], matrix.values, width)
		if last = delta.Row(delta.Len() - 1); slices.Max(last) == impossible {
			return nil, 0, delta.firstImpossible(from)
		}
		if trace != nil {
			trace.record(from, delta, logScale, links)
		}
	}
	path, best := make([]int, steps), slices.Max(last)
	state := slices.IndexFunc(last, func(x float64) bool { return x >= best-kernel.Tie })
	for t := steps - 1; t > 0; t-- {
		path[t], state = state, int(links[(t-1)*width+state])
	}
	path[0] = state
	return path, logScale + best, nil
}
