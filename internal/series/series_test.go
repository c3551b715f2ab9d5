package series

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hmmtag/hmmtag/hmm"
)

// show reads text and writes out what was found: steps between spaces, sequences between bars.
func show(r Reader, in io.Reader) string {
	var sequences []string
	for s, err := range r.Sequences("f", in) {
		if err != nil {
			return err.Error()
		}
		steps := make([]string, s.Len())
		for t := range steps {
			if r.Kind == Numbers {
				steps[t] = fmt.Sprint(s.Points[t])
			} else {
				steps[t] = r.Symbols.Names[s.Symbols[t]]
			}
			if r.Labels != nil {
				steps[t] += "/" + r.Labels.Names[s.Labels[t]]
			}
		}
		sequences = append(sequences, strings.Join(steps, " "))
	}
	return strings.Join(sequences, " | ")
}

func TestUntidyNumbersReadAsCleanOnes(t *testing.T) {
	const want = "[1.5 -2] [3 4.25] | [1000.5 6]"
	for _, text := range []string{
		"1.5,-2\n3,4.25\n\n1000.5,6\n",
		"\uFEFFa,b\r\n1.5,-2\r\n3,4.25\r\n \r\n\r\n1000.5,6",
		"\n1.5\t-2\t\r3\t4.25\t\r\t\t\r1000.5\t6\t\r\r",
		"  1.5   −2 \n  3    4.25\n\n 1.0005e3 +6\n",
		"sep=;\nRun 2024;;\n;;\na;b\n°C;%\n1,5;-2\n3;4,25\n;\n1.000,5;6\n",
		"1,5 -2\n3 4,25\n\n1000,5 6,0\n",
		`"a","b"` + "\n" + `"1,5","-2"` + "\n" + `"3","4,25"` + "\n\n" + `"1000,5","6"`,
		"1.5, -2,,\n3, 4.25,,\n,,,\n\"1,000.5\", 6,,\n",
		"# made in 2024\n# a b\n1.5 -2\n# a note\n3 4.25\n\n1000.5 6\n",
		",a,b\n0,1.5,-2\n1,3,4.25\n\n2,1000.5,6\n",
	} {
		for _, r := range []Reader{{}, {Kind: Numbers, Dimensions: 2}} {
			if got := show(r, strings.NewReader(text)); got != want {
				t.Errorf("%q gave %s", text, got)
			}
		}
	}
}

func TestReading(t *testing.T) {
	fixed := func(names ...string) Reader {
		return Reader{Kind: Symbols, Dimensions: 1, Symbols: NewAlphabet(names)}
	}
	one, wide := Reader{Kind: Numbers, Dimensions: 1}, strings.Repeat("1,", hmm.MaxDimensions)+"1"
	const table = "time,T,sky\n8:00,1.5,light rain\n9:00,2,sun\n"
	for _, c := range []struct {
		reader     Reader
		text, want string
	}{
		{Reader{}, "红\n白\n\n红\n", "红 白 | 红"},
		{Reader{}, "t\n21,5\n22,0\n", "[21.5] [22]"},
		{Reader{}, "21,5\n22,0\n", "[21 5] [22 0]"},
		{Reader{Decimal: ','}, "21,5\n1.200\n", "[21.5] [1200]"},
		{Reader{Decimal: '.'}, "1,200\t1\n", "[1200 1]"},
		{Reader{Header: true}, "sky\nsun\n", "sun"},
		{Reader{Separator: '\t'}, "light rain\nheavy rain\n", "light rain heavy rain"},
		{Reader{Columns: []string{"t"}, LabelColumn: "sky"}, table, "[1.5]/light rain [2]/sun"},
		{Reader{Columns: []string{"3"}}, table, "light rain sun"},
		{Reader{Usual: []string{"b", "a"}}, "a,b\n1,2\n", "[2 1]"},
		{Reader{Usual: []string{"b", "x"}}, "a,b\n1,2\n", "[1 2]"},
		{fixed("caf\u00e9", ",", "a b"), "cafe\u0301 \n,\na b\n\"a b\"\n", "caf\u00e9 , a b a b"},
		{fixed("K", "1"), "K\n1.0e+00\n1\n", "K 1 1"},
		{fixed("0", "1"), "toss\n0\n1\n", "0 1"},

		{fixed("red", "white"), "blue\nred\n", `f:1: found "blue", expected one of the model's symbols (red, white)`},
		{fixed("red", "white"), "red white red\n", "f:1: found 3 columns, expected one symbol a row"},
		{one, "21,5\n22,0\n", "f:1: found 2 columns, expected 1; pick one with --columns, or give --decimal comma"},
		{one, "NaN\n1\n", `f:1: found "NaN", expected a number`},
		{one, "1O.5\n1\n", `f:1: found "1O.5", expected a number`},
		{one, "1\n#N/A\n1\n", `f:2: found "#N/A", expected a number`},
		{one, "1\n1e200\n", `f:2: found "1e200", expected a number within`},
		{one, " \n", "f: found no observations"},
		{Reader{}, "1,2\n3\n4,5\n6,7\n", "f:2: found 1 columns, expected 2"},
		{Reader{}, "1;2\n3;4;5\n4;5\n", "f:2: found 3 columns, expected 2"},
		{Reader{}, "1;2\n;4\n", `f:2: found "" in column 1, expected a number`},
		{Reader{}, "1,234\t1\n", `f:1: found "1,234" in column 1, whose mark may be for decimals or thousands`},
		{Reader{}, "1,5;1.234\n", `f:1: found "1.234" in column 2, whose mark may be`},
		{Reader{}, "1,5;2.5\n", `f:1: found "2.5" in column 2, expected a number with the decimal mark ','`},
		{Reader{}, table, `f:2: found "8:00" in column 1, expected a number; --columns`},
		{Reader{Columns: []string{"T"}}, table + "Total,3.5\n", `f:4: found the row "Total"`},
		{one, "x\n３\n1\n", `f:2: found "３"`},
		{Reader{}, wide, "f:1: found 1025 columns, and the limit is 1024"},
		{Reader{Columns: []string{"wind"}}, table, "f:1: found no header with wind; the first row has time, T, sky"},
		{Reader{Columns: []string{"4"}}, table, `f:2: there is no column "4"`},
	} {
		if got := show(c.reader, strings.NewReader(c.text)); got != c.want && !(strings.HasPrefix(c.want, "f:") && strings.HasPrefix(got, c.want)) {
			t.Errorf("%.60q gave %s, want %s", c.text, got, c.want)
		}
	}
}

func TestStepsAreLocatedAcrossPiecesAndComments(t *testing.T) {
	text := "x\n1\n\n" + strings.Repeat("2\n", 2*pieceSteps) + "# note\n3\n"
	var last *Sequence
	for s, err := range new(Reader).Sequences("f", iotest.HalfReader(strings.NewReader(text))) {
		if last = s; err != nil {
			t.Fatal(err)
		}
	}
	for step, line := range map[int]int{0: 4, pieceSteps + 1: pieceSteps + 5, 2 * pieceSteps: 2*pieceSteps + 5} {
		if got, want := last.Locate(&hmm.StepError{Step: step, Err: io.EOF}).Error(), fmt.Sprintf("f:%d: EOF", line); got != want {
			t.Errorf("step %d is at %s, want %s", step, got, want)
		}
	}
}

func TestQuickNumbersAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := strconv.FormatFloat(rng.NormFloat64()*math.Pow10(rng.IntN(20)-10), "feg"[rng.IntN(3)], rng.IntN(18)-1, 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got, end, ok := quickNumber(text+"\n", 0, '.'); !ok || end != len(text) || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s gave %v, up to byte %d", text, got, end)
		}
	}
}

// FuzzObservations checks that reading never panics, and that the quick path
// agrees with the plain one. A space at the end of a line forces the plain one.
func FuzzObservations(f *testing.F) {
	heads := []string{"", "1.5,2\n", "1,5;2\n", "1 2\n", "1\t2\n", "7\n", "a\n", "b 2\n", "c,2.5\n"}
	for i := range heads {
		f.Add(uint8(i), "3,4\n-5.25,6e2\n\n1,5;2\n1 2\na\n\"b\"\na\na\n\n7\n8\n")
		f.Add(uint8(i), strings.Repeat(heads[i], 5)+"\n# x\n"+heads[i])
	}
	f.Fuzz(func(t *testing.T, choice uint8, text string) {
		head := heads[int(choice)%len(heads)]
		var r Reader
		if head > "b" {
			r.Columns = []string{"2"}
		}
		text = strings.Repeat(head, headLines) + text
		got := show(r, strings.NewReader(text))
		if head == "" || strings.ContainsAny(text, "\r") || strings.Contains(text, "#\n") || strings.Count(text, `"`) > 0 && head != "a\n" {
			return // the added space would change the meaning
		}
		if want := show(r, strings.NewReader(strings.ReplaceAll(text, "\n", " \n"))); got != want {
			t.Errorf("read quickly: %s\nread plainly: %s", got, want)
		}
	})
}
