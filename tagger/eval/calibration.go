package eval

import "math"

const (
	calibrationBins = 10
	certain         = 1 << 24 // a probability of 1 in fixed point, whose sums have no order
)

// A calibration sorts tags into bins of equal width by their confidence.
type calibration [calibrationBins]struct {
	share
	confidence int64
}

func (c *calibration) add(probability float64, right bool) {
	bin := &c[max(0, min(int(probability*calibrationBins), calibrationBins-1))]
	bin.count(right)
	bin.confidence += int64(math.Round(probability * certain))
}

func (c *calibration) merge(o *calibration) {
	for i, bin := range o {
		c[i].share, c[i].confidence = c[i].plus(bin.share), c[i].confidence+bin.confidence
	}
}

// bins returns those that are not empty, and the expected calibration error: the
// gap between confidence and accuracy in a word's bin, averaged over the words.
func (c *calibration) bins() (bins []Bin, expectedError float64) {
	words := 0
	for i, bin := range c {
		if bin.tries > 0 {
			sum := float64(bin.confidence) / certain
			bins = append(bins, Bin{float64(i) / calibrationBins, float64(i+1) / calibrationBins, bin.tries, sum / float64(bin.tries), bin.value()})
			words, expectedError = words+bin.tries, expectedError+math.Abs(sum-float64(bin.hits))
		}
	}
	return bins, expectedError / float64(max(words, 1))
}
