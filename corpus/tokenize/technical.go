package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Technical writing and chat are full of names that the rules for prose would
// break up, and that treebanks have too few of to learn from. Each function
// here returns the length of such a token at the start of s, or 0.

// maxCode is the length from which inline code is read as prose, and a path is cut.
const maxCode = 200

// technicalWord finds the names that start with a letter or a digit, given the
// span at the start of s.
func technicalWord(s, span string) int {
	rest := s[len(span):]
	switch {
	case len(span) == 1 && isASCIILetter(span[0]) && strings.HasPrefix(rest, `:\`), strings.HasPrefix(rest, `\`) && startsWord(rest[1:]):
		return path(s)
	case len(span) <= 7 && unicode.IsLetter(lastRune(span)) && part(span) == len(span) && hasMark(rest, "++"): // C++, C++17
		return len(span) + 2 + run(rest[2:], unicode.IsDigit)
	case len(span) == 1 && isASCIILetter(span[0]) && hasMark(rest, "#") && !startsWord(rest[1:]):
		return 2
	case hasMark(rest, "()"):
		return len(span) + 2
	case part(span) == len(span):
		return 0
	case strings.HasPrefix(rest, "(") && strings.Contains(span, ".") && unicode.IsLetter(firstRune(span)): // fmt.Println(
		return len(span)
	}
	// The name ends at an apostrophe, which starts a clitic.
	for m := range seams(span) {
		if isApostrophe(firstRune(m.connector)) {
			span = span[:m.at]
			break
		}
	}
	head, _, hasSlash := strings.Cut(span, "/")
	switch {
	case hasSlash && (hasExtension(head) || hasExtension(span)):
		return path(s)
	case hasExtension(span), isVersion(span), isScientific(span), strings.Contains(span, "_"):
		return len(span)
	}
	return 0
}

// hasMark reports whether s starts with mark, and no accent sits on it.
func hasMark(s, mark string) bool {
	return strings.HasPrefix(s, mark) && skipGraphemes(s, len(mark)) == len(mark)
}

// hasExtension reports whether name ends as a file's or a host's does: report-2.pdf, example.org.
func hasExtension(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	extension := name[dot+1:]
	return dot > 0 && 2 <= len(extension) && len(extension) <= 4 && unicode.IsLower(rune(extension[0])) &&
		!strings.ContainsFunc(extension, func(r rune) bool { return r >= utf8.RuneSelf || !isAlphanumeric(r) })
}

// isVersion reports whether span is like v2.1, 3.x or 1.0.2-beta.
func isVersion(span string) bool {
	number, hasV := strings.CutPrefix(span, "v")
	suffix := strings.TrimLeft(number, "0123456789.")
	stops := strings.Count(number[:len(number)-len(suffix)], ".")
	isRange := strings.HasPrefix(suffix, "-") && unicode.IsDigit(firstRune(suffix[1:]))
	return unicode.IsDigit(firstRune(number)) && !isRange && (stops > 1 || stops == 1 && (hasV || suffix == "x"))
}

// isScientific reports whether span is a number such as 1.5e-9.
func isScientific(span string) bool {
	exponent, found := strings.CutPrefix(strings.TrimLeft(span, "0123456789."), "e-")
	return found && isASCIIDigit(span[0]) && run(exponent, unicode.IsDigit) == len(exponent)
}

// technicalMark finds the names that start with a mark. No word touches s.
func technicalMark(s string, afterSpace bool) int {
	r, size := grapheme(s)
	rest := s[size:]
	next := firstRune(rest)
	switch {
	case size > 1:
	case r == '@' && (unicode.IsLetter(next) || next == '_'):
		return 1 + dottedName(rest)
	case r == '#' && startsWord(rest) && (unicode.IsLetter(next) || run(rest, isNameRune) > part(rest)+2): // not #1 or #2nd
		return 1 + run(rest, isNameRune)
	case r == '$' && len(rest) > 1 && isUpperCase(rest[:2]) && isASCIILetter(rest[1]) && unicode.IsUpper(next): // $HOME
		return 1 + run(rest, isNameRune)
	case r == '/' && unicode.IsLetter(next) && afterSpace:
		return path(s)
	case r == '~' && next == '/', r == '.' && (next == '/' || strings.HasPrefix(rest, "./")):
		return path(s)
	case !afterSpace:
	case r == '-':
		return flag(s)
	case r == '*' && next == '.' && startsWord(rest[1:]): // *.txt
		return 2 + dottedName(rest[1:])
	case r == '.' && startsWord(rest): // .5, .gitignore, .NET
		name := rest[:dottedName(rest)]
		if len(name) > 1 && (!isCapitalized(name) || isUpperCase(name)) || unicode.IsDigit(next) {
			return 1 + len(name)
		}
	}
	return 0
}

func isNameRune(r rune) bool { return r == '_' || isAlphanumeric(r) }

// dottedName finds a name such as ann_b or ann.example.org.
func dottedName(s string) int {
	n := run(s, isNameRune)
	for hasMark(s[n:], ".") && unicode.IsLower(firstRune(s[n+1:])) {
		n += 1 + run(s[n+1:], isNameRune)
	}
	return n
}

// path finds a file's path, without the punctuation of the text after it.
func path(s string) int {
	end := 0
	for i := 0; i < min(len(s), maxCode); {
		r, size := grapheme(s[i:])
		i += size
		switch {
		case isNameRune(r) || r == '/' || r == '\\', strings.HasSuffix(s[:i], "./..."):
			end = i
		case r == '-' && strings.HasPrefix(s[i:], "-"), !strings.ContainsRune(".-~", r) && (r != ':' || i != 2):
			return end
		}
	}
	return end
}

// flag finds an option of a command: -v, -rf, --dry-run.
func flag(s string) int {
	name := strings.TrimPrefix(s[1:], "-")
	dashes := len(s) - len(name)
	n := run(name, isNameRune)
	if !isASCIILetter(s[min(dashes, len(s)-1)]) || dashes == 1 && n > 2 || dashes+n > 2 && isCapitalized(name) {
		return 0 // a dash or a bullet that lacks its space
	}
	for hasMark(name[n:], "-") && startsWord(name[n+1:]) {
		n += 1 + run(name[n+1:], isNameRune)
	}
	return dashes + n
}

// inlineCode returns the length of the code between the backtick at the start
// of s and the next, or 0 if the backtick is a quotation mark: `like this'.
func inlineCode(s string) int {
	inside := s[1:min(len(s), maxCode)]
	n := strings.IndexAny(inside, "`\n\r\t")
	if n <= 0 || inside[n] != '`' || !hasMark(s, "`") || !hasMark(s[1+n:], "`") {
		return 0
	}
	code, after := inside[:n], s[n+2:]
	isOddSpace := func(r rune) bool { return r != ' ' && IsSpace(r) }
	if code[0] == ' ' || code[n-1] == ' ' || strings.ContainsFunc(code, isOddSpace) || startsWord(after) || strings.HasPrefix(after, "`") {
		return 0
	}
	// A mark that is written before its letter would take in the backtick.
	if last := lastRune(code); last >= utf8.RuneSelf && !standsAlone(last) {
		return 0
	}
	return n
}

// symbols are tokens of several different marks, longer before shorter.
var symbols = [...]string{"</3", "^_^", "-_-", ">_<", `\o/`, "<=>", "<->", "-->", "+/-", "->", "<-", "=>", "<=", ">=", "!=", ":=", "&&"}

// symbol finds an arrow, an operator or an upright face.
func symbol(s string) int {
	for _, mark := range symbols {
		if s[0] == mark[0] && hasMark(s, mark) && !strings.HasPrefix(s[len(mark):], mark[len(mark)-1:]) {
			return len(mark)
		}
	}
	return 0
}

// emoticon finds a sideways face or a heart.
func emoticon(s string) int {
	n := 0
	switch {
	case len(s) < 2:
	case s[0] == ':' || s[0] == ';' || s[0] == '=':
		mouth := 1
		if len(s) > 2 && (s[1] == '-' || s[1] == '\'') {
			mouth++
		}
		if strings.IndexByte(")(DPpO/", s[mouth]) >= 0 {
			n = mouth + run(s[mouth:], func(r rune) bool { return r == rune(s[mouth]) })
		}
	case strings.HasPrefix(s, "<3"):
		n = 1 + run(s[1:], func(r rune) bool { return r == '3' })
	}
	if n == 0 || startsWord(s[n:]) {
		return 0
	}
	return n
}

// IsEmoticon reports whether a token is a picture made of ASCII characters, such as ":-)".
func IsEmoticon(token string) bool { return token != "" && emoticon(token) == len(token) }
