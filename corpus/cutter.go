package corpus

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// blockSize bounds a block, and with it the memory that tagging takes. A longer
// line, paragraph or sentence is cut into pieces, at places that depend only on
// its own text. It is also the limit on a token in tokenised input.
const blockSize = 64 << 10

// A cutter divides a file into blocks. Before the first, it settles what the file is.
type cutter struct {
	file    *file
	settled bool
	forced  bool  // the last block ended inside a sentence
	err     error // what was wrong with the last block
}

// cut is a [textio.Cut].
func (c *cutter) cut(data []byte, atEOF bool) int {
	text := unsafe.String(unsafe.SliceData(data), len(data)) // not kept, and a slow pipe would have it copied for every read
	window, full := text[:min(len(text), blockSize)], len(text) > blockSize
	c.forced = false
	if !c.settled {
		end := c.file.sampleEnd(text, atEOF)
		if end == 0 {
			return 0
		}
		c.settled = true
		c.err = c.file.settle(strings.Clone(text[:end]))
		if c.err != nil {
			return end
		}
	}
	if atEOF && !full {
		return len(text)
	}
	format := c.file.format
	if end := format.cut(c.file, window); end > 0 || !full {
		return end
	}
	if format.force == nil {
		end := format.cut(c.file, text)
		if end == 0 && atEOF {
			return len(text)
		}
		return end
	}
	c.forced = true
	if end := format.force(window); end > 0 {
		return end
	}
	c.err = ErrLongToken
	return lastCharacter(window)
}

// sampleEnd returns how much of text settles the file, or 0 to ask for more. That is a
// whole block, except where a pipe may be waiting for the answer to its first sentence.
func (f *file) sampleEnd(text string, atEOF bool) int {
	window := text[:min(len(text), blockSize)]
	if f.Format != "" && f.Format != CSV && f.Format != Texts || f.format == nil && f.Content == Untagged && !namesRows(f.name) {
		if end := f.firstSentenceEnd(window); end > 0 {
			return end
		}
	}
	end := lastLine(window)
	switch {
	case len(text) <= blockSize && !atEOF:
		return 0
	case len(text) <= blockSize:
		return len(text)
	case !hasText(window[:end]) && strings.HasPrefix(window[end:], `{"`): // a long object is needed whole
		if length := strings.IndexByte(text[end:], '\n'); length >= 0 {
			return end + length + 1
		}
		if !atEOF {
			return 0
		}
		return len(text)
	}
	return cmp.Or(end, lastCharacter(window))
}

// firstSentenceEnd returns the end of the first line or paragraph that shows the format, or 0.
func (f *file) firstSentenceEnd(text string) int {
	shown := false
	for rest := text[:lastLine(text)]; rest != ""; {
		var line string
		line, rest = textio.CutLine(rest)
		switch {
		case f.format != nil && f.format.survey == nil, shown && isBlank(line), !shown && f.standsAlone(line):
			return lastLine(text) - len(rest)
		case !isBlank(line) && !startsTreebank(line) && (f.format == nil || !looksLikeComment(line)):
			shown = true
		}
	}
	return 0
}

// standsAlone reports whether a line shows all that there is to know of its file. A
// corpus that starts with one word/TAG may have one a line.
func (f *file) standsAlone(line string) bool {
	if f.format == nil {
		return isExample(line)
	}
	return f.format.byLine && !isBlank(line) && (f.Content == Untagged || f.format.name != Slash || len(itemsOf(line)) > 1)
}

func wholeLines(_ *file, text string) int { return lastLine(text) }

func lastLine(text string) int { return strings.LastIndexByte(text, '\n') + 1 }

func lastBlankLine(_ *file, text string) int { return lastLineThat(isBlank, text) }

// lastLineThat returns the end of the last whole line that passes a test, or 0.
func lastLineThat(test func(line string) bool, text string) int {
	for end := lastLine(text); end > 0; {
		start := lastLine(text[:end-1])
		if line, _ := textio.CutLine(text[start:end]); test(line) {
			return end
		}
		end = start
	}
	return 0
}

func lastSpace(text string) int {
	at := strings.LastIndexFunc(text, separatesTokens)
	if at < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return at + size
}

// lastPause finds the least harmful place to cut raw text.
func lastPause(text string) int {
	if end := cmp.Or(lastFullStop(text), lastSpace(text)); end > 0 {
		return end
	}
	return lastGrapheme(text)
}

// lastFullStop returns the last place in the second half of text that very
// likely ends a sentence in any language, or 0: after an ideographic full stop,
// or between a full stop that ends a long word and a capital.
func lastFullStop(text string) int {
	half := len(text) / 2
	if at := strings.LastIndex(text[half:], "。"); at >= 0 {
		return half + at + len("。")
	}
	for at := strings.LastIndexByte(text, '.'); at >= half; at = strings.LastIndexByte(text[:at], '.') {
		next := strings.TrimLeft(text[at+1:], " \r\n")
		capital, _ := utf8.DecodeRuneInString(next)
		if len(next) < len(text)-at-1 && unicode.IsUpper(capital) &&
			!strings.ContainsFunc(text[at-4:at], func(r rune) bool { return r < 'a' }) {
			return len(text) - len(next)
		}
	}
	return 0
}

// lastGrapheme returns the start of a late grapheme, since the last may be incomplete:
// if possible one of an East Asian script, which is inside no number or Latin word.
func lastGrapheme(text string) int {
	text = text[:lastCharacter(text)]
	last, wide := 0, 0
	for g := graphemes.FromString(text); g.Next(); {
		last = g.Start()
		if 0xe3 <= text[last] && text[last] <= 0xed { // U+3000 to U+D7FF
			wide = last
		}
	}
	if wide > len(text)/2 {
		return wide
	}
	return cmp.Or(last, len(text))
}

// lastCharacter returns the start of the last character, which may be incomplete.
func lastCharacter(text string) int {
	at := len(text) - 1
	for at > 1 && at > len(text)-utf8.UTFMax && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}
