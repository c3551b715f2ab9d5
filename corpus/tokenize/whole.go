package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Whole returns the length in bytes of the unit at the start of text that no
// segmenter may split: a URL, an e-mail address, a number, a run of cased
// letters and digits, a run of ellipses or of dashes, or else one grapheme. The text should not start with
// white space. The length is 0 only for an empty text.
func Whole(text string) int {
	r, size := grapheme(text)
	if r == '…' || r == '—' { // Chinese writes each of these marks twice
		return max(size, run(text, func(next rune) bool { return next == r }))
	}
	if !isCasedOrDigit(r) {
		return size
	}
	if n := link(text); n > 0 {
		return n
	}
	return max(number(text), run(text, isCasedOrDigit))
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
		if !strings.ContainsRune(".,．", r) {
			break
		}
		digits := run(s[n+size:], unicode.IsDigit)
		// Some Chinese text has ASCII commas: only thousands continue a number.
		if digits == 0 || r == ',' && utf8.RuneCountInString(s[n+size:][:digits]) != 3 {
			break
		}
		n += size + digits
	}
	return n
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
			if depth--; depth < 0 {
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
