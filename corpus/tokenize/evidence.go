package tokenize

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Evidence counts what a training corpus shows about tokenization beyond its
// vocabulary. The counts are additive and keyed by folded forms. The zero value
// is ready to use. The fields are exported for encoding/json alone.
type Evidence struct {
	// Touching counts the words with no space before them. A corpus without
	// any does not record spacing.
	Touching int `json:"touching,omitempty"`
	// Openers counts the capitalized words that start a sentence.
	Openers counts `json:"openers,omitempty"`
	// Divided counts what might have been one word and was not: a word and
	// the mark next to it, or two words and their connector.
	Divided counts `json:"divided,omitempty"`
	// Cuts counts the seams that were cut, in each of their contexts.
	Cuts counts `json:"cuts,omitempty"`
	// Multiwords counts a token and its words, with tabs between them.
	Multiwords counts `json:"multiwords,omitempty"`
	// After counts a multiword token that is not the concatenation of its
	// words, a tab, and the word before it.
	After counts `json:"after,omitempty"`
	// Before counts a multiword token of letters alone, a tab, and the word after it.
	Before counts `json:"before,omitempty"`
	// Closing counts the words that end in an apostrophe and have no word after them.
	Closing counts `json:"closing,omitempty"`
	// Listed counts the abbreviations of word lists, as they are spelt there.
	Listed counts `json:"listed,omitempty"`
	// Found counts the abbreviations that unlabelled text showed before the evidence was last saved.
	Found counts `json:"found,omitempty"`

	text stopCounter // of the unlabelled text since then
}

// AddText counts a paragraph of raw text, so as to find the abbreviations in
// it. Memory is bounded, however much is added.
func (e *Evidence) AddText(text string) { e.text.addText(text) }

// AddAbbreviations takes the abbreviations from a word list, and ignores its other
// words. An entry's spelling gives its kind:
//
//	Prof.   never ends a sentence
//	etc..   may end one
//	No.9    is an abbreviation only before a number
//
// An entry with a capital applies only to words with one.
func (e *Evidence) AddAbbreviations(words ...string) {
	for _, word := range words {
		if _, kind := parseAbbreviation(word); kind != 0 {
			e.Listed.add([]byte(word), 1)
		}
	}
}

// MarshalJSON saves the evidence. Of raw text it keeps only the abbreviations found.
func (e Evidence) MarshalJSON() ([]byte, error) {
	type fields Evidence // without this method
	e.Found = e.found()
	return json.Marshal(fields(e))
}

// found returns the abbreviations of all raw text so far.
func (e *Evidence) found() counts {
	var found counts
	for key := range e.Found {
		found.add([]byte(key), e.Found.of(key))
	}
	e.text.addAbbreviations(&found)
	return found
}

// counts holds pointers so that counting a known key does not allocate.
type counts map[string]*int

func (c *counts) add(key []byte, n int) {
	if count := (*c)[string(key)]; count != nil {
		*count += n
		return
	}
	if *c == nil {
		*c = make(counts)
	}
	count := n // taking the address of n would allocate on every call
	(*c)[string(key)] = &count
}

func (c counts) of(key string) int {
	if count := c[key]; count != nil {
		return *count
	}
	return 0
}

// Add counts one training sentence, whose words have offsets into text. If the
// corpus does not record spacing, text is the words joined by spaces. A sentence
// with offsets outside text is ignored.
func (e *Evidence) Add(text string, words []Token) {
	for _, w := range words {
		if w.Start < 0 || w.End < w.Start || w.End > len(text) {
			return
		}
	}
	var buf [keySize]byte
	if len(words) > 0 && isCapitalized(words[0].Form) && isLexical(words[0].Form) {
		e.Openers.add(fold(buf[:0], words[0].Form), 1)
	}
	for i, w := range words {
		isClosing := i+1 == len(words) || !startsWord(words[i+1].Form) && !isEnclosing(firstRune(words[i+1].Form))
		if isApostrophe(lastRune(w.Form)) && isClosing && startsWord(w.Form) && isLexical(w.Form) {
			e.Closing.add(fold(buf[:0], w.Form), 1)
		}
	}
	for i := 1; i < len(words); i++ {
		before, w := &words[i-1], &words[i]
		if w.Joined {
			if i == 1 || !before.Joined {
				e.addMultiword(text, words, i-1)
			}
			continue
		}
		if isMark(w.Form) {
			e.addMark(before.Form, w.Form)
		}
		if before.End != w.Start {
			continue
		}
		e.Touching++
		if startsWord(w.Form) {
			if isMark(before.Form) && (i == 1 || words[i-2].End < before.Start) && isLexical(w.Form) {
				e.Divided.add(fold(fold(buf[:0], before.Form), w.Form), 1)
			}
			e.addCut(before.Form, "", w.Form)
		} else if i+1 < len(words) && words[i+1].Start == w.End {
			e.addCut(before.Form, w.Form, words[i+1].Form)
		}
	}
}

// isMark reports whether form is one mark, of those that may be the edge of a word.
func isMark(form string) bool {
	r, size := utf8.DecodeRuneInString(form)
	return size == len(form) && mayTrail(r)
}

// addMark counts a mark that is not part of the word before it.
func (e *Evidence) addMark(word, mark string) {
	var buf [keySize]byte
	switch {
	case !endsWord(word) || !isLexical(word):
	case mark == ".":
		e.Divided.add(stopKey(buf[:0], word), 1)
	default:
		e.Divided.add(fold(fold(buf[:0], word), mark), 1)
	}
}

// addCut counts the seam between two words, if it is one.
func (e *Evidence) addCut(left, between, right string) {
	if !endsWord(left) || !startsWord(right) || !isLexical(left) || !isLexical(right) {
		return
	}
	var buf [keySize]byte
	whole := left + between + right
	for m := range seams(whole) {
		if m.at == len(left) && m.connector == between {
			e.Divided.add(fold(buf[:0], whole), 1)
			e.Cuts.addSeam(m, 1)
		}
	}
}

func (c *counts) addSeam(m seam, n int) {
	var buf [keySize]byte
	for _, context := range contexts {
		c.add(m.key(buf[:0], context), n)
	}
}

// addMultiword counts the multiword token that starts at words[first].
func (e *Evidence) addMultiword(text string, words []Token, first int) {
	end := first + 1
	for end < len(words) && words[end].Joined {
		end++
	}
	from, to := words[first].Start, words[end-1].End
	if to <= from || !isLexical(text[from:to]) {
		return
	}
	var buf [keySize]byte
	key := append(fold(buf[:0], text[from:to]), '\t')
	token := len(key)
	for _, w := range words[first:end] {
		if !isLexical(w.Form) || strings.ContainsFunc(w.Form, unicode.IsDigit) {
			return
		}
		key = append(fold(key, w.Form), '\t')
	}
	e.Multiwords.add(key[:len(key)-1], 1)
	if end < len(words) && part(text[from:to]) == to-from && isLexical(words[end].Form) {
		e.Before.add(fold(key[:token], words[end].Form), 1)
	}
	if words[first].End == to {
		before := sentenceStart
		if first > 0 {
			before = words[first-1].Form
		}
		if isLexical(before) {
			e.After.add(fold(key[:token], before), 1)
		}
	}
}

// isLexical reports whether form could be an entry in a list. Addresses say
// nothing about words, and have no place in a model.
func isLexical(form string) bool {
	return len(form) <= maxSpan && isEntry(form) && link(form) == 0
}
