package lemma

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

func TestARuleGivesItsOwnLemma(t *testing.T) {
	for form, lemma := range map[string]string{
		"Cities": "city", "went": "go", "gemacht": "machen", "PARIS": "Paris", "élèves": "élever", "é": "è", "legjobb": "jó", "a": "a",
	} {
		lower := strings.ToLower(form)
		r := ruleOf(form, lower, lemma)
		if stem, _ := r.stem(form, lower); stem+r.ending != lemma {
			t.Errorf("%s: %+v gives %q", form, r, stem+r.ending)
		}
	}
}

func TestLemmas(t *testing.T) {
	c := counts.New()
	for _, fact := range strings.Fields(`cities/N/city ponies/N/pony cats/N/cat dogs/N/dog Dogs/N/dog Hats/N/hat pies/N/pie /N/movie
		saw/N/saw saw/V/see walked/V/walk talked/V/talk baked/V/bake /V/smoke was/V/be Paris/P/Paris Rome/P/Rome`) {
		parts := strings.Split(fact, "/")
		Count(c, parts[0], parts[2], c.States.Add(parts[1]))
	}
	m := Compile(c)
	for _, want := range strings.Fields(`saw/N/saw saw/V/see Saw/V/see ladies/N/lady movies/N/movie Boats/N/boat jumped/V/jump
		smoked/V/smoke has/V/has Athens/P/Athens o’clock/N/o’clock s/N/s`) {
		parts := strings.Split(want, "/")
		if got := m.Lemma(parts[0], c.States.Find(parts[1])); got != parts[2] {
			t.Errorf("%s: got %q", want, got)
		}
	}
}
