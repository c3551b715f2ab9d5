package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
)

//go:embed peers/hmmlearn_peer.py
var hmmlearnScript string

const (
	hmmSteps   = 200_000
	hmmUpdates = 10 // ours also scores the last model, and is charged for it
	hmmRuns    = 3
)

// An hmmTiming compares one operation on one model, in nanoseconds an
// observation and, for EM, an update.
type hmmTiming struct {
	model, operation string
	ours, peer       float64 // the two libraries, on one core
	command          float64 // the whole hmmtag process, on one core
	twoCores         float64 // our library with two workers; EM only
}

// hmmTimings runs package hmm, the hmmtag command and hmmlearn on the same data,
// and fails unless all three give the same answers.
func hmmTimings(python, hmmtag, scratch string) ([]hmmTiming, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	rng := rand.New(rand.NewPCG(1, 1))
	var timings []hmmTiming
	for _, spec := range []hmmSpec{
		{"categorical", 4, ""}, {"categorical", 16, ""}, {"categorical", 64, ""},
		{"Gaussian", 8, hmm.Spherical}, {"Gaussian", 8, hmm.Diagonal}, {"Gaussian", 8, hmm.Tied}, {"Gaussian", 8, hmm.Full},
		{"mixture", 8, hmm.Diagonal}, {"Poisson", 8, ""}, {"multinomial", 8, ""},
	} {
		model, err := spec.random(rng)
		if err != nil {
			return nil, err
		}
		race := hmmRace{python, hmmtag, filepath.Join(scratch, "hmm.json"), filepath.Join(scratch, "hmm.txt"), spec}
		var cells []hmmTiming
		switch spec.family {
		case "categorical":
			cells, err = runHMMRace(race, model, model.Symbolic, rng, strconv.Itoa)
		case "Poisson", "multinomial":
			cells, err = runHMMRace(race, model, model.Numeric, rng, countsRow)
		default:
			cells, err = runHMMRace(race, model, model.Numeric, rng, roundedReading)
		}
		if err != nil {
			return nil, fmt.Errorf("%v: %w", spec, err)
		}
		timings = append(timings, cells...)
	}
	return timings, nil
}

// An hmmSpec describes a model.
type hmmSpec struct {
	family string
	states int
	form   hmm.Covariance // of a Gaussian or mixture
}

const hmmSymbols, hmmDimensions, hmmComponents, hmmTrials = 32, 4, 3, 20

func (s hmmSpec) String() string {
	switch s.family {
	case "categorical":
		return fmt.Sprintf("categorical, %d states", s.states)
	case "Gaussian":
		return fmt.Sprintf("Gaussian, %d states, %d dimensions, %s", s.states, hmmDimensions, s.form)
	case "mixture":
		return fmt.Sprintf("mixture of %d, %d states, %d dimensions, %s", hmmComponents, s.states, hmmDimensions, s.form)
	}
	return fmt.Sprintf("%s, %d states, %d dimensions", s.family, s.states, hmmDimensions)
}

func (s hmmSpec) random(rng *rand.Rand) (*hmmfile.Model, error) {
	start, transition := randomDistributions(rng, 1, s.states)[0], randomDistributions(rng, s.states, s.states)
	if s.family == "categorical" {
		symbols, err := hmm.NewCategorical(randomDistributions(rng, s.states, hmmSymbols))
		if err != nil {
			return nil, err
		}
		m, err := hmm.New(start, transition, symbols)
		return &hmmfile.Model{Symbolic: m}, err
	}
	emission, err := s.randomVectors(rng)
	if err != nil {
		return nil, err
	}
	m, err := hmm.New(start, transition, emission)
	return &hmmfile.Model{Numeric: m}, err
}

func (s hmmSpec) randomVectors(rng *rand.Rand) (_ hmm.Emission[[]float64], err error) {
	switch s.family {
	case "Gaussian":
		return randomGaussian(rng, s.form, s.states)
	case "multinomial":
		return hmm.NewMultinomial(randomDistributions(rng, s.states, hmmDimensions), hmmTrials)
	case "Poisson":
		rates := make([][]float64, s.states)
		for i := range rates {
			for range hmmDimensions {
				rates[i] = append(rates[i], 0.5+10*rng.Float64())
			}
		}
		return hmm.NewPoisson(rates)
	}
	components := make([]*hmm.Gaussian, s.states)
	for i := range components {
		if components[i], err = randomGaussian(rng, s.form, hmmComponents); err != nil {
			return nil, err
		}
	}
	return hmm.NewMixture(randomDistributions(rng, s.states, hmmComponents), components)
}

func randomDistributions(rng *rand.Rand, rows, columns int) [][]float64 {
	matrix := make([][]float64, rows)
	for i := range matrix {
		sum := 0.0
		for j := range columns {
			matrix[i] = append(matrix[i], rng.Float64())
			sum += matrix[i][j]
		}
		for j := range columns {
			matrix[i][j] /= sum
		}
	}
	return matrix
}

func randomGaussian(rng *rand.Rand, form hmm.Covariance, states int) (*hmm.Gaussian, error) {
	means, covariances := make([][]float64, states), make([][]float64, states)
	for i := range means {
		var variances []float64
		matrix := slices.Repeat([]float64{0.3}, hmmDimensions*hmmDimensions)
		for r := range hmmDimensions {
			means[i] = append(means[i], 3*rng.NormFloat64())
			variances = append(variances, 1+rng.Float64())
			matrix[r*hmmDimensions+r] = variances[r]
		}
		covariances[i] = map[hmm.Covariance][]float64{hmm.Spherical: variances[:1], hmm.Diagonal: variances, hmm.Tied: matrix, hmm.Full: matrix}[form]
	}
	if form == hmm.Tied {
		covariances = covariances[:1]
	}
	return hmm.NewGaussian(form, means, covariances)
}

// roundedReading rounds x in place to four decimals, as an instrument would, and returns its row.
func roundedReading(x []float64) string {
	fields := make([]string, len(x))
	for r := range x {
		x[r] = math.Round(x[r]*1e4) / 1e4
		fields[r] = strconv.FormatFloat(x[r], 'f', 4, 64)
	}
	return strings.Join(fields, ",")
}

func countsRow(x []float64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(x), "[]"), " ", ",")
}

type hmmRace struct {
	python, hmmtag, modelPath, dataPath string
	spec                                hmmSpec
}

// An hmmResult is a runner's best time, and a log probability that all runners should agree on.
type hmmResult struct{ Seconds, Answer float64 }

func runHMMRace[O any](r hmmRace, file *hmmfile.Model, m *hmm.Model[O], rng *rand.Rand, row func(O) string) ([]hmmTiming, error) {
	var observations []O
	var model, data bytes.Buffer
	for _, o := range m.Sample(hmmSteps, rng) {
		data.WriteString(row(o) + "\n")
		observations = append(observations, o)
	}
	err := errors.Join(hmmfile.Write(&model, file), os.WriteFile(r.modelPath, model.Bytes(), 0o666), os.WriteFile(r.dataPath, data.Bytes(), 0o666))
	if err != nil {
		return nil, err
	}
	peer, err := r.hmmlearn()
	if err != nil {
		return nil, err
	}
	refit := func() (float64, error) {
		result, err := m.Refit(context.Background(), [][]O{observations}, hmm.Options{Iterations: hmmUpdates, Tolerance: -1})
		if err != nil {
			return 0, err
		}
		return result.History[hmmUpdates-1], nil // the last score that hmmlearn takes
	}
	var timings []hmmTiming
	for _, op := range []struct {
		name, command string
		library       func() (float64, error)
	}{
		{"score", "score", func() (float64, error) { return m.Score(observations) }},
		{"Viterbi", "decode", func() (float64, error) { _, logP, err := m.Decode(observations); return logP, err }},
		{"EM", "fit", refit},
	} {
		ours, libraryErr := fastestHMMRun(op.library)
		command, err := r.command(op.command)
		if err := errors.Join(libraryErr, err); err != nil {
			return nil, err
		}
		perStep, peerTolerance := 1e9/hmmSteps, 1e-8
		var twoCores hmmResult
		if op.name == "EM" {
			perStep /= hmmUpdates
			runtime.GOMAXPROCS(2)
			twoCores, err = fastestHMMRun(refit)
			runtime.GOMAXPROCS(1)
			if r.spec.family == "mixture" {
				peerTolerance = 1e-6 // its mixtures take covariances about the old means
			}
		}
		if err != nil {
			return nil, err
		}
		if theirs := peer[op.name].Answer; !(math.Abs(theirs/ours.Answer-1) <= peerTolerance && math.Abs(command.Answer/ours.Answer-1) <= 1e-12) {
			return nil, fmt.Errorf("%s: the library gave %v, the command %v and hmmlearn %v", op.name, ours.Answer, command.Answer, theirs)
		}
		timings = append(timings, hmmTiming{r.spec.String(), op.name,
			ours.Seconds * perStep, peer[op.name].Seconds * perStep, command.Seconds * perStep, twoCores.Seconds * perStep})
	}
	return timings, nil
}

func fastestHMMRun(run func() (float64, error)) (best hmmResult, err error) {
	best.Seconds = math.Inf(1)
	for range hmmRuns {
		start := time.Now()
		if best.Answer, err = run(); err != nil {
			return best, err
		}
		best.Seconds = min(best.Seconds, time.Since(start).Seconds())
	}
	return best, nil
}

func (r hmmRace) hmmlearn() (results map[string]hmmResult, err error) {
	cmd := exec.Command(r.python, "-c", hmmlearnScript, r.modelPath, r.dataPath, strconv.Itoa(hmmUpdates), strconv.Itoa(hmmRuns))
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") }),
		"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("hmmlearn: %w", err)
	}
	return results, json.Unmarshal(out, &results)
}

// command times the process alone, and reads its answer afterwards.
func (r hmmRace) command(name string) (hmmResult, error) {
	args := []string{"hmm", name, "-m", r.modelPath, "--json", r.dataPath}
	if name == "fit" {
		args = append(args, "--iterations", strconv.Itoa(hmmUpdates), "--tolerance", "-1", "-o", r.modelPath+".fitted")
	}
	var out []byte
	result, err := fastestHMMRun(func() (_ float64, err error) {
		cmd := exec.Command(r.hmmtag, args...)
		cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
		out, err = cmd.Output()
		return 0, err
	})
	if err != nil {
		return result, fmt.Errorf("hmmtag hmm %s: %w", name, err)
	}
	var answers struct {
		LogLikelihood  float64 `json:"log_likelihood"`
		LogProbability float64 `json:"log_probability"`
		History        [hmmUpdates]float64
	}
	err = json.Unmarshal(out, &answers)
	result.Answer = map[string]float64{"score": answers.LogLikelihood, "decode": answers.LogProbability, "fit": answers.History[hmmUpdates-1]}[name]
	return result, err
}
