package hmm

// A smoother runs forward-backward over one sequence, in two halves that can
// work side by side. First each half carries its own message to the middle, and
// keeps it at every block's edge. Then each works back outwards with the other's
// message, joining block by block. That is three sweeps where the textbook has
// two, but all within the cache, and it stores only one row for each block.
//
// Neighbouring blocks share a step, so that every transition lies inside one.
type smoother struct {
	chain    *chain
	evidence evidence
	priors   []message // at the first step of each block
	betas    []message // at the last step of each block
}

// A half is the earlier or later blocks of a smoother. One block alone is a later half.
type half bool

const earlier, later half = false, true

// A visitor receives γ for the steps that begin at from.
type visitor func(from int, gamma Table)

func blockCount(steps int) int { return max(1, (steps+blockSteps-2)/blockSteps) }

func newSmoother(c *chain, e evidence) *smoother {
	n := blockCount(e.steps())
	messages := make([]message, 2*n)
	s := &smoother{c, e, messages[:n], messages[n:]}
	s.priors[0], s.betas[n-1] = message{values: c.start}, message{values: c.ones}
	return s
}

func (s *smoother) middle() int { return len(s.priors) / 2 }

func (s *smoother) span(k int) (from, steps int) {
	from = k * blockSteps
	return from, min(blockSteps+1, s.evidence.steps()-from)
}

// approach carries the message of one half to the middle.
func (s *smoother) approach(h half, b *block, stop func() error) error {
	d, messages := &s.chain.forward, s.priors
	k, end := 0, s.middle()
	stride := 1
	if h == later {
		d, messages = &s.chain.backward, s.betas
		k, end = len(s.betas)-1, max(s.middle()-1, 0)
		stride = -1
	}
	for ; k != end; k += stride {
		if err := stop(); err != nil {
			return err
		}
		from, steps := s.span(k)
		messages[k+stride] = messages[k].clone()
		if _, err := b.advance(d, &messages[k+stride], s.evidence, from, steps, steps-1); err != nil {
			return err
		}
	}
	return nil
}

// finish joins the blocks of one half, once both have approached the middle,
// and returns their part of the log-likelihood.
func (s *smoother) finish(h half, b *block, stop func() error, counts *transitionCounts, visit visitor) (total float64, err error) {
	k, end := s.middle()-1, -1
	stride := -1
	if h == later {
		k, end = s.middle(), len(s.priors)
		stride = 1
	}
	for ; k != end; k += stride {
		if err := stop(); err != nil {
			return 0, err
		}
		gain, err := s.join(k, b, counts, visit)
		if err != nil {
			return 0, err
		}
		total += gain
	}
	return total, nil
}

// join visits block k, hands its outward message on, and returns its part of the log-likelihood.
func (s *smoother) join(k int, b *block, counts *transitionCounts, visit visitor) (gain float64, err error) {
	from, steps := s.span(k)
	last := k == len(s.priors)-1
	var prior, beta message
	var logLast float64
	err = b.attempt(s.evidence, s.chain.states, from, steps, s.priors[k].inLogs || s.betas[k].inLogs, func() (safe bool) {
		forward, logScale, forwardSafe := b.sweep(&s.chain.forward, s.priors[k], steps-1)
		backward, _, backwardSafe := b.sweep(&s.chain.backward, s.betas[k], steps-1)
		if !forwardSafe || !backwardSafe {
			return false
		}
		gain = logScale
		if !last {
			gain += prior.set(forward, b.inLogs)
		}
		if 0 < k && k < s.middle() {
			beta.set(backward, b.inLogs)
		}
		logLast, safe = b.join(s.chain, counts)
		return safe
	})
	switch {
	case err != nil:
		return 0, err
	case logLast == impossible:
		return 0, ErrImpossible
	case last:
		visit(from, b.forward.slice(0, steps))
		return gain + logLast, nil
	case k >= s.middle():
		s.priors[k+1] = prior
	case k > 0:
		s.betas[k-1] = beta
	}
	visit(from, b.forward.slice(0, steps-1))
	return gain, nil
}

// smooth visits γ for a whole sequence, on one goroutine.
func (c *chain) smooth(e evidence, visit visitor) error {
	if e.steps() == 0 {
		return nil
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	s, never := newSmoother(c, e), func() error { return nil }
	for _, h := range []half{earlier, later} {
		if err := s.approach(h, b, never); err != nil {
			return err
		}
	}
	for _, h := range []half{earlier, later} {
		if _, err := s.finish(h, b, never, nil, visit); err != nil {
			return err
		}
	}
	return nil
}
