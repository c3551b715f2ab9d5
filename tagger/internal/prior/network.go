package prior

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/hmmtag/hmmtag/tagger/internal/guess"
)

const (
	hiddenUnits   = 192
	vectorLength  = 4    // to which each vector is scaled
	firstRate     = 0.04 // it falls to zero
	hiddenDropout = 0.3
	inputDropout  = 0.2
	spellDropout  = 0.3
)

// An input is what the network sees of a form.
type input struct {
	vector   []float32
	capital  int     // 1 if the form has one; the same vector then means something else
	features []int32 // of its spelling
}

// A network has one hidden layer of rectified units, and a softmax over the states. It learns
// by stochastic gradient descent with dropout (Srivastava et al. 2014). Each matrix has a row
// of hiddenUnits weights for each input or output.
type network struct {
	byVector  [2]blas32.General
	byFeature blas32.General
	byState   blas32.General
}

func newNetwork(dimensions, features, states int, random *rand.Rand) *network {
	matrix := func(rows int, deviation float64) blas32.General {
		m := blas32.General{Rows: rows, Cols: hiddenUnits, Stride: hiddenUnits, Data: make([]float32, rows*hiddenUnits)}
		for i := 0; deviation > 0 && i < len(m.Data); i++ {
			m.Data[i] = float32(deviation * random.NormFloat64())
		}
		return m
	}
	spread := 0.3 / vectorLength
	return &network{
		byVector:  [2]blas32.General{matrix(dimensions, spread), matrix(dimensions, spread)},
		byFeature: matrix(features, 0),
		byState:   matrix(states, 1/math.Sqrt(float64(hiddenUnits))),
	}
}

func vector(values []float32) blas32.Vector {
	return blas32.Vector{N: len(values), Inc: 1, Data: values}
}

func row(m blas32.General, i int) blas32.Vector { return vector(m.Data[i*m.Stride:][:m.Cols]) }

// activations is the memory for one input at a time.
type activations struct {
	hidden, hiddenGradient []float32
	output                 []float32
	thinned                input // what dropout leaves
}

func (n *network) newActivations() *activations {
	return &activations{hidden: make([]float32, hiddenUnits), hiddenGradient: make([]float32, hiddenUnits), output: make([]float32, n.byState.Rows)}
}

// predict returns the probability of each state.
func (n *network) predict(in *input, a *activations) []float32 {
	n.fillHidden(in, 1-spellDropout, a)
	n.fillOutput(a)
	return a.output
}

func (n *network) fillHidden(in *input, featureWeight float32, a *activations) {
	blas32.Gemv(blas.Trans, 1, n.byVector[in.capital], vector(in.vector), 0, vector(a.hidden))
	for _, feature := range in.features {
		blas32.Axpy(featureWeight, row(n.byFeature, int(feature)), vector(a.hidden))
	}
	for i, x := range a.hidden {
		a.hidden[i] = max(x, 0)
	}
}

func (n *network) fillOutput(a *activations) {
	blas32.Gemv(blas.NoTrans, 1, n.byState, vector(a.hidden), 0, vector(a.output))
	guess.Softmax(a.output)
}

// learn takes one step towards a distribution over the states.
func (n *network) learn(in *input, target []share, rate float32, random *rand.Rand, a *activations) {
	thinned := &a.thinned
	thinned.capital, thinned.vector = in.capital, append(thinned.vector[:0], in.vector...)
	dropOut(thinned.vector, inputDropout, random)
	thinned.features = slices.DeleteFunc(append(thinned.features[:0], in.features...), func(int32) bool { return random.Float32() < spellDropout })
	n.fillHidden(thinned, 1, a)
	dropOut(a.hidden, hiddenDropout, random)
	n.fillOutput(a)

	for _, s := range target {
		a.output[s.output] -= s.probability // now it is the gradient
	}
	clear(a.hiddenGradient)
	for state, gradient := range a.output {
		if gradient*gradient > 1e-6 {
			blas32.Axpy(gradient/(1-hiddenDropout), row(n.byState, state), vector(a.hiddenGradient))
			blas32.Axpy(-rate*gradient, vector(a.hidden), row(n.byState, state))
		}
	}
	for i, x := range a.hidden {
		if x == 0 {
			a.hiddenGradient[i] = 0
		}
	}
	blas32.Ger(-rate, vector(thinned.vector), vector(a.hiddenGradient), n.byVector[in.capital])
	for _, feature := range thinned.features {
		blas32.Axpy(-rate, vector(a.hiddenGradient), row(n.byFeature, int(feature)))
	}
}

// dropOut sets a share of the values to zero, and makes up for that in the rest.
func dropOut(values []float32, share float32, random *rand.Rand) {
	for i := range values {
		values[i] /= 1 - share
		if random.Float32() < share {
			values[i] = 0
		}
	}
}
