// Package hmm evaluates, decodes and learns hidden Markov models.
//
// A [Model] λ = (π, A, B) starts in state i with probability π(i), moves from i
// to j with probability A(i, j), and at every step emits an observation that
// depends only on the state, by B. The names are those of Rabiner, "A Tutorial on
// Hidden Markov Models" (1989), as are the three problems:
//
//   - Evaluation: [Model.Score] gives log P(O | λ), and a [Filter] follows a stream.
//   - Decoding: [Model.Decode] gives the most probable path, and [Model.Posterior]
//     the probability of each state at each step.
//   - Learning: [Fit] and [Model.Refit] run Baum-Welch, [Select] also chooses the
//     number of states, and [Count] learns from labels.
//
// B is an [Emission]: [Categorical] for symbols, [Gaussian] or [Mixture] for
// vectors of readings, [Poisson] or [Multinomial] for vectors of counts, or a
// type of your own. [Model.Trace] shows the working.
//
// NaN in a vector is a missing value. It is summed out: the step keeps its place
// in the chain, and only the values that are present say anything of its state.
//
// States, symbols and steps count from 0, and logarithms are natural. No result
// underflows, however long the sequence or unlikely the observation. Models and
// the built-in emissions never change and are safe for concurrent use.
package hmm
