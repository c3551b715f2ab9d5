package hmm

import (
	"context"
	"slices"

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

// A task is the work of one goroutine: one half of each of sequences[from:to].
type task struct {
	from, to int
	half     half
}

// divide splits the work by the sizes of the data and the model alone. Sums are
// taken within each task and then in order, so workers cannot change a result.
func divide[O any](sequences [][]O, parameters int) (tasks []task) {
	const leastSteps, mostGroups = 4096, 32
	groups := max(1, min(mostGroups, MaxParameters/parameters))
	size := max(leastSteps, totalSteps(sequences)/groups)
	for from, to := 0, 0; from < len(sequences); from = to {
		halved := false
		for steps := 0; steps < size && to < len(sequences); to++ {
			steps += len(sequences[to])
			halved = halved || blockCount(len(sequences[to])) > 1
		}
		tasks = append(tasks, task{from, to, later})
		if halved {
			tasks = append(tasks, task{from, to, earlier})
		}
	}
	return tasks
}

func totalSteps[O any](sequences [][]O) (n int) {
	for _, sequence := range sequences {
		n += len(sequence)
	}
	return n
}

// eachTask runs work on all the tasks, with scratch space and a way to learn that it should stop.
func eachTask(ctx context.Context, workers int, tasks []task, work func(k int, b *block, stop func() error) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for k := range tasks {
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
	tasks := divide(sequences, m.States()*m.States()+max(0, m.emission.FreeParameters()))
	parts := make([]*expectation[O], len(tasks))
	err := eachTask(ctx, workers, tasks, func(k int, b *block, stop func() error) error {
		for _, s := range smoothers[tasks[k].from:tasks[k].to] {
			if s == nil {
				continue
			}
			if err := s.approach(tasks[k].half, b, stop); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = eachTask(ctx, workers, tasks, func(k int, b *block, stop func() error) (err error) {
			t := tasks[k]
			parts[k], err = m.expectHalves(sequences[t.from:t.to], smoothers[t.from:t.to], t.half, b, stop)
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

// visits returns the expected number of steps in each state.
func (e *expectation[O]) visits() []float64 {
	visits := slices.Clone(e.start)
	for _, row := range e.transition {
		add(visits, row)
	}
	return visits
}

// maximize is the M step: the model that best explains an expectation.
func (m *Model[O]) maximize(e *expectation[O], o Options) (_ *Model[O], err error) {
	start, transition := m.chain.start, m.Transition()
	emission := m.emission
	if !o.Fixed.Start {
		start = reestimate(start, e.start, o.Prior.Start)
	}
	if !o.Fixed.Transition {
		for i, row := range transition {
			transition[i] = reestimate(row, e.transition[i], o.Prior.Transition)
		}
	}
	if !o.Fixed.Emission {
		emission, err = e.emission.Estimate(o)
		if err != nil {
			return nil, err
		}
	}
	return New(start, transition, emission)
}
