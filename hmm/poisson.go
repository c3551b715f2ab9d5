package hmm

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// Poisson emits vectors of counts, such as events in a day. Each dimension has
// its own rate in each state, and is independent of the others.
type Poisson struct {
	rates    [][]float64
	totals   []float64 // of each state's rates
	logRates Table     // a row for each dimension
}

// NewPoisson returns the emission in which state i gives a mean count of rates[i][r] in dimension r.
func NewPoisson(rates [][]float64) (*Poisson, error) {
	if err := checkRows("rates", rates); err != nil {
		return nil, err
	}
	totals := make([]float64, len(rates))
	for i, row := range rates {
		for r, rate := range row {
			if !(rate >= 0 && rate <= MaxCount) {
				return nil, errorf(ErrModel, "rates[%d][%d] is %v, expected 0 to %g", i, r, rate, MaxCount)
			}
		}
		totals[i] = sum(row)
	}
	return &Poisson{cloneMatrix(rates), totals, logsByDimension(rates)}, nil
}

// PoissonFamily starts the states near the centres that k-means finds.
func PoissonFamily() Family[[]float64] {
	return func(s Seed[[]float64]) (Emission[[]float64], error) {
		if err := checkSeed(s, checkCounts); err != nil {
			return nil, err
		}
		c, err := clusterByState(s, 1, nil)
		if err != nil {
			return nil, err
		}
		return NewPoisson(c.positiveCentres())
	}
}

// Rates returns a copy of the rates.
func (p *Poisson) Rates() [][]float64 { return cloneMatrix(p.rates) }

// Dimensions returns the length of an observation.
func (p *Poisson) Dimensions() int { return len(p.rates[0]) }

// Predict is like [Gaussian.Predict].
func (p *Poisson) Predict(states []float64) (mean, variance []float64) {
	return blendMoments(states, p.rates, p.Rates())
}

// States implements [Emission].
func (p *Poisson) States() int { return len(p.rates) }

// FreeParameters implements [Emission]. Zeros do not count.
func (p *Poisson) FreeParameters() int { return countPositive(p.rates) }

func (p *Poisson) parametersUnless(fixed Fixed) int {
	if fixed.Means {
		return 0
	}
	return p.FreeParameters()
}

// Sample implements [Emission].
func (p *Poisson) Sample(state int, rng *rand.Rand) []float64 {
	rng = orRandom(rng)
	counts := make([]float64, p.Dimensions())
	for r, rate := range p.rates[state] {
		counts[r] = distuv.Poisson{Lambda: rate, Src: rng}.Rand()
	}
	return counts
}

// LogLikelihoods implements [Emission]: log P = Σ x · log rate - rate - log x!.
func (p *Poisson) LogLikelihoods(dst Table, points [][]float64) error {
	if err := cmp.Or(dst.checkShape(len(points), p.States()), checkCounts(points, p.Dimensions())); err != nil {
		return err
	}
	logFactorial, partial := smallLogFactorials(), make([]float64, p.States())
	for t, x := range points {
		totals, factorials := p.totals, 0.0
		for _, count := range x {
			if math.IsNaN(count) {
				totals = nil
			} else {
				factorials += logFactorial.of(count)
			}
		}
		if totals == nil {
			totals = sumsWherePresent(partial, p.rates, x)
		}
		row := dst.paddedRow(t, impossible)
		for i, total := range totals {
			row[i] = -total - factorials
		}
		addLogPowers(row, x, p.logRates)
	}
	return nil
}

// NewStatistics implements [Emission].
func (p *Poisson) NewStatistics() Statistics[[]float64] {
	return &eventCounts{p, NewTable(p.Dimensions(), p.States()), NewTable(p.Dimensions(), p.States())}
}

// eventCounts are the statistics of a Poisson emission, with a row for each dimension.
type eventCounts struct {
	old    *Poisson
	events Table
	steps  Table // in which the dimension was observed
}

func (s *eventCounts) Add(points [][]float64, weights Table) {
	if !wellShaped(points, weights, s.old.States(), s.old.Dimensions()) {
		return
	}
	for t, x := range points {
		weight := weights.Row(t)
		for r, count := range x {
			if math.IsNaN(count) {
				continue
			}
			events, steps := s.events.Row(r), s.steps.Row(r)
			for i, w := range weight {
				events[i] += w * count
				steps[i] += w
			}
		}
	}
}

func (s *eventCounts) Merge(other Statistics[[]float64]) {
	add(s.events.values, other.(*eventCounts).events.values)
	add(s.steps.values, other.(*eventCounts).steps.values)
}

func (s *eventCounts) Estimate(o Options) (Emission[[]float64], error) {
	if o.Fixed.Means {
		return s.old, nil
	}
	rates := s.old.Rates()
	for i, row := range rates {
		for r, old := range row {
			events, steps := s.events.Row(r)[i], s.steps.Row(r)[i]
			if old > 0 && steps >= leastWeight {
				// The prior's events take at least a step, or a state that is hardly used would get a huge rate.
				row[r] = min(events/steps+o.Prior.Emission/max(steps, 1), MaxCount)
			}
		}
	}
	return NewPoisson(rates)
}
