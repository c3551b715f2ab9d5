package guess

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// The kinds of feature, which seed their hashes. To add one, give it a kind, list it in
// appendFeatures, word it in describe, and raise tableLayout in package model.
const (
	kindPattern = iota + 1
	kindLength
	kindSuffix
	kindPrefix
	kindShapedSuffix
	kindOtherCase
	kindStem
	kindShorter
	kindClass

	// A family is the known words that share a lower-case form, or a stem.
	kindCaseFamily
	kindStemFamily
)

// Lengths in characters.
const (
	longestSuffix  = 5
	longestPrefix  = 3
	longestShaped  = 2 // suffix that is crossed with the shape
	longestRemoved = 3 // suffix that is taken off to find a known word
	longestEnding  = 5 // that is taken off to find a known stem
	shortestStem   = 4 // bytes
)

// A spelling is a word with what its features need.
type spelling struct {
	form, lower string
	class       int  // 0 for none
	stemmed     bool // the families have stems
}

func spell(form string, class int, stemmed bool) spelling {
	return spelling{form, strings.ToLower(form), class, stemmed}
}

// A feature is a fact about a word: its kind, some of its letters, and a number such as
// the state of a related word. Package feature is about something else: columns of the input.
type feature struct {
	kind   uint8
	text   string
	number int
}

func (f feature) hash() uint64 { return vocab.Hash(uint64(f.kind)+uint64(f.number)<<8, f.text) }

// appendFeatures lists the features of a word. It asks commonest for the commonest state in a
// family, which is 0 if that has no words.
func (s spelling) appendFeatures(dst []feature, commonest func(family feature) int) []feature {
	lower, shape := s.lower, int(vocab.ShapeOf(s.form))
	length := utf8.RuneCountInString(lower)
	related := commonest(feature{kindCaseFamily, lower, 0})
	dst = append(dst,
		feature{kindPattern, "", pattern(s.form)},
		feature{kindLength, "", min(length, 12)},
		feature{kindOtherCase, "", related<<3 | shape})
	for n, at := 1, len(lower); n <= min(longestSuffix, length); n++ {
		at = len(dropLast(lower[:at]))
		dst = append(dst, feature{kindSuffix, lower[at:], 0})
		if n <= longestShaped && shape != int(vocab.Lower) {
			dst = append(dst, feature{kindShapedSuffix, lower[at:], shape})
		}
		if n <= longestRemoved && at >= 3 {
			if state := commonest(feature{kindCaseFamily, lower[:at], 0}); state != 0 {
				dst = append(dst, feature{kindShorter, lower[at:], state})
				related = state
			}
		}
	}
	for n, at := 1, 0; n <= min(longestPrefix, length); n++ {
		_, size := utf8.DecodeRuneInString(lower[at:])
		at += size
		dst = append(dst, feature{kindPrefix, lower[:at], 0})
	}
	// A stemmer would take longer than all the rest, so the word's stem is the longest known one that starts it.
	for n, stem := 0, lower; s.stemmed && related == 0 && n <= longestEnding && len(stem) >= shortestStem; n++ {
		if state := commonest(feature{kindStemFamily, stem, 0}); state != 0 {
			dst = append(dst, feature{kindStem, lower[len(stem):], state})
			break
		}
		stem = dropLast(stem)
	}
	if s.class != 0 {
		dst = append(dst, feature{kindClass, "", s.class})
	}
	return dst
}

func dropLast(s string) string {
	_, size := utf8.DecodeLastRuneInString(s)
	return s[:len(s)-size]
}

// pattern packs the last six runs of a word into a number, a byte each: X for
// capitals, x for other letters, 9 for digits, and ASCII punctuation as itself.
func pattern(word string) int {
	var packed uint64
	for _, r := range word {
		class := byte('*')
		switch {
		case 'a' <= r && r <= 'z':
			class = 'x'
		case unicode.IsUpper(r):
			class = 'X'
		case unicode.IsLetter(r) || unicode.IsMark(r):
			class = 'x'
		case unicode.IsDigit(r):
			class = '9'
		case r < utf8.RuneSelf:
			class = byte(r)
		case unicode.IsPunct(r):
			class = ';'
		}
		if class != byte(packed) {
			packed = (packed<<8 | uint64(class)) & (1<<48 - 1)
		}
	}
	return int(packed)
}
