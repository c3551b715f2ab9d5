package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Whole returns the length in bytes of the unit at the start of text that no segmenter may
// split: a URL, an e-mail address, a number or time, a name of cased letters and digits such
// as Wi-Fi, Node.js or C++, a run of ellipses or of dashes, or else one grapheme. The text
// should not start with white space. The length is 0 only for an empty text.
func Whole(text string) int {
	r, size := grapheme(text)
	if r == '…' || r == '⋯' || r == '—' || r == '─' || r == '.' || r == '-' { // each is written several times for one mark
		return max(size, run(text, func(next rune) bool { return next == r }))
	}
	if !isCasedOrDigit(r) {
		return size
	}
	if n := link(text); n > 0 {
		return n
	}
	return max(number(text), alphanumeric(text))
}

// alphanumeric returns the length of the letters and digits at the start of s, with the
// marks that bind them.
func alphanumeric(s string) int {
	n := run(s, isCasedOrDigit)
	for n < len(s) && s[n] < utf8.RuneSelf {
		before, rest := lastRune(s[:n]), s[n+1:]
		more := run(rest, isCasedOrDigit)
		switch {
		case unicode.IsLetter(before) && hasMark(s[n:], "++"):
			return n + 2 + run(s[n+2:], unicode.IsDigit)
		case n == 1 && unicode.IsLetter(before) && hasMark(s[n:], "#") && more == 0:
			return n + 1
		case more == 0 || !binds(before, s[n], firstRune(rest)):
			return n
		}
		n += 1 + more
	}
	return n
}

// binds reports whether a mark between two letters or digits leaves them one word.
func binds(before rune, mark byte, after rune) bool {
	digits := unicode.IsDigit(before) && unicode.IsDigit(after)
	switch mark {
	case '_':
		return true
	case '-': // but not in a range
		return !digits
	case '.': // but not before a sentence, or after the number of an item
		return digits || unicode.IsLetter(before) && unicode.IsLower(after)
	case '&', '\'':
		return unicode.IsLetter(before) && unicode.IsLetter(after)
	}
	return false
}

func isCasedOrDigit(r rune) bool {
	ideographic := '\u3000' <= r && r <= '\u9FFF' || '！' <= r && r <= '／' // spares most of Chinese text the tables
	return !ideographic && (unicode.IsLower(r) || unicode.IsUpper(r) || unicode.IsDigit(r) || unicode.IsTitle(r))
}

// number returns the length of the number at the start of s, with its
// separators and percent sign, or 0.
func number(s string) int {
	n := run(s, unicode.IsDigit)
	for n > 0 {
		r, size := grapheme(s[n:])
		if strings.ContainsRune("%％‰", r) {
			return n + size
		}
		digits := run(s[n+size:], unicode.IsDigit)
		if digits == 0 || !continuesNumber(s[:n], r, s[n+size:][:digits]) {
			break
		}
		n += size + digits
	}
	return n
}

// continuesNumber reports whether a mark and the digits after it belong to the number before.
func continuesNumber(before string, mark rune, digits string) bool {
	switch mark {
	case '.', '．', ':', '∶':
		return true
	case ',': // some Chinese text has ASCII commas, so only thousands count
		return utf8.RuneCountInString(digits) == 3
	case '：': // this is the colon of prose too, so only a time counts
		return len(before) <= len("２４") && utf8.RuneCountInString(before) <= 2 && utf8.RuneCountInString(digits) == 2
	case '-': // a date or a telephone number, since no range has a leading zero
		return before[0] == '0' && len(before) > 2 && before[1] != '.' || len(before) == len("2024") && len(digits) == 2 && digits <= "12" ||
			len(before) == len("2024-01") && before[4] == '-'
	}
	return false
}

// maxMailbox is the longest part of an e-mail address before the @. It also
// bounds the search for one.
const maxMailbox = 64

// link returns the length of the URL or e-mail address at the start of s, or 0.
func link(s string) int {
	n := 0
	for n < min(len(s), maxMailbox) && isMailboxByte(s[n]) && !strings.HasPrefix(s[n:], "--") {
		n++
	}
	switch rest := s[n:]; {
	case n == 0:
	case strings.HasPrefix(rest, "@"):
		if host := hostName(rest[1:]); host > 0 {
			return n + 1 + host
		}
	case strings.HasPrefix(rest, "://") && run(s, unicode.IsLetter) == n,
		strings.HasPrefix(rest, ":") && s[:n] == "mailto" && startsWord(rest[1:]),
		n > 4 && s[3] == '.' && strings.EqualFold(s[:3], "www"):
		return url(s)
	}
	return 0
}

func isMailboxByte(c byte) bool {
	return isASCIILetter(c) || isASCIIDigit(c) || c == '.' || c == '_' || c == '-' || c == '+'
}

// hostName returns the length of the host name at the start of s, or 0.
func hostName(s string) int {
	n := run(s, isCasedOrDigit)
	for n > 0 && n < len(s) && (s[n] == '.' || s[n] == '-') {
		label := run(s[n+1:], isCasedOrDigit)
		if label == 0 {
			break
		}
		n += 1 + label
	}
	return n
}

// url returns the length of the URL at the start of s, without the punctuation
// and closing brackets of the text around it.
func url(s string) int {
	end, depth := 0, 0
	for i := 0; i < len(s); {
		r, size := grapheme(s[i:])
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
			if depth < 0 {
				return end
			}
			end = i + size
		case isCasedOrDigit(r) || strings.ContainsRune("/=#_-+%&~@$", r):
			end = i + size
		case !strings.ContainsRune(".,;:!?'*|", r):
			return end
		}
		i += size
	}
	return end
}
