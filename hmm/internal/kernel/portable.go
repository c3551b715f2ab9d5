package kernel

import (
	"math"
	"slices"
)

// leastExponent is about the logarithm of the least normal float64.
const leastExponent = -708

func propagate(messages, filtered, likelihoods, matrix []float64, width, message, row, stride int) (exponent int, least float64) {
	const fractionBits, bias = 52, 1023
	least = 1
	for range len(likelihoods) / width {
		in, out := messages[message:][:width], messages[message+stride:][:width]
		weights := filtered[row:][:width]
		sum := 0.0
		for i, likelihood := range likelihoods[row:][:width] {
			weights[i] = in[i] * likelihood
			sum += weights[i]
		}
		e := int(math.Float64bits(sum)>>fractionBits) - bias
		scale := math.Float64frombits(uint64(bias-e) << fractionBits)
		exponent += e
		for j := 0; j < width; j += Lanes {
			var total lanes
			for i, at := 0, j; at < len(matrix); i, at = i+1, at+width {
				w := weights[i] * scale
				total = total.plusProduct(lanes{w, w, w, w}, lanesAt(matrix[at:], 0).values())
			}
			lanesAt(out[j:], 0).set(total)
		}
		for i := range weights {
			weights[i] *= scale
			if out[i] < least {
				least = out[i]
			}
		}
		least = min(least, sum)
		message, row = message+stride, row+stride
	}
	return exponent, least
}

func smooth(forward, backward, likelihoods []float64, width int) (least, last float64) {
	least = 1
	for at := 0; at < len(likelihoods); at += width {
		f, b := forward[at:][:width], backward[at:][:width]
		last = 0
		for i, likelihood := range likelihoods[at:][:width] {
			b[i] *= likelihood
			last += f[i] * b[i]
		}
		scale := 1 / last
		for i := range b {
			b[i] *= scale
			f[i] *= b[i]
		}
		least = min(least, last)
	}
	return least, last
}

func addProducts(sums, left, right []float64, width int) {
	for i := range width {
		for j := 0; j < width; j += Lanes {
			sum := lanesAt(sums[i*width+j:], 0)
			total := sum.values()
			for at := 0; at < len(left); at += width {
				w := left[at+i]
				total = total.plusProduct(lanes{w, w, w, w}, lanesAt(right[at+j:], 0).values())
			}
			sum.set(total)
		}
	}
}

func maxPlus(scores []float64, links []uint16, matrix []float64, width int) {
	states := len(matrix) / width
	for at := 0; at+width < len(scores); at += width {
		previous := scores[at:][:states]
		for j := range width {
			best, link := math.Inf(-1), 0
			for i, score := range previous {
				score += matrix[i*width+j] - float64(i)*Tie
				if score > best {
					best, link = score, i
				}
			}
			scores[at+width+j] += best + float64(link)*Tie
			links[at+j] = uint16(link)
		}
	}
}

func expRows(table, peaks []float64, width int) {
	for t := range len(table) / width {
		row := table[t*width:][:width]
		peaks[t] = slices.Max(row)
		for i, x := range row {
			row[i] = 0
			x -= peaks[t]
			if x >= leastExponent {
				row[i] = math.Exp(x)
			}
		}
	}
}

func gather(table, source []float64, rows []int, width int) {
	for t, row := range rows {
		copy(table[t*width:][:width], source[row*width:])
	}
}

func scatter(table, sums []float64, rows []int, width int) {
	for t, row := range rows {
		sum := sums[row*width:][:width]
		for i, x := range table[t*width:][:width] {
			sum[i] += x
		}
	}
}
