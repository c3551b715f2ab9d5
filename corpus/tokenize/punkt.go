package tokenize

import (
	"math"
	"strings"
	"unicode"
)

// Abbreviations are found in unlabelled text by the first stage of Punkt (Kiss
// and Strunk 2006, "Unsupervised Multilingual Sentence Boundary Detection"): an
// abbreviation is a short word that almost always has a full stop after it. Its
// later stages, which judge each stop by the next word, are left to the openers
// of the labelled corpus. Unlike Punkt, we ask for minCount sightings, and forgive a
// few missing stops, or in a large text the slips would rule out every abbreviation.

const (
	// maxStopWords bounds memory. Words first met after so many others are not
	// counted, so that the counts of the rest stay exact.
	maxStopWords = 1 << 18
	// maxAbbreviation is the length in bytes of the longest candidate.
	maxAbbreviation = 20
	// punktThreshold is the score from which a word is an abbreviation.
	punktThreshold = 0.3
	// forgiven is the share of sightings that may lack the stop at no penalty.
	forgiven = 0.05
)

// A stopCounter counts how often words stand before a full stop.
type stopCounter struct {
	words         map[string]*stopCount // by folded form
	tokens, stops int
}

type stopCount struct {
	with, without int
	small         bool // seen with a stop and without a capital
}

func (c *stopCounter) addText(text string) {
	for text != "" {
		n := span(text)
		if n == 0 {
			text = text[skipGraphemes(text, 1):]
			continue
		}
		word, rest := text[:n], text[n:]
		c.addWord(word, strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, ".."))
		text = rest
	}
}

func (c *stopCounter) addWord(word string, hasStop bool) {
	c.tokens++
	if hasStop {
		c.stops++
	}
	if len(word) > maxAbbreviation || strings.ContainsFunc(word, unicode.IsDigit) {
		return
	}
	var buf [keySize]byte
	key := fold(buf[:0], word)
	count := c.words[string(key)]
	if count == nil {
		if len(c.words) >= maxStopWords {
			return
		}
		if c.words == nil {
			c.words = map[string]*stopCount{}
		}
		count = new(stopCount)
		c.words[string(key)] = count
	}
	if !hasStop {
		count.without++
		return
	}
	count.with++
	count.small = count.small || !isCapitalized(word)
}

// score returns Punkt's log-likelihood ratio for "a stop follows the word 99 times in 100"
// against "as often as it follows any word", scaled to favour words that are
// short, have stops inside, and are never seen without a final one.
func (c *stopCounter) score(word string, count stopCount) float64 {
	with, without := float64(count.with), float64(count.without)
	logLikelihood := func(p float64) float64 { return with*math.Log(p) + without*math.Log(1-p) }
	ratio := 2 * (logLikelihood(0.99) - logLikelihood(float64(c.stops)/float64(c.tokens)))
	inner := strings.Count(word, ".")
	length := float64(countGraphemes(word) - inner)
	return ratio * math.Exp(-length) * float64(inner+1) * math.Pow(length, -max(0, without-with*forgiven))
}

// addAbbreviations adds the abbreviations to found, by stopKey.
func (c *stopCounter) addAbbreviations(found *counts) {
	for word, count := range c.words {
		if count.with >= minCount && count.with > count.without && c.score(word, *count) >= punktThreshold {
			if !count.small {
				word = capitalMark + word
			}
			found.add([]byte(word+"."), count.with)
		}
	}
}
