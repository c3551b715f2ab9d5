package hmm

import (
	"cmp"
	"math"
	"runtime"
)

// Defaults for the zero values of [Options].
const (
	DefaultIterations = 200
	DefaultTolerance  = 1e-4
	DefaultRestarts   = 4
)

// Options steer learning. The zero value is a sound choice.
type Options struct {
	// Iterations caps the number of updates from each start.
	Iterations int
	// Tolerance ends learning once an update changes the log-likelihood by less.
	// If it is negative, all the iterations are run.
	Tolerance float64
	// Restarts is the number of random starts from which [Fit] keeps the best.
	Restarts int
	// Seed selects the random starts.
	Seed uint64
	// Workers caps the goroutines at work, by default one for each core. It never changes the result.
	Workers int
	// VarianceFloor is the least variance of a Gaussian in any direction, after
	// every update. By default it is 1e-9 of the data's variance in each dimension.
	VarianceFloor float64
	Prior         Prior
	Fixed         Fixed
	// Progress, if set, is called with each model's score, on the caller's goroutine.
	Progress func(Progress)
}

// A Prior is imaginary data that is added to the real data at each update.
type Prior struct {
	// Start, Transition and Emission are added to the count of each first state,
	// transition, and symbol, category, event or mixture component, unless its
	// probability or rate is 0.
	Start, Transition, Emission float64
	// Each Gaussian mean is drawn towards Mean as if by MeanWeight observations.
	Mean       []float64
	MeanWeight float64
	// Each covariance is drawn towards Variance, in every direction, as if by VarianceWeight observations.
	Variance, VarianceWeight float64
}

// Fixed names the parameters that keep their starting values.
type Fixed struct {
	Start, Transition, Emission bool
	Means, Covariances, Weights bool // parts of a Gaussian or Mixture; the Means of a Poisson are its rates
}

// Progress tells how far learning has come. Restart and Iteration count from 0.
type Progress struct {
	Restart, Iteration int
	LogLikelihood      float64
}

// complete checks the options and fills in the defaults.
func (o Options) complete() (Options, error) {
	for _, option := range []struct {
		name  string
		value float64
	}{
		{"number of iterations", float64(o.Iterations)},
		{"number of restarts", float64(o.Restarts)},
		{"number of workers", float64(o.Workers)},
		{"tolerance", math.Abs(o.Tolerance)},
		{"variance floor", o.VarianceFloor},
		{"start prior", o.Prior.Start},
		{"transition prior", o.Prior.Transition},
		{"emission prior", o.Prior.Emission},
		{"weight of the prior mean", o.Prior.MeanWeight},
		{"prior variance", o.Prior.Variance},
		{"weight of the prior variance", o.Prior.VarianceWeight},
	} {
		if option.value < 0 || !usable(option.value) {
			return o, errorf(ErrArgument, "the %s is %v, expected 0 to %g", option.name, option.value, MaxMagnitude)
		}
	}
	o.Iterations = cmp.Or(o.Iterations, DefaultIterations)
	o.Tolerance = cmp.Or(o.Tolerance, DefaultTolerance)
	o.Restarts = cmp.Or(o.Restarts, DefaultRestarts)
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	return o, nil
}
