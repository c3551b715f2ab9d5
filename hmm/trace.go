package hmm

import (
	"math"
	"slices"
)

// A Trace holds the tables of the textbook algorithms for one sequence.
type Trace struct {
	LogLikelihood float64
	LogAlpha      Table   // α[t](i) = P(observations to t, state i at t)
	LogBeta       Table   // β[t](i) = P(observations after t | state i at t)
	Gamma         Table   // γ[t](i) = P(state i at t | all observations)
	LogDelta      Table   // δ[t](i) = P(observations to t, the best path to state i at t)
	Psi           [][]int // ψ[t](i) = the state before i on that path, and 0 at step 0

	logTransition Table
	logAhead      Table // β ∘ b
}

// Trace works out every table for a sequence. It is for study, and takes more
// time and memory than the other methods.
func (m *Model[O]) Trace(observations []O) (*Trace, error) {
	c, e := m.chain, m.observe(observations)
	steps := len(observations)
	table := func() Table { return NewTable(steps, c.states) }
	tr := &Trace{
		LogAlpha: table(), LogBeta: table(), LogDelta: table(), Psi: make([][]int, steps),
		logTransition: c.logTransition(), logAhead: table(),
	}
	var err error
	tr.Gamma, err = m.Posterior(observations)
	if err != nil {
		return nil, err
	}
	if err := (&trellis{chain: c, trace: tr}).extend(steps, e.logs); err != nil {
		return nil, err
	}
	likelihoods := table()
	if err := e.logs(likelihoods, 0); err != nil {
		return nil, err
	}
	var b block
	prior, beta := transform(m.Start(), math.Log), make([]float64, c.states)
	for t := range steps {
		b.stepLogs(&c.forward, prior, tr.LogAlpha.Row(t), prior, likelihoods.Row(t))
		back := steps - 1 - t
		copy(tr.LogBeta.Row(back), beta)
		b.stepLogs(&c.backward, beta, tr.logAhead.Row(back), beta, likelihoods.Row(back))
	}
	if steps > 0 {
		tr.LogLikelihood = logSum(tr.LogAlpha.Row(steps - 1))
	}
	return tr, nil
}

// record keeps one block of Viterbi's tables.
func (tr *Trace) record(from int, delta Table, logScale float64, links []uint16) {
	for k := range delta.Len() {
		t := from + k
		tr.Psi[t] = make([]int, delta.states)
		for i, x := range delta.Row(k) {
			tr.LogDelta.Row(t)[i] = x + logScale
			tr.Psi[t][i] = int(links[k*delta.width+i])
		}
	}
}

// Xi returns ξ[t](i, j) = P(state i at t, state j at t+1 | all observations),
// or nil if the sequence lacks either step.
func (tr *Trace) Xi(t int) [][]float64 {
	if t < 0 || t >= tr.LogAlpha.Len()-1 {
		return nil
	}
	xi := newMatrix(tr.LogAlpha.states, tr.LogAlpha.states)
	for i, alpha := range tr.LogAlpha.Row(t) {
		for j, ahead := range tr.logAhead.Row(t + 1) {
			xi[i][j] = math.Exp(alpha + tr.logTransition.Row(i)[j] + ahead - tr.LogLikelihood)
		}
	}
	return xi
}

// maxPaths keeps enumeration to about a second.
const maxPaths = 1 << 22

// Enumerate calls visit with every path of states and log P(path, observations).
// The path is only lent. This is the definition that the other methods shorten,
// and it refuses more than 4,194,304 paths.
func (m *Model[O]) Enumerate(observations []O, visit func(path []int, logProbability float64)) error {
	steps := len(observations)
	if math.Pow(float64(m.States()), float64(steps)) > maxPaths {
		return errorf(ErrLimit, "%d states and %d steps make more than %d paths", m.States(), steps, maxPaths)
	}
	likelihoods := NewTable(steps, m.States())
	if err := m.observe(observations).logs(likelihoods, 0); err != nil {
		return err
	}
	for path := make([]int, steps); ; {
		next, logProbability := m.chain.start, 0.0
		for t, state := range path {
			logProbability += math.Log(next[state]) + likelihoods.Row(t)[state]
			next = m.chain.transition[state]
		}
		visit(path, logProbability)
		// Count on, in base States.
		t := slices.IndexFunc(path, func(state int) bool { return state < m.States()-1 })
		if t < 0 {
			return nil
		}
		path[t]++
		clear(path[:t])
	}
}
