package tokenize

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestListedAbbreviations(t *testing.T) {
	list := []string{"Prof.", "Ms.", "e.g.", "et al.", "U.K.", "Inc..", "min..", "No.9", "word", "3.", ".", "a.b"}
	var e Evidence
	e.AddAbbreviations(list...)
	const openers = "opener\tthe\n"
	plain := New(openers)
	for _, tokenizer := range []*Tokenizer{
		New(openers + reload(t, &e).Rules(nil)),
		plain.WithAbbreviations(list[:3]).WithAbbreviations(list[3:]),
	} {
		checkSentences(t, tokenizer,
			"Ask Prof. The Liu, e.g. The Hague or the U.K. The end.",
			"Ask a prof. ¶Liu has MS. ¶The word. ¶It is 3. ¶and so on.",
			"Li et al. Nature has it.",
			"Acme Inc. Chairman Li left Acme Inc. ¶The end.",
			`He said "Acme Inc." ¶The end.`,
			"Wait 5 min. or 6 min. ¶Drain it.",
			"See No. 5, No. B2 and No. IV. ¶No. ¶Go.",
			"I met the Prof.\n\n¶Liu left.",
		)
	}
	checkSentences(t, plain, "Ask Prof. ¶Liu.")
	if plain.WithAbbreviations([]string{"word"}) != plain {
		t.Error("a list without abbreviations made a new tokenizer")
	}
}

func reload(t *testing.T, e *Evidence) *Evidence {
	t.Helper()
	loaded := new(Evidence)
	if err := json.Unmarshal([]byte(marshal(t, e)), loaded); err != nil {
		t.Fatal(err)
	}
	return loaded
}

// german has two abbreviations, and words that end sentences often or always.
var german = strings.Repeat("Der Hund bzw. Kater von Abg. Meier ist schon lange nicht mehr da. Da ist er wohl verschwunden. ", 5)

func TestAbbreviationsOfRawText(t *testing.T) {
	var e Evidence
	e.AddText(german)
	if got, want := marshal(t, &e), `{"found":{"^abg.":5,"bzw.":5}}`; got != want {
		t.Errorf("saved %s, want %s", got, want)
	}
	checkSentences(t, New(e.Rules(nil)), "Tee bzw. Kaffee für Abg. Roth ist da. ¶Gut.")

	// The labelled corpus knows better.
	checkSentences(t, New(e.Rules(maps.All(map[string]int{"Abg": 9}))), "Tee bzw. Kaffee für Abg. ¶Gut.")

	updated := reload(t, &e)
	updated.AddText(strings.ReplaceAll(german, "bzw", "od"))
	if got, want := slices.Sorted(maps.Keys(reload(t, updated).Found)), []string{"^abg.", "bzw.", "od."}; !slices.Equal(got, want) {
		t.Errorf("after an update: %q, want %q", got, want)
	}
}

func TestAFewMissingStopsAreForgiven(t *testing.T) {
	var e Evidence
	e.AddText(strings.Repeat(german, 40) + strings.Repeat("bzw ", 8))
	if e.found().of("bzw.") != 200 {
		t.Errorf("found %s", marshal(t, &e))
	}
}

func TestPunktScore(t *testing.T) {
	c := stopCounter{tokens: 1000, stops: 50}
	ratio := 2 * (9*math.Log(0.99/0.05) + math.Log(0.01/0.95))
	want := ratio / math.Exp(3) * 2 / math.Pow(3, 1-9*0.05) // three letters, a stop inside, and once without the last
	if got := c.score("ph.d", stopCount{with: 9, without: 1}); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRawTextTakesBoundedMemory(t *testing.T) {
	var e Evidence
	e.AddText(german)
	for i := range maxStopWords + 10 {
		e.AddText(string([]rune{0x4E00 + rune(i/1000), 0x4E00 + rune(i%1000)}))
	}
	e.AddText(german)
	if len(e.text.words) != maxStopWords || e.found().of("bzw.") != 10 {
		t.Errorf("counted %d words, and bzw. %d times", len(e.text.words), e.found().of("bzw."))
	}
}

// A misspelt entry would be ignored in silence.
func TestEnglishListHoldsOnlyAbbreviations(t *testing.T) {
	list, err := os.ReadFile("../../models/en/build/abbreviations.txt")
	if err != nil {
		t.Fatal(err)
	}
	for entry := range strings.FieldsSeq(string(list)) {
		if _, kind := parseAbbreviation(entry); kind == 0 {
			t.Errorf("%q is no abbreviation", entry)
		}
	}
}
