package lexicon

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func compiled(t *testing.T, list string) *Lexicon {
	entries, err := ReadEntries("list", strings.NewReader(list), "")
	if err != nil {
		t.Fatal(err)
	}
	l, err := New(entries)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEntriesAt(t *testing.T) {
	l := compiled(t, "New\tADJ\nNew York\tPROPN\nNew York C\t0\nNew York City\t\nNew\tX\ncafé\n")
	const text = "New\n York City"
	var got []string
	for length, set := range l.EntriesAt(text) {
		got = append(got, text[:length]+"/"+strings.Join(l.TagSets()[set], ","))
	}
	if want := []string{"New/ADJ,X", "New\n York/PROPN", "New\n York City/"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if l.TagSet("cafe\u0301") == 0 || l.TagSet("New\n\nYork") != 0 || l.TagSet("Ne") != 0 {
		t.Error("an entry is missing, or a word that is none was found")
	}
	if found := maps.Collect(new(Lexicon).EntriesAt(text)); len(found) > 0 {
		t.Errorf("the zero lexicon has %v", found)
	}
}

func TestWeights(t *testing.T) {
	l := compiled(t, "们 00\n们在\n们在北 9\n们在北 1000 n\n们在北京 "+strings.Repeat("9", 30))
	m := slices.Collect(l.MatchesAt("们在北京"))
	if len(m) != 4 || m[0].Weight != Split || m[1].Weight != Unknown || m[3].Weight <= m[2].Weight ||
		math.Abs(m[2].Weight.LogFrequency()-math.Log(1000)) > 0.01 {
		t.Errorf("got %v", m)
	}
}

func TestLimitOnTagSets(t *testing.T) {
	entries := make([]Entry, maxTagSets+1)
	for i := range entries {
		name := strconv.Itoa(i)
		entries[i] = Entry{Word: name, Tags: []string{name}}
	}
	if _, err := New(entries); !errors.Is(err, ErrTooLarge) {
		t.Errorf("one set too many gave %v", err)
	}
	l, err := New(entries[:maxTagSets])
	if err != nil {
		t.Fatal(err)
	}
	if last := entries[maxTagSets-1]; !slices.Equal(l.TagSets()[l.TagSet(last.Word)], last.Tags) {
		t.Error("the last entry lost its tags")
	}
}

func TestBadEntries(t *testing.T) {
	for _, e := range []Entry{{Word: " "}, {Word: "a", Tags: []string{""}}, {Word: strings.Repeat("a", longestEntry+1)}} {
		if _, err := New([]Entry{e}); !errors.Is(err, ErrEntry) {
			t.Errorf("%.20q gave %v", e.Word, err)
		}
	}
}
