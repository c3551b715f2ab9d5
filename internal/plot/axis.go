package plot

import (
	"math"
	"strconv"
)

// An axis maps a range of values to a range of pixels.
type axis struct{ least, most, from, to float64 }

// newAxis leaves a margin, as a share of the range, at both ends.
func newAxis(least, most, from, to, margin float64) axis {
	size := max(math.Abs(least), math.Abs(most))
	margin *= most - least
	if margin <= max(1e-12*size, 1e-300) {
		margin = max(0.5, 1e-3*size)
	}
	return axis{least - margin, most + margin, from, to}
}

func (a axis) at(value float64) float64 {
	return a.from + (value-a.least)/(a.most-a.least)*(a.to-a.from)
}

// step returns 1, 2 or 5 times a power of ten, to divide the axis into about the given number of parts.
func (a axis) step(parts float64) float64 {
	rough := (a.most - a.least) / parts
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if rough <= 1.5*factor*power {
			return factor * power
		}
	}
	return 10 * power
}

type tick struct {
	value float64
	label string
}

func (a axis) ticks(step float64) (ticks []tick) {
	places := int(-math.Floor(math.Log10(step) + 1e-9))
	size := max(math.Abs(a.least), math.Abs(a.most))
	for k := int64(math.Ceil(a.least / step)); float64(k)*step <= a.most; k++ {
		value := float64(k) * step
		label := strconv.FormatFloat(value, 'f', max(0, places), 64)
		if size >= 1e12 || size < 1e-5 {
			label = strconv.FormatFloat(value, 'g', 2+places+int(math.Floor(math.Log10(size))), 64)
		}
		ticks = append(ticks, tick{value, label})
	}
	return ticks
}
