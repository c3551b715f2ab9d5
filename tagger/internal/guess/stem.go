package guess

import (
	"cmp"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"
)

// A Stemmer returns the stem of a word in lower case.
type Stemmer func(lower string) string

const longestStemmed = 40 // bytes; stemming is slow, and no language needs more

// Of returns the stem of any word in lower case. One that has none, or is very long, is its own.
func (s Stemmer) Of(lower string) string {
	if len(lower) > longestStemmed {
		return lower
	}
	return cmp.Or(s(lower), lower)
}

// start returns as much of a word as its stem has too: "happ" for "happy", whose stem is "happi".
func (s Stemmer) start(lower string) string {
	return lower[:vocab.SharedStart(lower, s.Of(lower))]
}

// StemmerFor returns the Snowball stemmer for an ISO 639-1 code, or nil.
func StemmerFor(language string) Stemmer {
	switch language {
	case "en":
		return func(w string) string { return english.Stem(w, true) }
	case "es":
		return func(w string) string { return spanish.Stem(w, true) }
	case "fr":
		return func(w string) string {
			if strings.HasPrefix(w, "voudrion") { // the library would log this word
				return "voudr"
			}
			return french.Stem(w, true)
		}
	case "hu":
		return func(w string) string { return hungarian.Stem(w, true) }
	case "no", "nb", "nn":
		return func(w string) string { return norwegian.Stem(w, true) }
	case "ru":
		return func(w string) string { return russian.Stem(strings.ReplaceAll(w, "ё", "е"), true) }
	case "sv":
		return func(w string) string { return swedish.Stem(w, true) }
	}
	return nil
}
