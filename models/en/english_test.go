package en

import (
	"strings"
	"testing"
)

// TestKindsOfText gives, for each text, some of its tokens with their tags.
func TestKindsOfText(t *testing.T) {
	for _, c := range []struct{ kind, text, want string }{
		{"names that are words", "He bowed to Miss Carter, and then Mark met Rose.", "Miss/PROPN Mark/PROPN Rose/PROPN"},
		{"imperatives", "Rinse the rice. Cover the pot. Dust with sugar. Click the icon.", "Rinse/VERB Cover/VERB Dust/VERB Click/VERB"},
		{"verbs that are mostly nouns", "He books a room and she waters the plants.", "books/VERB waters/VERB"},
		{"capitals", "FRANCE BANS CHEAP FLIGHTS", "FRANCE/PROPN BANS/VERB CHEAP/ADJ FLIGHTS/NOUN"},
		{"title case", "Council Approves New Bridge Over River", "Approves/VERB New/ADJ Over/ADP"},
		{"lower case", "trains from boston to chicago", "trains/NOUN boston/PROPN chicago/PROPN"},
		{"chat", "thanks @kim_p 🎉 dinner w/ you was great <3 #goodtimes", "@kim_p/PROPN 🎉/SYM w//ADP <3/SYM #goodtimes/PROPN"},
		{"technical words", "Build the C++ code in /usr/src/app first.", "C++/PROPN Build/VERB"},
		{"Markdown", "## Usage\n\n- Run `npm test` before you push", "##/PUNCT -/PUNCT Run/VERB `/PUNCT"},
	} {
		tags := map[string]string{}
		for s := range Tagger().TagText(c.text) {
			for _, token := range s.Tokens {
				if earlier := tags[token.Form]; earlier != "" && earlier != token.Tag {
					t.Errorf("%s: %q is both %s and %s", c.kind, token.Form, earlier, token.Tag)
				}
				tags[token.Form] = token.Tag
			}
		}
		for want := range strings.FieldsSeq(c.want) {
			slash := strings.LastIndexByte(want, '/')
			if got := tags[want[:slash]]; got != want[slash+1:] {
				t.Errorf("%s: got %q, want %s", c.kind, got, want)
			}
		}
	}
}

func TestSentenceEnds(t *testing.T) {
	for text, want := range map[string]int{
		"Ask Prof. Okafor about Fig. 2 in Diaz et al. (2019), pp. 4-9.": 1,
		"Pick a method, e.g. POST or PUT. Then send it.":                2,
		"# Setup\nRead this first\n\n- Open the lid\n- Add water":       4,
	} {
		got := 0
		for range Tagger().TagText(text) {
			got++
		}
		if got != want {
			t.Errorf("%q: got %d sentences, want %d", text, got, want)
		}
	}
}

func TestLemmas(t *testing.T) {
	var got []string
	for s := range Tagger().TagText("The mice ate bigger loaves and were vlogging.") {
		got = append(got, s.Layer("lemma")...)
	}
	if want := "the mouse eat big loaf and be vlog ."; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
