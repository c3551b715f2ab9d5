package hmm

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// An expectation is the result of the E step: how often each part of a model was used.
type expectation[O any] struct {
	logLikelihood float64
	start         []float64
	transition    [][]float64
	emission      Statistics[O]
}

func (m *Model[O]) newExpectation() *expectation[O] {
	n := m.States()
	return &expectation[O]{start: make([]float64, n), transition: newMatrix(n, n), emission: m.emission.NewStatistics()}
}

// A share is one half of each of a run of sequences: the work of one goroutine.
type share struct {
	from, to int
	half     half
}

// divide splits the work by the sizes of the data and the model alone. Sums are
// taken within each share and then in order, so workers cannot change a result.
func divide[O any](sequences [][]O, parameters int) (shares []share) {
	const leastSteps, mostRuns = 4096, 32
	runs := max(1, min(mostRuns, MaxParameters/parameters))
	size := max(leastSteps, totalSteps(sequences)/runs)
	from, steps, halved := 0, 0, false
	for n, sequence := range sequences {
		steps, halved = steps+len(sequence), halved || blockCount(len(sequence)) > 1
		if steps < size && n < len(sequences)-1 {
			continue
		}
		if shares = append(shares, share{from, n + 1, later}); halved {
			shares = append(shares, share{from, n + 1, earlier})
		}
		from, steps, halved = n+1, 0, false
	}
	return shares
}

func totalSteps[O any](sequences [][]O) (n int) {
	for _, sequence := range sequences {
		n += len(sequence)
	}
	return n
}

// eachShare runs work on all the shares, with scratch space and a way to learn that it should stop.
func eachShare(ctx context.Context, workers int, shares []share, work func(k int, b *block, stop func() error) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for k := range shares {
		group.Go(func() error {
			b := blocks.Get().(*block)
			defer blocks.Put(b)
			return work(k, b, ctx.Err)
		})
	}
	return group.Wait()
}

// expect is the E step of Baum-Welch.
func (m *Model[O]) expect(ctx context.Context, sequences [][]O, workers int) (*expectation[O], error) {
	// Only sequences of several blocks have anything to pass between the two rounds.
	smoothers := make([]*smoother, len(sequences))
	for n, sequence := range sequences {
		if blockCount(len(sequence)) > 1 {
			smoothers[n] = newSmoother(m.chain, m.observe(sequence))
		}
	}
	shares := divide(sequences, m.States()*m.States()+max(0, m.emission.FreeParameters()))
	parts := make([]*expectation[O], len(shares))
	err := eachShare(ctx, workers, shares, func(k int, b *block, stop func() error) error {
		for _, s := range smoothers[shares[k].from:shares[k].to] {
			if s == nil {
				continue
			}
			if err := s.approach(shares[k].half, b, stop); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = eachShare(ctx, workers, shares, func(k int, b *block, stop func() error) (err error) {
			s := shares[k]
			parts[k], err = m.expectHalves(sequences[s.from:s.to], smoothers[s.from:s.to], s.half, b, stop)
			return err
		})
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, m.firstFault(err, sequences...)
	}
	for _, part := range parts[1:] {
		parts[0].merge(part)
	}
	return parts[0], nil
}

func (m *Model[O]) expectHalves(sequences [][]O, smoothers []*smoother, h half, b *block, stop func() error) (*expectation[O], error) {
	e, counts := m.newExpectation(), newTransitionCounts(m.States())
	for n, sequence := range sequences {
		s := smoothers[n]
		if s == nil {
			if h == earlier || len(sequence) == 0 {
				continue
			}
			s = newSmoother(m.chain, m.observe(sequence))
		}
		gain, err := s.finish(h, b, stop, counts, func(from int, gamma Table) {
			if from == 0 {
				add(e.start, gamma.Row(0))
			}
			e.emission.Add(sequence[from:][:gamma.Len()], gamma)
		})
		if err != nil {
			return nil, err
		}
		e.logLikelihood += gain
	}
	counts.addTo(e.transition, m.chain.transition)
	return e, nil
}

func (e *expectation[O]) merge(other *expectation[O]) {
	e.logLikelihood += other.logLikelihood
	add(e.start, other.start)
	for i, row := range other.transition {
		add(e.transition[i], row)
	}
	e.emission.Merge(other.emission)
}

// maximize is the M step: the model that best explains an expectation.
func (m *Model[O]) maximize(e *expectation[O], o Options) (_ *Model[O], err error) {
	start, transition, emission := m.chain.start, m.Transition(), m.emission
	if !o.Fixed.Start {
		start = reestimate(start, e.start, o.Prior.Start)
	}
	if !o.Fixed.Transition {
		for i, row := range transition {
			transition[i] = reestimate(row, e.transition[i], o.Prior.Transition)
		}
	}
	if !o.Fixed.Emission {
		if emission, err = e.emission.Estimate(o); err != nil {
			return nil, err
		}
	}
	return New(start, transition, emission)
}
