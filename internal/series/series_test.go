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
		if s.Name != "" {
			steps[0] = s.Name + ": " + steps[0]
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
		"sep=;\nRun 2024;;\n;;\na;b\n°C;%\n1,5;-2\n3;4,25\n\n1.000,5;6\n;\n;\n",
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
	picking := func(columns ...string) Reader { return Reader{Columns: Columns{Observed: columns}} }
	named, letters := Reader{Columns: Columns{Sequence: "id"}}, Reader{Characters: true}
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
		{Reader{Delimiter: '\t'}, "light rain\nheavy rain\n", "light rain heavy rain"},
		{Reader{Columns: Columns{Observed: []string{"t"}, Label: "sky"}}, table, "[1.5]/light rain [2]/sun"},
		{picking("3"), table, "light rain sun"},
		{Reader{Usual: Columns{Observed: []string{"b", "a"}}}, "a,b\n1,2\n", "[2 1]"},
		{Reader{Usual: Columns{Observed: []string{"b", "x"}}}, "a,b\n1,2\n", "[1 2]"},
		{fixed("caf\u00e9", ",", "a b"), "cafe\u0301 \n,\na b\n\"a b\"\n", "caf\u00e9 , a b a b"},
		{fixed("K", "1"), "K\n1.0e+00\n1\n", "K 1 1"},
		{fixed("0", "1"), "toss\n0\n1\n", "0 1"},
		{Reader{}, "\"\nsaid\n\"\n", `" said "`},

		{Reader{}, "NA\n1.5\nNaN\n?\n\n#N/A\n", "[NaN] [1.5] [NaN] [NaN] | [NaN]"},
		{Reader{}, "t\n\"\"\n20.1\n\"\"\n35\n\"\"\n", "[NaN] [20.1] [NaN] [35] [NaN]"},
		{Reader{}, "a,b\n,\n1,\n,\n,2\nNA,NA\n,\n", "[1 NaN] [NaN NaN] [NaN 2] [NaN NaN]"},
		{Reader{}, "1,\n2,3\n", "[1 NaN] [2 3]"},
		{Reader{}, "a\tb\n1\t\n2\t\n\t\n\t3\n4\t\n", "[1 NaN] [2 NaN] [NaN NaN] [NaN 3] [4 NaN]"},
		{Reader{}, "day,x\n2024-01-01,\n2024-01-02,\n,\n2024-01-03,3\n", "[NaN] [NaN] | [3]"},
		{Reader{}, "Report\n\"\"\nt\n1.5\n", "[1.5]"},
		{Reader{}, "Site\na,b\nkg,m\n1,2\n3,\n4,\n5,\n6,7\n", "[1 2] [3 NaN] [4 NaN] [5 NaN] [6 7]"},
		{Reader{}, "Na\n140\n", "[140]"},
		{Reader{}, "a\n?\nNA\nb\nc\n", "a ? NA b c"},

		{Reader{}, "date time x\n1.3.2024 8:00 1.5\n1.3.2024 9:00 2\n", "[1.5] [2]"},
		{Reader{}, "when,sky\n2024-03,rain\n2024-04,sun\n", "rain sun"},
		{Reader{}, "when,x\nMar 2024,1\nApr 2024,2\n", "[1] [2]"},
		{Reader{Columns: Columns{Time: "year"}}, "year,n\n1900,13\n1901,14\n", "[13] [14]"},
		{picking("x"), "x,note\n1,\"two\n\nlines\"\n2,\n3,\n", "[1] [2] [3]"},

		{Reader{}, "day,x\nNA,1\n2024-01-02,<NA>\n", "[1] [NaN]"},

		{Reader{}, ",0\n0,1.5\n4,\n7,3\n", "[1.5] [NaN] [3]"},
		{Reader{}, ",0,1\n2024-01-01,1,2\n2024-01-02,3,4\n", "[1 2] [3 4]"},
		{Reader{}, ",0\n5,1\n3,2\n", "[NaN 0] [5 1] [3 2]"},
		{picking("a"), `"a" "b"` + "\n" + `"4" 1.5 2` + "\n" + `"9" NA 3`, "[1.5] [NaN]"},
		{Reader{}, `"x"` + "\n" + `"1" "sun"` + "\n" + `"2" "rain"`, "sun rain"},
		{Reader{}, "a\tb\n1\t5\t6\n2\t7\t8\n", "[5 6] [7 8]"},
		{Reader{}, "Report\n1,5.5\n2,7\n", "[1 5.5] [2 7]"},
		{Reader{}, "a;b\n1,5;2\n3,5;4;\n5,5;6\n7,5;8;\n", "[1.5 2] [3.5 4] [5.5 6] [7.5 8]"},

		{named, "id,x\nb,1\na,2\nb,3\n\nb,4\n", "b: [1] [3] | a: [2] | b: [4]"},
		{Reader{Usual: Columns{Sequence: "id"}}, "x,id\n1,7\n2,8\n", "7: [1] | 8: [2]"},
		{Reader{Usual: Columns{Sequence: "id"}}, "x\n1\n2\n", "[1] [2]"},

		{letters, "HT h\r\n\n红e\u0301,>", "H T h | 红 \u00e9 , >"},
		{letters, "\n>one 5'\nAC\n\ngt\n>empty\n>two\nT\n", "one: A C G T | two: T"},

		{fixed("red", "white"), "blue\nred\n", `f:1: found "blue", expected one of the model's symbols (red, white)`},
		{fixed("red", "white"), "red white red\n", "f:1: found 3 columns, expected one symbol a row"},
		{one, "21,5\n22,0\n", "f:1: found 2 columns, expected 1"},
		{one, "t\n<5\n<5\n20.3\n", `f:2: found "<5", expected a number`},
		{one, "1\ninf\n", `f:2: found "inf", expected a number within`},
		{named, "id,x\na,1\nTotal,1\n", `f:3: found the row "Total"`},
		{named, "id,x\na,1\n,2\n", "f:3: found nothing in column 1, expected the name of a sequence"},
		{fixed("A", "C"), "ACCA\n", `f:1: found "ACCA", expected one of the model's symbols (A, C); it looks like a line of symbols`},
		{Reader{Characters: true, Symbols: NewAlphabet([]string{"A", "C"})}, ">x\nAC\nAN\n", `f:3: found "N"`},
		{one, "1O.5\n1\n", `f:1: found "1O.5", expected a number`},
		{one, "1\n#REF!\n1\n", `f:2: found "#REF!", expected a number`},
		{one, "1\n1e200\n", `f:2: found "1e200", expected a number within`},
		{one, " \n", "f: found no observations"},
		{Reader{}, "1,2\n3\n4,5\n6,7\n", "f:2: found 1 columns, expected 2"},
		{Reader{}, "1;2\n3;4;5\n4;5\n", "f:2: found 3 columns, expected 2"},
		{Reader{}, "1,234\t1\n", `f:1: found "1,234" in column 1, whose mark may be for decimals or thousands`},
		{Reader{}, "1,5;1.234\n", `f:1: found "1.234" in column 2, whose mark may be`},
		{Reader{}, "1,5;2.5\n", `f:1: found "2.5" in column 2, expected a number with the decimal mark ','`},
		{Reader{}, table, `f:2: found "light rain" in column 3, expected a number`},
		{picking("T"), table + "Total,3.5\n", `f:4: found the row "Total"`},
		{one, "x\n３\n1\n", `f:2: found "３"`},
		{Reader{}, wide, "f:1: found 1025 columns, and the limit is 1024"},
		{picking("wind"), table, "f:1: found no header with wind; the first row has time, T, sky"},
		{picking("4"), table, `f:2: there is no column "4"`},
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
		last = s
		if err != nil {
			t.Fatal(err)
		}
	}
	for step, line := range map[int]int{0: 4, pieceSteps + 1: pieceSteps + 5, 2 * pieceSteps: 2*pieceSteps + 5} {
		if got, want := last.Locate(&hmm.StepError{Step: step, Err: io.EOF}).Error(), fmt.Sprintf("f:%d: EOF", line); got != want {
			t.Errorf("step %d is at %s, want %s", step, got, want)
		}
	}
}

func TestPiecesMakeUpTheSequence(t *testing.T) {
	const steps = 3*pieceSteps + 7
	for _, c := range []struct {
		reader Reader
		text   string
		steps  int
	}{
		{Reader{}, strings.Repeat("1.5,2\n", steps), steps},
		{Reader{}, strings.Repeat("a\n", 2*pieceSteps), 2 * pieceSteps},
		{Reader{Characters: true}, ">x\n" + strings.Repeat("ACGTTGA\n", steps), 7 * steps},
		{Reader{Characters: true}, strings.Repeat("Ae\u0301", headBytes/2), headBytes},
	} {
		total, ends := 0, 0
		for piece, err := range c.reader.Pieces("f", strings.NewReader(c.text)) {
			if err != nil || !piece.Ends && piece.Len() != pieceSteps {
				t.Fatalf("%.20q gave a short piece, or %v", c.text, err)
			}
			total += len(piece.Symbols) + len(piece.Points)
			if piece.Ends {
				ends++
			}
		}
		if total != c.steps || ends != 1 {
			t.Errorf("%.20q gave %d steps in %d sequences, want %d in one", c.text, total, ends, c.steps)
		}
	}
}

func TestQuickNumbersAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := strconv.FormatFloat(rng.NormFloat64()*math.Pow10(rng.IntN(20)-10), "feg"[rng.IntN(3)], rng.IntN(18)-1, 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got, end := quickNumber(text+"\n", 0, '.'); end != len(text) || math.Float64bits(got) != math.Float64bits(want) {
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
			r.Columns.Observed = []string{"2"}
		}
		text = strings.Repeat(head, headRows) + text
		got := show(r, strings.NewReader(text))
		if head == "" || strings.ContainsAny(text, "\r") || strings.Contains(text, "#\n") || strings.Count(text, `"`) > 0 && head != "a\n" {
			return // the added space would change the meaning
		}
		if want := show(r, strings.NewReader(strings.ReplaceAll(text, "\n", " \n"))); got != want {
			t.Errorf("read quickly: %s\nread plainly: %s", got, want)
		}
	})
}

// FuzzSettings checks that any file, read in any way, gives an error or sequences whose parts agree.
func FuzzSettings(f *testing.F) {
	for settings := range 64 {
		f.Add(uint8(settings), []string{"id,day,x\na,1.2.24,\n,,\nb,8:00,2\n", "\"\"\n1\n\"\"\n", ">a\nAC\n", "# x y\n1 NA\n,\n"}[settings%7%4])
	}
	f.Fuzz(func(t *testing.T, settings uint8, text string) {
		on := func(bit int) bool { return settings>>bit&1 == 1 }
		r := Reader{Kind: Kind(settings >> 6 % 3), Header: on(0), Characters: on(1), KeepRows: on(2), KeepTimes: true}
		for bit, column := range []*string{3: &r.Columns.Sequence, &r.Columns.Label, &r.Columns.Time} {
			if column != nil && on(bit) {
				*column = strconv.Itoa(bit - 2)
			}
		}
		for s, err := range r.Sequences("f", strings.NewReader(text)) {
			if err != nil {
				return
			}
			for _, length := range []int{len(s.Labels), len(s.Rows), len(s.Times)} {
				if n := len(s.Symbols) + len(s.Points); n == 0 || length != 0 && length != n || s.Line(n-1) < 1 {
					t.Fatalf("got %+v", s)
				}
			}
		}
	})
}
