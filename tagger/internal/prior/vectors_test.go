package prior

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func read(text string) (*Vectors, error) {
	return Read("v.txt", strings.NewReader(text), nil, func(key string) bool { return key == "wanted" })
}

func TestEveryToolsFormatGivesTheSameVectors(t *testing.T) {
	want, err := read("cat 1 0 2\ndog 0 1 2\n. . . 3 0 0\n")
	if err != nil || want.of("Cat") == nil || want.of(". . .") == nil || want.of("cow") != nil {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, text := range []string{
		"3 3\ncat 1 0 2 \ndog 0 1 2 \n. . . 3 0 0 \n",
		"\uFEFFcat\t1.0\t0\t2e0\r\n\r\ndog\t0\t1\t2\r\ncat\t9\t9\t9\r\n. . .\t3\t0\t0",
	} {
		if got, err := read(text); err != nil || !slices.Equal(got.values, want.values) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestMalformedVectors(t *testing.T) {
	for text, want := range map[string]string{
		"a 1 2\nb 1\n":        "v.txt:2: found 1 numbers after the word, expected 2",
		"2 2\na 1 2 3\n":      "v.txt:2: found 3 numbers",
		"a 1 2\nb 1,5 2\n":    `v.txt:2: found "1,5", expected a number`,
		"a 1 2\nb NaN 2\n":    `v.txt:2: found "NaN"`,
		"word\n":              "v.txt:1: found 0 dimensions",
		"5 300\n":             "v.txt:1: found no word vectors",
		"1 2\na \x00\x01\x02": "v.txt:2: found bytes that are not UTF-8 text, expected vectors in the text format",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLaterWordsAreKeptOnlyIfWanted(t *testing.T) {
	var text strings.Builder
	for i := range keptWords {
		fmt.Fprintln(&text, fmt.Sprint("w", i), i, 1)
	}
	v, err := read(text.String() + "late 1 2\nwanted 2 1\n")
	if err != nil || v.of("late") != nil || v.of("wanted") == nil {
		t.Errorf("got %d words, %v", v.words.Len(), err)
	}
}
