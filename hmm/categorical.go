package hmm

import (
	"cmp"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// Categorical emits symbols numbered from 0. Any other number is an error, and a
// symbol that has probability 0 in every state makes a sequence impossible:
// learn with [Prior.Emission] above 0 if new data may hold symbols that the old did not.
type Categorical struct {
	probabilities [][]float64
	bySymbol      Table
	logsBySymbol  func() Table
}

// NewCategorical returns the emission in which state i gives symbol k with probabilities[i][k].
func NewCategorical(probabilities [][]float64) (*Categorical, error) {
	states := len(probabilities)
	if err := checkRange("rows of probabilities", states, MaxStates); err != nil {
		return nil, err
	}
	symbols := len(probabilities[0])
	if err := checkSize(states, symbols); err != nil {
		return nil, err
	}
	probabilities, err := distributions("probabilities", probabilities, states, symbols)
	if err != nil {
		return nil, err
	}
	bySymbol := tableOf(transpose(probabilities), 0)
	return &Categorical{probabilities, bySymbol, sync.OnceValue(func() Table { return bySymbol.mapped(math.Log) })}, nil
}

// CategoricalFamily starts each state from a random distribution over the given number of symbols.
func CategoricalFamily(symbols int) Family[int] {
	return func(s Seed[int]) (Emission[int], error) {
		if err := cmp.Or(checkRange("symbols", symbols, MaxParameters), checkSize(s.States, symbols)); err != nil {
			return nil, err
		}
		return NewCategorical(randomRows(s.States, symbols, s.Rand))
	}
}

// Probabilities returns a copy of the probability of each symbol, a row for each state.
func (c *Categorical) Probabilities() [][]float64 { return cloneMatrix(c.probabilities) }

// Predict returns the probability of each symbol, given that of each state.
func (c *Categorical) Predict(states []float64) []float64 { return blend(states, c.probabilities) }

// States implements [Emission].
func (c *Categorical) States() int { return len(c.probabilities) }

// FreeParameters implements [Emission]. Zeros do not count.
func (c *Categorical) FreeParameters() int { return freeParameters(c.probabilities...) }

// Sample implements [Emission].
func (c *Categorical) Sample(state int, rng *rand.Rand) int {
	return draw(c.probabilities[state], orRandom(rng))
}

// LogLikelihoods implements [Emission].
func (c *Categorical) LogLikelihoods(dst Table, symbols []int) error {
	return c.lookUp(dst, c.logsBySymbol(), symbols)
}

func (c *Categorical) lookUp(dst, source Table, symbols []int) error {
	if err := cmp.Or(dst.checkShape(len(symbols), c.States()), c.check(symbols)); err != nil {
		return err
	}
	kernel.Gather(dst.values, source.values, symbols, dst.width)
	return nil
}

func (c *Categorical) check(symbols []int) error {
	count := len(c.probabilities[0])
	for t, symbol := range symbols {
		if uint(symbol) >= uint(count) {
			return &StepError{Step: t, Err: errorf(ErrObservation, "symbol %d, expected 0 to %d", symbol, count-1)}
		}
	}
	return nil
}

// NewStatistics implements [Emission].
func (c *Categorical) NewStatistics() Statistics[int] {
	return &symbolCounts{c, NewTable(c.bySymbol.Len(), c.States())}
}

type symbolCounts struct {
	old    *Categorical
	counts Table // a row for each symbol
}

func (s *symbolCounts) Add(symbols []int, weights Table) {
	// The kernel trusts its caller, and this method can be reached from outside.
	if weights.checkShape(len(symbols), s.old.States()) == nil && s.old.check(symbols) == nil {
		kernel.Scatter(weights.values, s.counts.values, symbols, weights.width)
	}
}

func (s *symbolCounts) Merge(other Statistics[int]) {
	add(s.counts.values, other.(*symbolCounts).counts.values)
}

func (s *symbolCounts) Estimate(o Options) (Emission[int], error) {
	return NewCategorical(reestimateRows(s.old.probabilities, s.counts, o.Prior.Emission))
}
