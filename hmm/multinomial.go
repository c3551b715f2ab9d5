package hmm

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Multinomial emits vectors of counts that divide some trials among categories,
// such as a day's votes among parties. Each observation is scored given its own
// total, so totals may differ. If some counts are missing then so is the total,
// and the others are scored as a division of their sum among their categories.
type Multinomial struct {
	probabilities    [][]float64
	logProbabilities Table // a row for each category
	trials           int
}

// NewMultinomial returns the emission in which a trial in state i falls in
// category r with probabilities[i][r]. Only Sample and Predict use trials.
func NewMultinomial(probabilities [][]float64, trials int) (*Multinomial, error) {
	if err := cmp.Or(checkRows("probabilities", probabilities), checkRange("trials", trials, min(MaxCount, math.MaxInt))); err != nil {
		return nil, err
	}
	probabilities, err := distributions("probabilities", probabilities, len(probabilities), len(probabilities[0]))
	if err != nil {
		return nil, err
	}
	return &Multinomial{probabilities, logsByDimension(probabilities), trials}, nil
}

// MultinomialFamily starts the states near the centres that k-means finds among
// the proportions. Its number of trials is that of an average observation.
func MultinomialFamily() Family[[]float64] {
	return func(s Seed[[]float64]) (Emission[[]float64], error) {
		if err := checkSeed(s, checkCounts); err != nil {
			return nil, err
		}
		c, err := clusterByState(s, 1, proportions)
		if err != nil {
			return nil, err
		}
		centres := c.positiveCentres()
		if len(centres[0]) == 1 {
			return nil, errorf(ErrObservation, "an observation has 1 count, and a multinomial needs one for each of several categories")
		}
		for _, centre := range centres {
			normalize(centre)
		}
		return NewMultinomial(centres, meanTrials(s.Sequences))
	}
}

// proportions returns each count's part of the total, after a little is added to all so that the total is not 0.
func proportions(x []float64) []float64 {
	const little = 0.01
	total := presentTotal(x) + little*float64(len(x))
	return transform(slices.Clone(x), func(count float64) float64 { return (count + little) / total })
}

func presentTotal(x []float64) (total float64) {
	for _, count := range x {
		if count > 0 {
			total += count
		}
	}
	return total
}

func meanTrials(sequences [][][]float64) int {
	trials, complete := 0.0, 0.0
	for _, points := range sequences {
		for _, x := range points {
			if !hasMissing(x) {
				trials += sum(x)
				complete++
			}
		}
	}
	return int(min(max(math.Round(trials/max(complete, 1)), 1), min(MaxCount, math.MaxInt)))
}

// Probabilities returns a copy of the probability of each category, a row for each state.
func (m *Multinomial) Probabilities() [][]float64 { return cloneMatrix(m.probabilities) }

// Trials returns the total of the counts that Sample draws and Predict expects.
func (m *Multinomial) Trials() int { return m.trials }

// Dimensions returns the number of categories.
func (m *Multinomial) Dimensions() int { return len(m.probabilities[0]) }

// Predict is like [Gaussian.Predict].
func (m *Multinomial) Predict(states []float64) (mean, variance []float64) {
	means, variances := m.Probabilities(), m.Probabilities()
	for i := range means {
		transform(means[i], func(p float64) float64 { return float64(m.trials) * p })
		transform(variances[i], func(p float64) float64 { return float64(m.trials) * p * (1 - p) })
	}
	return blendMoments(states, means, variances)
}

// States implements [Emission].
func (m *Multinomial) States() int { return len(m.probabilities) }

// FreeParameters implements [Emission]. Zeros do not count.
func (m *Multinomial) FreeParameters() int { return freeParameters(m.probabilities...) }

func (m *Multinomial) parametersUnless(Fixed) int { return m.FreeParameters() }

// Sample implements [Emission]. Each category in turn takes its part of the trials that are left.
func (m *Multinomial) Sample(state int, rng *rand.Rand) []float64 {
	rng = orRandom(rng)
	probabilities := m.probabilities[state]
	counts, left := make([]float64, len(probabilities)), float64(m.trials)
	for r, p := range probabilities {
		if p == 0 || left == 0 {
			continue
		}
		counts[r] = left
		if part := p / sum(probabilities[r:]); part < 1 {
			counts[r] = distuv.Binomial{N: left, P: part, Src: rng}.Rand()
		}
		left -= counts[r]
	}
	return counts
}

// LogLikelihoods implements [Emission]: log P = log n! + Σ x · log p - log x!, where n = Σ x.
func (m *Multinomial) LogLikelihoods(dst Table, points [][]float64) error {
	if err := cmp.Or(dst.checkShape(len(points), m.States()), checkCounts(points, m.Dimensions())); err != nil {
		return err
	}
	logFactorial, present := smallLogFactorials(), make([]float64, m.States())
	for t, x := range points {
		var trials, factorials float64
		complete := true
		for _, count := range x {
			if math.IsNaN(count) {
				complete = false
			} else {
				trials += count
				factorials += logFactorial.of(count)
			}
		}
		row, orderings := dst.paddedRow(t, impossible), logFactorial.of(trials)-factorials
		for i := range row {
			row[i] = orderings
		}
		addLogPowers(row, x, m.logProbabilities)
		if complete {
			continue
		}
		for i, p := range sumsWherePresent(present, m.probabilities, x) {
			if p > 0 {
				row[i] -= trials * math.Log(p)
			}
		}
	}
	return nil
}

// NewStatistics implements [Emission].
func (m *Multinomial) NewStatistics() Statistics[[]float64] {
	return &categoryCounts{m, NewTable(m.Dimensions(), m.States())}
}

type categoryCounts struct {
	old    *Multinomial
	counts Table // a row for each category
}

func (s *categoryCounts) Add(points [][]float64, weights Table) {
	if !wellShaped(points, weights, s.old.States(), s.old.Dimensions()) {
		return
	}
	present := make([]float64, s.old.States())
	for t, x := range points {
		complete := true
		for r, count := range x {
			if math.IsNaN(count) {
				complete = false
			} else {
				addScaled(s.counts.Row(r), count, weights.Row(t))
			}
		}
		if !complete {
			s.addExpected(x, weights.Row(t), sumsWherePresent(present, s.old.probabilities, x))
		}
	}
}

// addExpected credits each missing category with the trials that it is expected
// to take while the others take theirs, which is EM for a truncated sample.
func (s *categoryCounts) addExpected(x, weights, present []float64) {
	trials := presentTotal(x)
	for r, count := range x {
		if !math.IsNaN(count) {
			continue
		}
		for i, p := range present {
			s.counts.Row(r)[i] += weights[i] * trials * s.old.probabilities[i][r] / max(p, leastWeight)
		}
	}
}

func (s *categoryCounts) Merge(other Statistics[[]float64]) {
	add(s.counts.values, other.(*categoryCounts).counts.values)
}

func (s *categoryCounts) Estimate(o Options) (Emission[[]float64], error) {
	return NewMultinomial(reestimateRows(s.old.probabilities, s.counts, o.Prior.Emission), s.old.trials)
}
