package tokenize

import (
	"strings"
	"unicode"
)

// WithAbbreviations returns a tokenizer that also knows the abbreviations among
// words, which are spelt as for [Evidence.AddAbbreviations]. It shares the
// lists of t, so its cost depends on words alone.
func (t *Tokenizer) WithAbbreviations(words []string) *Tokenizer {
	added := map[string]trait{}
	for _, word := range words {
		if key, kind := parseAbbreviation(word); kind != 0 {
			added[key] |= kind
		}
	}
	if len(added) == 0 {
		return t
	}
	extended := *t
	extended.added = added
	for key := range added {
		extended.listed.add(strings.TrimPrefix(key, capitalMark))
	}
	for key, kind := range t.added {
		added[key] |= kind
	}
	return &extended
}

// parseAbbreviation returns the key and traits of an entry of a word list. The
// traits are 0 if it is no abbreviation.
func parseAbbreviation(entry string) (key string, kind trait) {
	dot := strings.LastIndexByte(entry, '.')
	if dot < 0 || len(entry) > maxSpan {
		return "", 0
	}
	// Of several words, as in "et al.", only the last is followed by other text.
	word := entry[strings.LastIndexByte(entry[:dot], ' ')+1 : dot]
	switch ending := entry[dot:]; {
	case ending == ".9":
		kind = numberAbbreviation
	case ending != ".":
		return "", 0
	case strings.HasSuffix(word, "."):
		word = word[:len(word)-1]
		kind = abbreviation
		if !isCapitalized(word) && !strings.Contains(word, ".") {
			kind |= oftenFinal
		}
	case isUpperCase(word):
		kind = abbreviation | neverFinal | neverFinalInCapitals
	default:
		kind = abbreviation | neverFinal
	}
	if !endsWord(word) || unicode.IsDigit(lastRune(word)) || span(word) < len(word) {
		return "", 0
	}
	return string(stopKey(nil, word)), kind
}

// stopKey appends the key of word with a full stop. It records whether the
// word is capitalized, as Sat. is an abbreviation and sat. is not.
func stopKey(key []byte, word string) []byte {
	if isCapitalized(word) {
		key = append(key, capitalMark...)
	}
	return append(fold(key, word), '.')
}

// stopTraits looks up word with a full stop.
func (t *Tokenizer) stopTraits(word string) trait {
	var buf [keySize]byte
	key := stopKey(buf[:0], word)
	traits := t.traits[string(key)] | t.added[string(key)]
	if isCapitalized(word) {
		key = key[len(capitalMark):]
		// With a capital, such a word is rather a name: Al, Eve.
		if small := t.traits[string(key)] | t.added[string(key)]; small&oftenFinal == 0 || small&neverFinal != 0 {
			traits |= small
		}
	}
	// In capitals, the letters are often another word: Ms. Li has MS.
	if traits&neverFinalInCapitals == 0 && isUpperCase(word) {
		traits &^= neverFinal
	}
	return traits
}

// keepsStop reports whether the full stop between word and rest belongs to the
// word. One that also ends the sentence is a token of its own.
func (s *scanner) keepsStop(word, rest string) bool {
	if strings.HasPrefix(rest, "..") || len(word) > maxSpan {
		return false // an ellipsis, or no abbreviation
	}
	at, emptyLine := skipSpace(rest, 0)
	if at == len(rest) || emptyLine {
		return false
	}
	next := rest[at:]
	switch traits := s.rules.stopTraits(word); {
	case traits&neverFinal != 0, traits&numberAbbreviation != 0 && startsNumber(next):
		return true
	case at == 0 && strings.HasPrefix(next, ", ") && len(word) <= maxRare && unicode.IsLetter(lastRune(word)):
		return true // no sentence ends before a comma
	case traits&abbreviation == 0 && !looksAbbreviated(word), strings.HasSuffix(s.text[:s.pos], "°"):
		return false
	case unicode.IsDigit(lastRune(word)) || word == "I":
		// A number ends many sentences. So does I, as a numeral or a word.
		return !isCapitalized(next) && next[0] != '"' || isInitial(next)
	case !s.sentences || s.count() == 0: // P.S. The
		return true
	case traits&oftenFinal != 0:
		return !isCapitalized(skipQuotes(next))
	}
	next = skipQuotes(next)
	return !s.rules.opens(next) && !startsLetterWord(next)
}

// maxRare is the length of the longest word that is an abbreviation by what follows it alone.
const maxRare = 6

// startsLetterWord reports whether s starts with a capital that is a word by
// itself and has a small letter after it: I left, A man.
func startsLetterWord(s string) bool {
	r, size := grapheme(s)
	at, _ := skipSpace(s, size)
	return unicode.IsUpper(r) && at > size && unicode.IsLower(firstRune(s[at:]))
}

// skipQuotes returns s without the quotation marks that close one sentence and
// open the next.
func skipQuotes(s string) string {
	at := 0
	for range 2 {
		r, size := grapheme(s[at:])
		if strings.ContainsRune(`"“”‘’«»`, r) {
			at, _ = skipSpace(s, at+size)
		}
	}
	return s[at:]
}

// startsNumber reports whether s starts with what could number a page or a
// figure: 12, S1 or IV.
func startsNumber(s string) bool {
	r, size := grapheme(s)
	if unicode.IsDigit(r) || unicode.IsUpper(r) && unicode.IsDigit(firstRune(s[size:])) {
		return true
	}
	word := s[:part(s)]
	return len(word) > 1 && (strings.Trim(word, "IVX") == "" || strings.Trim(word, "ivx") == "")
}

func isInitial(s string) bool {
	r, size := grapheme(s)
	return unicode.IsUpper(r) && strings.HasPrefix(s[size:], ".")
}

// maxTitle is the length of the longest capitalized word that is an
// abbreviation by its looks alone.
const maxTitle = 4

// looksAbbreviated reports whether word is an initial (J), letters with stops
// between them (e.g, Ph.D) or a capitalized word without a vowel (Mrs, Ltd).
func looksAbbreviated(word string) bool {
	r, size := grapheme(word)
	if size == len(word) {
		return unicode.IsUpper(r)
	}
	if 'A' <= r && r <= 'Z' && !strings.ContainsRune("AEIOUY", r) && len(word) <= maxTitle &&
		strings.Trim(word[1:], "bcdfghjklmnpqrstvwxz") == "" {
		return !repeatsLastLetter(word) // Hmm, Shh
	}
	if !strings.Contains(word, ".") {
		return false
	}
	for piece := range strings.SplitSeq(word, ".") {
		piece = strings.TrimPrefix(piece, "-") // J.-C
		if !unicode.IsLetter(firstRune(piece)) || skipGraphemes(piece, 2) < len(piece) {
			return false
		}
	}
	return true
}

func repeatsLastLetter(word string) bool {
	return strings.EqualFold(word[len(word)-2:len(word)-1], word[len(word)-1:])
}
