package tokenize

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
)

// The test corpora have a sentence a line. A | divides words that touch, a +
// the words of a multiword token, and ~ is a space inside a word. A token that
// is not its words written together is given as du=de+le.
const (
	english = `The dog does+n't bark|, and the cat ca+n't|.
The cook+'s well|-|known pie is the king+'s|.
The far|-|off e-mail came from the long|-|lost Gen. Hale|.
The Yahoo! shop sells the tea|, jam|, etc. on Sat. mornings|.
We can+not reach Yahoo! today|.
`
	french = `L'|ami du=de+le maire|, dit|-il|, a 10~000 timbres|.
Vient|-il d'|ici aujourd'hui ou le 3 déc. prochain ?
Il vend l'|arc-en-ciel d'|un sous-chef 25~000 euros|.
`
)

// parse returns the text and words of a line of a test corpus.
func parse(line string) (text string, words []Token) {
	for chunk := range strings.FieldsSeq(line) {
		for token := range strings.SplitSeq(strings.ReplaceAll(chunk, "~", " "), "|") {
			surface, parts, fused := strings.Cut(token, "=")
			start := len(text)
			if fused {
				text += surface
			} else {
				parts = token
			}
			for i, form := range strings.Split(parts, "+") {
				if !fused {
					start, text = len(text), text+form
				}
				words = append(words, Token{form, start, len(text), i > 0})
			}
		}
		text += " "
	}
	return text, words
}

func add(e *Evidence, corpus string) {
	for line := range strings.Lines(corpus) {
		e.Add(parse(line))
	}
}

func learn(corpus string) string {
	var e Evidence
	add(&e, corpus)
	_, words := parse(corpus)
	vocabulary := map[string]int{}
	for _, w := range words {
		vocabulary[w.Form]++
	}
	return e.Rules(maps.All(vocabulary))
}

func TestConventions(t *testing.T) {
	tests := []struct{ name, corpus, text, want string }{
		{"no corpus", "", "Mr. Li's far-off dog", "Mr.|Li's|far-off|dog"},
		{"no spacing, clitics split", "I do n't see Ann 's well-known dog .\nBo 's cat is n't in Calif. now .",
			"Jo's far-off cat can't see Calif. yet", "Jo|'s|far-off|cat|ca|n't|see|Calif.|yet"},
		{"no spacing, clitics kept", "I don't see Ann's dog .\nBo's cat isn't here .", "Jo's cat can't", "Jo's|cat|can't"},
		{"no spacing, hyphens split", strings.Repeat("a well - known dog\n", 10), "far-off", "far|-|off"},
		{"prefix", "non-stop non-fat a|-|b c|-|d e|-|f", "non-Greek far-off", "non-Greek|far|-|off"},
		{"units", "5|kg 6|m 7|cm 4th 5th", "8km 9th", "8|km|9th"},
		{"number shapes", "555-1234 555-9876 1|-|2 3|-|4 10|-|12", "123-4567 5-6", "123-4567|5|-|6"},
		{"ordinals", "am 3. Mai und am 4. Juni", "am 5. und 6. Dann", "am|5.|und|6|.|Dann"},
		{"hanging hyphens", "Ein- und Auf- und Ausgang", "Vor- und Nachteil", "Vor-|und|Nachteil"},
		{"abbreviation before a number", "No. 1 No. 2 " + strings.Repeat("no ", 30), "No. 5 No. Go", "No.|5|No|.|Go"},
		{"apostrophe as a letter", "le ba'alo' .\n'a ma' k'aax .\nch'íich'o' ma' .", "'a ma' ba'alo'. ma'alob xi'ipalo' k’aax",
			"'a|ma'|ba'alo'|.|ma'alob|xi'ipalo'|k’aax"},
		{"seen once with marks", "f*ck friend(s) A* km/h a,b", "F*ck friend(s), A* (km/h) a,b a,bc", "F*ck|friend(s)|,|A*|(|km/h|)|a,b|a|,|bc"},
		{"more often divided", "'a '|a '|a dogs' dogs|' dogs|' the, the the", "'a dogs' the,", "'|a|dogs|'|the|,"},
		{"dropped apostrophes", "do+nt is+nt have+n't she+'ll i+ll u+ll", "havent shell", "have+nt|shell"},
		{"several only before a word", "it+s a it+s a its its its" + strings.Repeat(" x", 20), "its a its own", "it+s|a|its|own"},
		{"likelier as one word", "it+s its its", "its", "its"},
		{"likelier by the word before", strings.Repeat("avec des amis\nprix des=de+les pommes\nvin des=de+les monts\n", 20),
			"avec des prix des pins", "avec|des|prix|de+les|pins"},
	}
	for _, test := range tests {
		if got := forms(New(learn(test.corpus)).Append(nil, test.text)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func marshal(t *testing.T, e *Evidence) string {
	t.Helper()
	data, err := json.Marshal(e)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEvidenceAddsUpAcrossSaving(t *testing.T) {
	const first = english + "A\xff|-|b\xfe c|.\n"
	var once, saved, loaded Evidence
	add(&once, first+french+first)
	add(&saved, first)
	if err := json.Unmarshal([]byte(marshal(t, &saved)), &loaded); err != nil {
		t.Fatal(err)
	}
	add(&loaded, french+first)
	if got, want := marshal(t, &loaded), marshal(t, &once); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEvidenceKeepsNoAddresses(t *testing.T) {
	const corpus = "Ann@example.org|. See http://example.org|. Ann@example.org+'s\n"
	var e Evidence
	add(&e, corpus)
	if kept := marshal(t, &e) + learn(corpus+corpus); strings.Contains(kept, "example") {
		t.Errorf("kept %s", kept)
	}
}

func TestDamagedEvidence(t *testing.T) {
	var e Evidence
	const data = `{"touching":1,"cuts":{"":null,"x":5},"multiwords":{"":3,"\t":2,"a\t\t":4},"openers":{"":9},"before":{"":5},"listed":{".":1,"..":1},"found":{"":null}}`
	if err := json.Unmarshal([]byte(data), &e); err != nil {
		t.Fatal(err)
	}
	e.Add("ab", []Token{{"a", 0, 1, false}, {"b", 1, 9, true}})
	if got := forms(New(e.Rules(maps.All(map[string]int{"": 1}))).Append(nil, "a b")); got != "a|b" {
		t.Errorf("got %q", got)
	}
}

func TestRulesAreStable(t *testing.T) {
	rules := learn(english + french)
	if again := learn(english + french); again != rules {
		t.Errorf("learnt %q, then %q", rules, again)
	}
	if read := New(rules).text(); read != rules {
		t.Errorf("wrote %q, read %q", rules, read)
	}
	if want := "multiword\tdu\tde\tle"; !slices.Contains(strings.Split(rules, "\n"), want) {
		t.Errorf("no line %q in %q", want, rules)
	}
}

func BenchmarkAdd(b *testing.B) {
	words := New(learn(english)).Append(nil, prose)
	var e Evidence
	for b.Loop() {
		e.Add(prose, words)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(words)), "ns/word")
}

func BenchmarkNew(b *testing.B) {
	rules := learn(english + french)
	for b.Loop() {
		New(rules)
	}
}
