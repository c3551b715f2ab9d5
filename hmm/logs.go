package hmm

// This file holds the recurrences of block.go in logarithms, where nothing
// underflows. They are slower, and visit only the transitions that are not 0.

import (
	"math"
	"slices"
)

// leastLog is the logarithm under which exp gives 0.
const leastLog = -745

// stepLogs sets product to in ∘ likelihood, and out to product · matrix.
func (b *block) stepLogs(d *direction, out, product, in, likelihood []float64) {
	for i := range product {
		product[i] = in[i] + likelihood[i]
	}
	for j, arcs := range d.arcs() {
		terms := slices.Grow(b.terms[:0], len(arcs))[:len(arcs)]
		for k, a := range arcs {
			terms[k] = product[a.source] + a.log
		}
		out[j] = logSum(terms)
		b.terms = terms
	}
}

// sweepLogs is kernel.Propagate in logarithms. It lowers each row of likelihoods
// by the step's best product, so that an outlier costs no precision in later
// steps, and returns the total of those amounts.
func (b *block) sweepLogs(d *direction, messages, products, likelihoods Table) (logScale float64) {
	steps := likelihoods.Len()
	for k := range steps {
		in, out := k, k+1
		if d.reverse {
			in, out = steps-k, steps-k-1
		}
		t := min(in, out)
		product := products.Row(t)
		peak := lowered(product, likelihoods.Row(t), messages.Row(in))
		b.stepLogs(d, messages.Row(out), product, messages.Row(in), product)
		logScale += peak
	}
	return logScale
}

// lowered sets dst to likelihood less the greatest of message + likelihood, which it returns.
func lowered(dst, likelihood, message []float64) float64 {
	peak := impossible
	for i, x := range likelihood {
		peak = max(peak, x+message[i])
	}
	for i, x := range likelihood {
		dst[i] = x
		if peak != impossible {
			dst[i] -= peak
		}
	}
	return peak
}

func (b *block) joinLogs(c *chain, counts *transitionCounts) (logLast float64) {
	for t := range b.likelihoods.Len() {
		gamma, beta := b.forward.Row(t), b.backward.Row(t)
		prior := b.ahead.Row(0) // free by now
		copy(prior, gamma)
		peak := lowered(gamma, b.likelihoods.Row(t), prior)
		add(gamma, prior)
		add(gamma, beta)
		logLast = peak + normalizeLogs(gamma)
		if logLast == impossible {
			break
		}
		if t > 0 && counts != nil {
			counts.addLogs(c, b.alpha.Row(t-1), prior, gamma)
		}
		b.forward.setRow(t, transform(gamma, math.Exp), 0)
	}
	return logLast
}

// addLogs divides each γ(j) among the states before it, as they made up prior(j).
func (t *transitionCounts) addLogs(c *chain, alpha, prior, gamma []float64) {
	for j, arcs := range c.forward.arcs() {
		if gamma[j] < leastLog {
			continue
		}
		for _, a := range arcs {
			if xi := alpha[a.source] + a.log - prior[j] + gamma[j]; xi > leastLog {
				t.exact.Row(a.source)[j] += math.Exp(xi)
			}
		}
	}
}
