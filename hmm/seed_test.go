package hmm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

func TestRareLabelledStateKeepsItsComponents(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	points, labels := make([][]float64, 40000), make([]int, 40000)
	for i := range points {
		points[i] = []float64{r.NormFloat64()}
		if i%4000 == 0 {
			points[i][0], labels[i] = points[i][0]+100+float64(i/4000%2*50), 1
		}
	}
	result, err := hmm.Count(t.Context(), hmm.MixtureFamily(hmm.Diagonal, 2), 2, [][][]float64{points}, [][]int{labels}, hmm.Options{Iterations: 5})
	if err != nil {
		t.Fatal(err)
	}
	means := result.Model.Emission().(*hmm.Mixture).Components()[1].Means()
	if gap := math.Abs(means[0][0] - means[1][0]); gap < 45 {
		t.Errorf("the means are %v, want about 100 and 150", means)
	}
}

func TestEmptyFirstObservationIsAnError(t *testing.T) {
	if _, err := hmm.Fit(t.Context(), hmm.GaussianFamily(hmm.Full), 2, [][][]float64{{{}, {}}, {{1}}}, hmm.Options{}); err == nil {
		t.Error("no error")
	}
}
