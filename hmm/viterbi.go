package hmm

import (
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
	v := trellis{chain: c}
	err = v.extend(len(scores), func(dst Table, from int) error {
		for t, row := range scores[from:][:dst.Len()] {
			if len(row) != c.states {
				return &StepError{Step: from + t, Err: errorf(ErrObservation, "%d scores, expected %d", len(row), c.states)}
			}
			copy(dst.Row(t), row)
		}
		return relocate(dst.admitLogs(), 0, from)
	})
	return v.result(err)
}

// A Decoder is [Model.Decode] for a sequence that arrives in parts, and need not
// be kept. It is not safe for concurrent use.
type Decoder[O any] struct {
	model   *Model[O]
	trellis trellis
}

// NewDecoder returns a decoder that has observed nothing.
func (m *Model[O]) NewDecoder() *Decoder[O] { return &Decoder[O]{m, trellis{chain: m.chain}} }

// Observe takes the next observations. After an error the decoder is as it was before the call.
func (d *Decoder[O]) Observe(observations ...O) error {
	return d.trellis.extend(len(observations), d.model.observe(observations).logs)
}

// Path returns the most probable path so far, and log P(path, observations).
func (d *Decoder[O]) Path() (path []int, logProbability float64) { return d.trellis.path() }

// A trellis runs, in logarithms and a block at a time,
//
//	δ[t](j) = max over i of δ[t-1](i) · A(i, j) · b[t](j)
//
// and keeps only ψ, the best i, at two bytes a state and step.
type trellis struct {
	chain    *chain
	steps    int
	last     []float64 // δ at the last step, less logScale so that precision does not wane
	logScale float64
	links    [][]uint16 // ψ in padded rows, a slice for each call of extend
	trace    *Trace     // if set, it receives δ and ψ
}

func (v *trellis) extend(steps int, logs func(dst Table, from int) error) error {
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	matrix := v.chain.logTransition()
	width, links := matrix.width, make([]uint16, steps*matrix.width)
	last, logScale := slices.Clone(v.last), v.logScale
	for from := 0; from < steps; from += blockSteps {
		n := min(blockSteps, steps-from)
		b.forward.reshape(n+1, v.chain.states) // row 0 is the step before the block
		delta := b.forward.slice(1, n+1)
		if err := logs(delta, from); err != nil {
			return relocate(err, 0, v.steps)
		}
		if last == nil {
			add(delta.Row(0), transform(slices.Clone(v.chain.start), math.Log))
			kernel.MaxPlus(delta.values, links[width:], matrix.values, width)
		} else {
			b.forward.setRow(0, last, impossible)
			kernel.MaxPlus(b.forward.values, links[from*width:], matrix.values, width)
		}
		peak := slices.Max(delta.Row(n - 1))
		if peak == impossible {
			return delta.firstImpossible(v.steps + from)
		}
		if v.trace != nil {
			v.trace.record(v.steps+from, delta, logScale, links[from*width:])
		}
		last = transform(append(last[:0], delta.Row(n-1)...), func(x float64) float64 { return x - peak })
		logScale += peak
	}
	v.steps += steps
	v.last, v.logScale = last, logScale
	v.links = append(v.links, links)
	return nil
}

func (v *trellis) path() ([]int, float64) {
	path := make([]int, v.steps)
	t, width := v.steps, kernel.Width(v.chain.states)
	state := slices.IndexFunc(v.last, func(x float64) bool { return x >= -kernel.Tie })
	for _, links := range slices.Backward(v.links) {
		for row := len(links) - width; row >= 0; row -= width {
			t--
			path[t] = state
			state = int(links[row:][state])
		}
	}
	return path, v.logScale
}

// result is path, unless extending failed.
func (v *trellis) result(err error) ([]int, float64, error) {
	if err != nil {
		return nil, 0, err
	}
	path, logProbability := v.path()
	return path, logProbability, nil
}
