package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func read(text string) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		corpus.Reader{Content: corpus.Segmented}.Sentences("text", strings.NewReader(text))(yield)
	}
}

// must ends the test, by a panic, at an error that it does not expect.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantScores(t *testing.T, r *Report, want map[Metric]float64) {
	t.Helper()
	for m, value := range want {
		if got, ok := r.Score(m); !ok || math.Abs(got.Value-value) > 1e-9 {
			t.Errorf("%s = %v (present: %t), want %v", m, got.Value, ok, value)
		}
	}
}

// noisy makes a corpus with ambiguous and rare words, which no model gets right.
func noisy(seed uint64, sentences int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range sentences {
		for i := range 2 + random.IntN(12) {
			word := int(random.ExpFloat64() * 40)
			fmt.Fprintf(&text, "w%d/T%d ", word, (word+random.IntN(2)*(i%3))%5)
		}
		text.WriteString("./END\n")
	}
	return text.String()
}

func TestAgainstTagging(t *testing.T) {
	model := must(tagger.Train(t.Context(), read(noisy(1, 100)), tagger.Options{}))
	model = must(model.With(tagger.Settings{Confidence: true}))
	gold := read(noisy(2, 300))
	var right, words [2]float64 // of unknown and known words
	var gaps [calibrationBins]float64
	confusions := map[cell]int{}
	for s := range gold {
		tagged := s.Clone()
		if err := model.Annotate(tagged); err != nil {
			t.Fatal(err)
		}
		for i, token := range s.Tokens {
			known, p := 0, tagged.Confidence[i].Probability
			if model.Knows(token.Form) {
				known = 1
			}
			words[known]++
			if token.Tag == tagged.Tokens[i].Tag {
				right[known]++
				gaps[min(int(p*10), 9)]--
			} else {
				confusions[cell{token.Tag, tagged.Tokens[i].Tag}]++
			}
			gaps[min(int(p*10), 9)] += p
		}
	}
	all, mistakes := words[0]+words[1], 0.0
	r := must(Evaluate(t.Context(), model, gold, Options{OnMistake: func(Mistake) error { mistakes++; return nil }}))
	wantScores(t, r, map[Metric]float64{Accuracy: (right[0] + right[1]) / all, UnknownAccuracy: right[0] / words[0], KnownAccuracy: right[1] / words[1]})
	if mistakes != all-right[0]-right[1] || len(r.Confusions) != len(confusions) {
		t.Errorf("%v mistakes of %d kinds, want %v of %d", mistakes, len(r.Confusions), all-right[0]-right[1], len(confusions))
	}
	for _, c := range r.Confusions {
		if c.Count != confusions[c.cell()] {
			t.Errorf("%v, want a count of %d", c, confusions[c.cell()])
		}
	}
	want := 0.0
	for _, gap := range gaps {
		want += math.Abs(gap) / all
	}
	if math.Abs(*r.CalibrationError-want) > 1e-6 {
		t.Errorf("calibration error %v, want %v", *r.CalibrationError, want)
	}
}

func TestSameForAnyWorkersAndBlocks(t *testing.T) {
	text := noisy(3, 1500)
	for name, model := range map[string]*tagger.Tagger{
		"counted": must(must(tagger.Train(t.Context(), read(noisy(1, 100)), tagger.Options{})).With(tagger.Settings{Confidence: true})),
		"induced": must(tagger.Train(t.Context(), nil, tagger.Options{States: 4, Unlabelled: read(noisy(1, 100))})),
	} {
		for _, input := range []Input{Words, Lines, Text} {
			write := func(workers int, in io.Reader) string {
				var out bytes.Buffer
				o := Options{Input: input, Workers: workers, Detail: true}
				if name == "counted" {
					o.OnMistake = func(m Mistake) error { fmt.Fprintln(&out, m); return nil }
				}
				r := must(EvaluateBlocks(t.Context(), model, corpus.Reader{}.Blocks("text", in), o))
				if err := errors.Join(json.NewEncoder(&out).Encode(r), r.WriteText(&out), r.WriteHTML(&out, name)); err != nil {
					t.Fatal(err)
				}
				return out.String()
			}
			if write(1, strings.NewReader(text)) != write(5, iotest.HalfReader(iotest.OneByteReader(strings.NewReader(text)))) {
				t.Errorf("%s model, input %d: the reports differ", name, input)
			}
		}
	}
}

func TestTagRows(t *testing.T) {
	r := must(Compare(t.Context(), read("a/N b/N c/V d/_ e/B"), read("a/N b/V c/V d/N e/B"), Options{}))
	want := []Row{
		{Name: "N", Gold: 2, Predicted: 1, Correct: 1, Precision: 1, Recall: 0.5, F1: 2.0 / 3},
		{Name: "B", Gold: 1, Predicted: 1, Correct: 1, Precision: 1, Recall: 1, F1: 1},
		{Name: "V", Gold: 1, Predicted: 2, Correct: 1, Precision: 0.5, Recall: 1, F1: 2.0 / 3},
	}
	if diff := cmp.Diff(want, r.Tags); diff != "" || r.Unlabelled != 1 || r.Headline != Accuracy {
		t.Errorf("%d unlabelled, headline %s\n%s", r.Unlabelled, r.Headline, diff)
	}
}

func TestUnsuitableCorpora(t *testing.T) {
	model := must(tagger.Train(t.Context(), read("a/X b/Y"), tagger.Options{}))
	for text, want := range map[string]error{"": ErrEmpty, "a b": ErrUnlabelled, "a/P b/Q a/X": ErrForeignTags, "a/Y b/X": nil} {
		if _, err := Evaluate(t.Context(), model, read(text), Options{}); !errors.Is(err, want) {
			t.Errorf("%q: error %v, want %v", text, err, want)
		}
	}
}

func TestFoldsHoldOutEachSentenceOnce(t *testing.T) {
	var trained []string
	r := must(CrossValidate(t.Context(), read("a/X\nb/X\nc/X\nd/X\ne/Y"), 2, func(rest corpus.Source) (*tagger.Tagger, error) {
		text := ""
		for s := range rest {
			text += s.Tokens[0].Form
		}
		trained = append(trained, text)
		return tagger.Train(t.Context(), read("z/X"), tagger.Options{})
	}, Options{}))
	wantScores(t, r, map[Metric]float64{Accuracy: 0.8})
	if f := r.Folds[0]; !slices.Equal(trained, []string{"cde", "ab"}) || math.Abs(f.Mean-5.0/6) > 1e-9 || math.Abs(f.Deviation-math.Sqrt2/6) > 1e-9 {
		t.Errorf("trained on %q with the spread %v", trained, f)
	}
}

func TestClusterMeasures(t *testing.T) {
	bits := func(p float64) float64 { return -p*math.Log2(p) - (1-p)*math.Log2(1-p) }
	shared := 1 - 0.75*bits(1.0/3) // two equally common tags, and a mixed class of three
	h, c := shared, shared/bits(0.25)
	table := contingency{{"N", "1"}: 2, {"V", "1"}: 1, {"V", "2"}: 1}
	got := table.measures([]cell{{"N", "1"}, {"V", "1"}, {"V", "2"}})
	for i, want := range []float64{0.75, 2 * h * c / (h + c), h, c} {
		if math.Abs(got[i]-want) > 1e-12 {
			t.Errorf("%s = %v, want %v", clusterMetrics[i], got[i], want)
		}
	}
}

// Mistakes bunch in hard sentences here, so an interval over words would be too narrow.
func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials, truth = 400, 0.8*0.95 + 0.2*0.5
	random := rand.New(rand.NewPCG(4, 0))
	var covered [2]int
	for range trials {
		var r ratio
		var g groups
		all := contingency{}
		for range 200 {
			var s share
			accuracy, group := []float64{0.5, 0.95, 0.95, 0.95, 0.95}[random.IntN(5)], random.Uint32N(groupCount)
			for range 5 + random.IntN(20) {
				c := cell{"wrong", "class"}
				if random.Float64() < accuracy {
					c.gold = "right"
				}
				s.count(c.gold == "right")
				g.add(groupCell{group, c}, 1)
				all[c]++
			}
			r.add(s)
		}
		for i, bounds := range []Interval{r.interval(), g.scores(all)[0].Interval} {
			if bounds[0] <= truth && truth <= bounds[1] {
				covered[i]++
			}
		}
	}
	if slices.Min(covered[:]) < 0.91*trials || slices.Max(covered[:]) > 0.98*trials {
		t.Errorf("the ratio and the jackknife covered the truth in %v of %d trials", covered, trials)
	}
}

func TestPageKeepsTextAsText(t *testing.T) {
	var gold, predicted []string
	for i := range 400 {
		gold, predicted = append(gold, fmt.Sprintf("<script>/<i>%d", i)), append(predicted, fmt.Sprintf("<script>/<i>%d", (i+1)%400))
	}
	r := must(Compare(t.Context(), read(strings.Join(gold, " ")), read(strings.Join(predicted, " ")), Options{Detail: true}))
	var out strings.Builder
	if err := r.WriteHTML(&out, "<script>"); err != nil {
		t.Fatal(err)
	}
	page := out.String()
	if strings.Contains(page, "<script") || strings.Contains(page, "<i>") || !strings.Contains(page, "<mark>&lt;script&gt;</mark>") {
		t.Error("a word or tag became markup")
	}
	links := strings.Split(page, `href="#`)[1:]
	for _, link := range links {
		if anchor, _, _ := strings.Cut(link, `"`); !strings.Contains(page, `id="`+anchor+`"`) {
			t.Errorf("the link #%s leads nowhere", anchor)
		}
	}
	if len(links) == 0 || len(page) > 500_000 {
		t.Errorf("the page has %d links in %d bytes", len(links), len(page))
	}
}

func BenchmarkEvaluate(b *testing.B) {
	model, text := must(tagger.Train(b.Context(), read(noisy(1, 1000)), tagger.Options{})), noisy(2, 20000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		must(EvaluateBlocks(b.Context(), model, corpus.Reader{}.Blocks("text", strings.NewReader(text)), Options{Workers: 1}))
	}
}
