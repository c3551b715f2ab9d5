package counts

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

func TestSortEqualsAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var events []Event
	want := map[Key]float64{}
	for range 5000 {
		e := Event{NewKey(r.IntN(3)<<r.IntN(28), uint16(r.IntN(3)<<r.IntN(14)), uint16(r.IntN(4))), float64(1 + r.IntN(9))}
		events = append(events, e)
		want[e.Key] += e.Count
	}
	keys := slices.Sorted(maps.Keys(want))
	if !slices.EqualFunc(Sort(events), keys, func(e Event, key Key) bool { return e == Event{key, want[key]} }) {
		t.Error("the events are not those of the map, in order")
	}
}

func TestFractionsAddUpInAnyOrder(t *testing.T) {
	var up, down Table
	for i := range 1000 {
		up.Add(1, 1/float64(i+1))
		down.Add(1, 1/float64(1000-i))
	}
	if up.Get(1) != down.Get(1) {
		t.Errorf("%v and %v", up.Get(1), down.Get(1))
	}
}

func TestAddSentenceLeavesOutHiddenStates(t *testing.T) {
	e := NewEvents()
	e.AddSentence([]int{7, 8, 9}, []tagset.State{1, tagset.Hidden, 2}, 3)
	for name, c := range map[string]struct{ got, want []Event }{
		"emissions": {e.Emissions.Sorted(), []Event{{NewKey(7, 1, 0), 3}, {NewKey(9, 2, 0), 3}}},
		"before":    {e.Before.Sorted(), []Event{{NewKey(7, 1, tagset.Boundary), 3}}},
		"after":     {e.After.Sorted(), []Event{{NewKey(9, 2, tagset.Boundary), 3}}},
		"trigrams":  {e.Trigrams.Sorted(), nil},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

// randomCounts has something in every vocabulary and table.
func randomCounts() *Counts {
	r, c := rand.New(rand.NewPCG(1, 1)), New()
	c.States.AddOwn(c.States.Add("NOUN\tNN"), "time")
	for _, section := range c.vocabularies(&c.Words) {
		for _, name := range []string{"", "a\x00b", "词", section.name} {
			section.vocabulary.Add(name)
		}
	}
	for _, section := range c.tables() {
		for range 20 {
			key := NewKey(r.IntN(c.size(section.key[0])), uint16(r.IntN(c.size(section.key[1]))), uint16(r.IntN(c.size(section.key[2]))))
			(*section.table).Add(key, []float64{1, 300, 0.37}[r.IntN(3)])
		}
	}
	return c
}

func fileOf(t *testing.T, c *Counts) modelfile.File {
	w := modelfile.NewWriter()
	c.Save(w)
	file, err := modelfile.Open(w.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestSavedCountsReadBack(t *testing.T) {
	want := randomCounts()
	file := fileOf(t, want)
	delete(file, sectionPrefix+"lemmas") // as in a file from before that table
	want.Lemmas = new(Table)
	got, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, section := range got.tables() {
		if !slices.Equal((*section.table).Sorted(), (*want.tables()[i].table).Sorted()) {
			t.Errorf("the table %s differs", section.name)
		}
	}
	if !slices.Equal(got.Words.Names, want.Words.Names) || got.States.At(2).Owner != "time" {
		t.Errorf("got the words %q and the states %q", got.Words.Names, got.States.Names())
	}
}

func TestUnsoundCountsAreRefused(t *testing.T) {
	outside := randomCounts()
	outside.Emissions.Add(NewKey(outside.Words.Len(), 1, 0), 1)
	mistyped, cut := fileOf(t, randomCounts()), fileOf(t, randomCounts())
	mistyped[sectionPrefix+"trigrams"] = mistyped[sectionPrefix+"emissions"]
	cut[sectionPrefix+"before"] = cut[sectionPrefix+"before"][:20]
	for name, file := range map[string]modelfile.File{"a key outside": fileOf(t, outside), "keys of another type": mistyped, "cut short": cut} {
		if _, err := Read(file); !errors.Is(err, modelfile.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
