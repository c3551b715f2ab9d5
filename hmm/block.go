package hmm

// This file holds the forward-backward recurrences for one block of steps. With
// b the likelihood of a step's observation, and ∘ the product state by state,
//
//	α[t] = prior[t] ∘ b[t]      prior[t+1] = α[t] · A
//	                            β[t-1]     = (β[t] ∘ b[t]) · Aᵀ
//	γ[t] ∝ α[t] ∘ β[t]
//
// A block is first worked out in probabilities, scaled at each step. That alone
// is not safe: a state whose probability underflows may later be the only one that can
// explain the data, as happens in left-to-right models. So if any state comes
// near underflow, the block is done again in logarithms, by logs.go.

import (
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

const (
	// blockSteps keeps the tables of a block in the processor's cache.
	blockSteps = 256
	// leastSafe is so far above underflow that what was lost under 1e-307 cannot
	// show in a value of this size, even after one rescaling.
	leastSafe = 1e-140
)

// A message carries prior or β from one block to the next, scaled to sum to 1.
type message struct {
	values []float64
	inLogs bool // some values are too small to be held otherwise
}

func (m message) clone() message { return message{slices.Clone(m.values), m.inLogs} }

func (m message) probabilities() []float64 {
	if m.inLogs {
		return transform(slices.Clone(m.values), math.Exp)
	}
	return slices.Clone(m.values)
}

// copyLogs writes the logarithms of the message to dst.
func (m message) copyLogs(dst []float64) {
	copy(dst, m.values)
	if !m.inLogs {
		transform(dst, math.Log)
	}
}

// set stores a row of a block and returns the logarithm of its sum.
func (m *message) set(row []float64, inLogs bool) float64 {
	m.values = append(m.values[:0], row...)
	m.inLogs = inLogs
	if !inLogs {
		return math.Log(normalize(m.values))
	}
	total := normalizeLogs(m.values)
	if slices.Min(m.values) > math.Log(leastSafe) {
		transform(m.values, math.Exp)
		m.inLogs = false
	}
	return total
}

// A block is scratch space. Each table has a row for each step, and all hold
// either scaled probabilities or, if inLogs, logarithms.
type block struct {
	inLogs      bool
	likelihoods Table
	offsets     []float64 // the log scale of each row of likelihoods
	forward     Table     // prior, and in the end γ
	alpha       Table
	backward    Table // β
	ahead       Table // β ∘ b
	terms       []float64
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// load reads the evidence of some steps, in one form or the other.
func (b *block) load(e evidence, states, from, steps int, inLogs bool) error {
	b.inLogs = inLogs
	for _, t := range []*Table{&b.likelihoods, &b.alpha, &b.ahead} {
		t.reshape(steps, states)
	}
	b.forward.reshape(steps+1, states)
	b.backward.reshape(steps, states)
	b.offsets = append(b.offsets[:0], make([]float64, steps)...)
	if inLogs {
		return e.logs(b.likelihoods, from)
	}
	return e.scaled(b.likelihoods, b.offsets, from)
}

// attempt loads a block and runs work on it in probabilities, unless told to start
// in logarithms. If work finds probabilities unsafe, it is run again in logarithms.
func (b *block) attempt(e evidence, states, from, steps int, startInLogs bool, work func() (safe bool)) error {
	for inLogs := startInLogs; ; inLogs = true {
		if err := b.load(e, states, from, steps, inLogs); err != nil {
			return err
		}
		if work() || inLogs {
			return nil
		}
	}
}

// sweep fills the forward or backward table from a message, passing through the
// given number of observations. It returns the last message, and the logarithm
// of the factor by which it was scaled down.
func (b *block) sweep(d *direction, in message, steps int) (out []float64, logScale float64, safe bool) {
	messages, products := b.forward, b.alpha
	first, last := 0, steps
	shift := 0
	if d.reverse {
		messages, products = b.backward, b.ahead
		first, last = steps, 0
		shift = 1 // message t of a backward sweep precedes observation t+1
	}
	likelihoods := b.likelihoods.slice(shift, shift+steps)
	products = products.slice(shift, shift+steps)
	if b.inLogs {
		in.copyLogs(messages.Row(first))
		return messages.Row(last), b.sweepLogs(d, messages, products, likelihoods), true
	}
	messages.setRow(first, in.values, 0)
	exponent, least := kernel.Propagate(messages.values, products.values, likelihoods.values, d.matrix.values, messages.width, d.reverse)
	return messages.Row(last), float64(exponent)*math.Ln2 + sum(b.offsets[shift:shift+steps]), least >= leastSafe
}

// advance takes a message through a block, and returns the logarithm of the
// factor by which it grew. Forward, that is the log-likelihood of the steps passed.
func (b *block) advance(d *direction, m *message, e evidence, from, loaded, passed int) (gain float64, err error) {
	err = b.attempt(e, len(m.values), from, loaded, m.inLogs, func() bool {
		out, logScale, safe := b.sweep(d, *m, passed)
		if safe {
			gain = logScale + m.set(out, b.inLogs)
		}
		return safe
	})
	return gain, err
}

// join turns the forward table into γ, once both sweeps have crossed the block,
// and adds ξ to counts, if any. It returns log Σ prior ∘ b ∘ β at the last step.
func (b *block) join(c *chain, counts *transitionCounts) (logLast float64, safe bool) {
	if b.inLogs {
		return b.joinLogs(c, counts), true
	}
	steps, width := b.likelihoods.Len(), b.likelihoods.width
	least, last := kernel.Smooth(b.forward.values, b.backward.values, b.likelihoods.values, width)
	if !(least >= leastSafe*leastSafe) {
		return 0, false
	}
	if counts != nil {
		// ξ[t](i, j) = α[t](i) · A(i, j) · γ[t+1](j) / prior[t+1](j), and Smooth left that ratio in backward.
		kernel.AddProducts(counts.ratios.values, b.alpha.slice(0, steps-1).values, b.backward.slice(1, steps).values, width)
	}
	return math.Log(last) + b.offsets[steps-1], true
}

// transitionCounts holds the sum of ξ, as exact + A ∘ ratios.
type transitionCounts struct{ exact, ratios Table }

func newTransitionCounts(states int) *transitionCounts {
	return &transitionCounts{NewTable(states, states), NewTable(kernel.Width(states), states)}
}

func (t *transitionCounts) addTo(sums, transition [][]float64) {
	for i, row := range sums {
		for j := range row {
			row[j] += t.exact.Row(i)[j] + transition[i][j]*t.ratios.Row(i)[j]
		}
	}
}
