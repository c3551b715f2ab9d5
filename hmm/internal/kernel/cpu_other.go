//go:build !amd64 || purego

package kernel

const vectorized, wideVectors = false, false

// These only let the branches on vectorized compile.
var (
	propagateAVX2, propagate4AVX2, propagate8AVX2 func(_, _, _ *float64, _ []float64, _, _, _ int) (int, float64)
	smoothAVX2                                    func(_, _, _ []float64, _ int) (float64, float64)
	addProductsAVX2                               func(_, _, _ []float64, _ int)
	maxPlusAVX2, maxPlus4AVX2, maxPlusAVX512      func([]float64, []uint16, []float64, int)
	expRowsAVX2                                   func(_, _ []float64, _ int)
	gatherAVX2, scatterAVX2                       func(_, _ []float64, _ []int, _ int)
	fullDensitiesAVX2, diagonalDensitiesAVX2      func(_, _ []float64, _ [][]float64, _, _, _ int)
	fullMomentsAVX2, diagonalMomentsAVX2          func(_, _ []float64, _ [][]float64, _, _, _ int, _ []float64)
)
