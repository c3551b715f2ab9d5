// Package kernel holds the inner loops of package hmm.
//
// Tables are flat, a row for each step and a column for each state. Rows are
// padded to a width that is a multiple of [Lanes], so that no loop has a
// remainder. Each kernel has a Go version, which defines it, and an AVX2
// version, which is used where the processor has it and agrees to rounding.
// [MaxPlus] has one for AVX-512 too. Callers are trusted to pass tables that match.
package kernel

import "math"

//go:generate go run -C generate . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel

// Lanes is the number of float64 values in a vector register.
const Lanes = 4

// Tie is the margin, in nats, by which a state must beat the one numbered before
// it. It keeps rounding from deciding between paths that are equal on paper.
const Tie = 0x1p-40

// Width returns the length of a padded row of n values.
func Width(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Propagate runs the forward recurrence over the rows of likelihoods:
//
//	filtered[t]   = messages[t] ∘ likelihoods[t] / 2^e
//	messages[t+1] = filtered[t] · matrix
//
// where e brings the sum of filtered[t] into [1, 2). In reverse it starts from
// the last row and writes messages[t] from messages[t+1]. Either way messages
// has one row more than likelihoods. It returns the total of e, and the least of
// all unscaled sums and new message values, by which underflow can be ruled out.
func Propagate(messages, filtered, likelihoods, matrix []float64, width int, reverse bool) (exponent int, least float64) {
	steps := len(likelihoods) / width
	if steps == 0 {
		return 0, 1
	}
	message, row := 0, 0
	stride := width
	if reverse {
		message, row = steps*width, (steps-1)*width
		stride = -width
	}
	switch {
	case !vectorized:
		return propagate(messages, filtered, likelihoods, matrix, width, message, row, stride)
	case width == Lanes:
		var square [Lanes * Lanes]float64
		copy(square[:], matrix)
		return propagate4AVX2(&messages[message], &filtered[row], &likelihoods[row], square[:], width, steps, stride)
	case width == 2*Lanes:
		var square [2 * Lanes * 2 * Lanes]float64
		copy(square[:], matrix)
		return propagate8AVX2(&messages[message], &filtered[row], &likelihoods[row], square[:], width, steps, stride)
	}
	return propagateAVX2(&messages[message], &filtered[row], &likelihoods[row], matrix, width, steps, stride)
}

// Smooth joins forward and backward messages, in place. With z the sum of
// forward[t] ∘ likelihoods[t] ∘ backward[t],
//
//	backward[t] = likelihoods[t] ∘ backward[t] / z
//	forward[t]  = forward[t] ∘ backward[t]
//
// It returns the least z, or 1 if that is less, and the last z.
func Smooth(forward, backward, likelihoods []float64, width int) (least, last float64) {
	if vectorized {
		return smoothAVX2(forward, backward, likelihoods, width)
	}
	return smooth(forward, backward, likelihoods, width)
}

// AddProducts adds left[t][i] · right[t][j] to the square table sums[i][j], for every row t.
func AddProducts(sums, left, right []float64, width int) {
	if vectorized {
		addProductsAVX2(sums, left, right, width)
		return
	}
	addProducts(sums, left, right, width)
}

// MaxPlus runs the Viterbi recurrence in place, for every row but the first:
//
//	scores[t][j] += max over i of scores[t-1][i] + matrix[i][j]
//
// and stores in links[t-1][j] the lowest i that reaches the maximum, within [Tie].
func MaxPlus(scores []float64, links []uint16, matrix []float64, width int) {
	switch {
	case !vectorized:
		maxPlus(scores, links, matrix, width)
	case width == Lanes:
		var square [Lanes * Lanes]float64
		for i := copy(square[:], matrix); i < len(square); i++ {
			square[i] = math.Inf(-1)
		}
		maxPlus4AVX2(scores, links, square[:], width)
	case wideVectors && width%(2*Lanes) == 0:
		maxPlusAVX512(scores, links, matrix, width)
	default:
		maxPlusAVX2(scores, links, matrix, width)
	}
}

// ExpRows stores the maximum of each row in peaks, and replaces each value x by
// exp(x - peak), or by 0 where that would be too small for full precision.
func ExpRows(table, peaks []float64, width int) {
	if vectorized {
		expRowsAVX2(table, peaks, width)
		return
	}
	expRows(table, peaks, width)
}

// Gather copies source[rows[t]] to table[t].
func Gather(table, source []float64, rows []int, width int) {
	if vectorized {
		gatherAVX2(table, source, rows, width)
		return
	}
	gather(table, source, rows, width)
}

// Scatter adds table[t] to sums[rows[t]].
func Scatter(table, sums []float64, rows []int, width int) {
	if vectorized {
		scatterAVX2(table, sums, rows, width)
		return
	}
	scatter(table, sums, rows, width)
}
