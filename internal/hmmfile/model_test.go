package hmmfile_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
)

func withEmission(emission string) string {
	return `{"start": [0.5, 0.5], "transition": [[0.9, 0.1], [0.2, 0.8]],` + "\n" + `"emission": {` + emission + `}}`
}

var (
	coins  = withEmission(`"type": "categorical", "probabilities": [[0.5, 0.5], [0.333333, 0.666666]]`)
	plain  = withEmission(`"type": "gaussian", "means": [30, 15], "covariances": [25, 4]`)
	models = []string{
		coins, plain,
		`{"sequence": "ward",` + withEmission(`"type": "poisson", "rates": [0, 7.5]`)[1:],
		withEmission(`"type": "multinomial", "trials": 5, "probabilities": [[0.5, 0.5, 0], [0.2, 0.3, 0.5]]`),
		`{"states": ["<a>", "红"], "symbols": [1, 6], "columns": ["die"],` + coins[1:],
		withEmission(`"type": "gaussian", "covariance": "tied", "means": [[0, 1], [2, 3]], "covariances": [[2, 1], [1, 2]]`),
		withEmission(`"type": "gaussian", "covariance": "spherical", "means": [[0, 1], [2, 3]], "covariances": [2, 1e-3]`),
		withEmission(`"type": "gmm", "covariance": "full", "weights": [[1, 0], [0.5, 0.5]], "means": [[[0], [1]], [[2], [3]]], "covariances": [[[[1]], [[2]]], [[[3]], [[4]]]]`),
	}
)

func rewrite(text string) (string, *hmmfile.Model, error) {
	m, err := hmmfile.Read("m.json", strings.NewReader(text), "")
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	err = hmmfile.Write(&out, m)
	return out.String(), m, err
}

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	for _, text := range models {
		want, _, err := rewrite(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, _, err := rewrite("\uFEFF\r\n" + strings.NewReplacer(",", "\t,\r\n", "]", " ] ").Replace(text)); got != want {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

func twoDimensional(form, covariances string) string {
	return withEmission(`"type": "gaussian", "covariance": "` + form + `", "means": [[0, 1], [2, 3]], "covariances": ` + covariances)
}

// asMatrices gives the first state the unit matrix, whatever the form.
func asMatrices(form, others string) string {
	return twoDimensional(form, "[[[1, 0], [0, 1]], "+others+"]")
}

func TestFullMatricesAreReadForEveryForm(t *testing.T) {
	for matrices, short := range map[string]string{
		asMatrices("diag", "[[2, 0], [0, 3]]"):                                          twoDimensional("diag", "[[1, 1], [2, 3]]"),
		asMatrices("spherical", "[[2, 0], [0, 2]]"):                                     twoDimensional("spherical", "[1, 2]"),
		asMatrices("tied", "[[1, 0], [0, 1]]"):                                          twoDimensional("tied", "[[1, 0], [0, 1]]"),
		asMatrices("spherical", "[[1, 0], [0, 1]], [[2, 0], [0, 2]], [[2, 0], [0, 2]]"): twoDimensional("spherical", "[1, 2]"),
	} {
		want, _, _ := rewrite(short)
		if got, _, err := rewrite(matrices); err != nil || got != want {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for _, c := range []struct{ model, old, new, want string }{
		{coins, "0.8", "0.7", "m.json: transition[1] sums to 0.9, expected 1"},
		{coins, "0.2, 0.8", "1", "transition[1] has 1 values, but the first row has 2"},
		{coins, "0.2", "null", "transition[1][0] is null, expected a number"},
		{coins, "0.2", `"0.2"`, `transition[1][0] is "0.2", expected a number`},
		{coins, "0.2", "[0.2]", "transition[1][0] is a list, expected a number"},
		{coins, "[0.2, 0.8]", "1", "transition[1] is 1, expected a list"},
		{coins, "[0.5, 0.5]", "[]", "start is empty"},
		{coins, "[0.5, 0.5]", "[1, 0, 0]", "transition has 2×2 numbers, expected 3×3"},
		{coins, "0.333333", "NaN", "m.json:2: invalid character 'N'"},
		{coins, "probabilities", "probs", `m.json:2: unknown field "probs"`},
		{coins, `"categorical"`, "1", `m.json:2: "emission.type" cannot hold a JSON number`},
		{coins, "categorical", "beta", `type is "beta"`},
		{coins, "categorical", "poisson", `"rates" is missing`},
		{coins, `"type"`, `"trials": 3, "type"`, "a categorical emission has no trials"},
		{asMatrices("diag", "[[2, 0], [0, 3]]"), "[2, 0]", "[2, 0.5]", "covariances is diag, but matrix 1 has 0.5 off its diagonal"},
		{asMatrices("spherical", "[[2, 0], [0, 3]]"), "", "", "matrix 1 has the variances 2 and 3"},
		{asMatrices("tied", "[[2, 0], [0, 3]]"), "", "", "matrix 1 differs from matrix 0"},
		{coins, "}}", "}", "m.json:2: the JSON ends too soon"},
		{coins, "}}", "}}\n{}", `m.json:3: found "{}" after`},
		{coins, "{", `{"symbols": ["a", "a"],`, `symbols has "a" twice`},
		{coins, "{", `{"states": ["a"],`, "states has 1 names, expected 2"},
		{coins, coins, "1,2\n", "expected a JSON model"},
		{coins, coins, "", "the file is empty"},
		{plain, "[25, 4]", "[25, -4]", "covariances[1] has the variance -4"},
		{plain, "[25, 4]", "[[1, 0], [0, 1]]", "covariances has 2×2 numbers, expected 2×1 (states × dimensions for diag)"},
		{plain, "[30, 15]", "[[1, 2], [3, 4]]", `covariance "", expected spherical`},
		{plain, `"means"`, `"weights": [1], "means"`, "a gaussian emission has no weights"},
		{plain, `, "covariances": [25, 4]`, "", `"covariances" is missing`},
	} {
		if _, _, err := rewrite(strings.Replace(c.model, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// FuzzModel checks that any model which is accepted can be saved, read again and used.
func FuzzModel(f *testing.F) {
	for _, text := range models {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		written, m, err := rewrite(text)
		if err != nil {
			return
		}
		if again, _, err := rewrite(written); again != written {
			t.Fatalf("wrote %s, which reads as %s, %v", written, again, err)
		}
		if m.Symbolic != nil {
			use(t, m.Symbolic)
		} else {
			use(t, m.Numeric)
		}
	})
}

func use[O any](t *testing.T, m *hmm.Model[O]) {
	var observations []O
	for _, o := range m.Sample(5, rand.New(rand.NewPCG(1, 2))) {
		observations = append(observations, o)
	}
	score, err := m.Score(observations)
	if _, best, _ := m.Decode(observations); err == nil && !(best <= score+1e-6*(1+max(score, -score))) {
		t.Errorf("the best path has %v, and all paths %v", best, score)
	}
	_, _ = m.Refit(t.Context(), [][]O{observations}, hmm.Options{Iterations: 2, Workers: 1}) // it may refuse, but not panic
}
