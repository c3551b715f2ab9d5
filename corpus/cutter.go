package corpus

import (
	"bytes"
	"cmp"
	"fmt"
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

// A cutter divides a file into blocks.
type cutter struct {
	file
	guessed bool // the format was not given
	settled bool
	forced  bool  // the last block ended inside a sentence
	err     error // what was wrong with the last block
}

// cut is a [textio.Cut].
func (c *cutter) cut(data []byte, atEOF bool) int {
	c.forced = false
	window := data[:min(len(data), blockSize)]
	last := atEOF && len(data) <= blockSize
	if c.Format == "" {
		// The sample is not kept, and a slow pipe would have it copied for every read.
		c.Format, c.err = recognise(unsafe.String(unsafe.SliceData(window), len(window)), last, len(data) > blockSize, c.Content)
		if c.err != nil {
			return max(textio.WholeLines(window, last), lastCharacter(window, last))
		}
		if c.Format == "" {
			return 0
		}
	}
	if c.Format == Tabular && c.guessed && !c.settled && isSpreadsheet(string(window[:textio.WholeLines(window, last)])) {
		c.Format = CSV
	}
	end := 0
	switch {
	case last:
		return len(data)
	case c.Format == CSV && len(data) <= blockSize: // its reader surveys the first chunk
	case c.Format == CSV || c.Format == JSONL && bytes.IndexByte(window, '\n') < 0: // a line may be longer than the window
		return textio.WholeLines(data, atEOF)
	case c.Format.byLine():
		end = textio.WholeLines(window, false)
	default:
		end = lastBlankLine(window)
	}
	if c.Format == Tabular && !c.settled && len(data) <= blockSize {
		if _, found := findLayout(string(window[:end])); !found {
			return 0 // rows before the first sentence are written by its layout
		}
	}
	if end > 0 || len(data) <= blockSize {
		return end
	}
	c.forced = true
	return c.force(window)
}

// lastBlankLine returns the end of the last blank line in data, or 0.
func lastBlankLine(data []byte) int {
	for end := bytes.LastIndexByte(data, '\n'); end >= 0; {
		before := bytes.LastIndexByte(data[:end], '\n')
		if len(bytes.TrimSpace(data[before+1:end])) == 0 {
			return end + 1
		}
		end = before
	}
	return 0
}

// force finds the least harmful place to cut a sentence that fills the window.
func (c *cutter) force(window []byte) int {
	end := 0
	switch c.Format {
	case Text, Lines:
		if end = lastFullStop(window); end == 0 {
			end = lastSpace(window)
		}
		if end == 0 {
			end = lastGrapheme(window)
		}
	case Tokens, Slash:
		end = lastSpace(window)
	default:
		end = textio.WholeLines(window, false)
	}
	if end == 0 {
		c.err = fmt.Errorf("a token or row is longer than the limit of %d KB; for untokenised text give --from text", blockSize>>10)
		return lastCharacter(window, false)
	}
	return end
}

func lastSpace(data []byte) int {
	at := bytes.LastIndexFunc(data, separatesTokens)
	if at < 0 {
		return 0
	}
	_, size := utf8.DecodeRune(data[at:])
	return at + size
}

// lastFullStop returns the last place in the second half of data that very
// likely ends a sentence in any language, or 0: after an ideographic full stop,
// or between a full stop that ends a long word and a capital.
func lastFullStop(data []byte) int {
	half := len(data) / 2
	if at := bytes.LastIndex(data[half:], []byte("。")); at >= 0 {
		return half + at + len("。")
	}
	for at := len(data); ; {
		if at = bytes.LastIndexByte(data[:at], '.'); at < half {
			return 0
		}
		next := bytes.TrimLeft(data[at+1:], " \r\n")
		capital, _ := utf8.DecodeRune(next)
		if len(next) < len(data)-at-1 && unicode.IsUpper(capital) &&
			!bytes.ContainsFunc(data[at-4:at], func(r rune) bool { return r < 'a' }) {
			return len(data) - len(next)
		}
	}
}

// lastGrapheme returns the start of a late grapheme, since the last may be incomplete:
// if possible one of an East Asian script, which is inside no number or Latin word.
func lastGrapheme(data []byte) int {
	data = data[:lastCharacter(data, false)]
	last, wide := 0, 0
	for g := graphemes.FromBytes(data); g.Next(); {
		if last = g.Start(); 0xe3 <= data[last] && data[last] <= 0xed { // U+3000 to U+D7FF
			wide = last
		}
	}
	if wide > len(data)/2 {
		return wide
	}
	return cmp.Or(last, len(data))
}

// lastCharacter returns the start of the last character, which may be
// incomplete, or the end of data if no more follows.
func lastCharacter(data []byte, atEOF bool) int {
	if atEOF {
		return len(data)
	}
	at := len(data) - 1
	for at > 1 && at > len(data)-utf8.UTFMax && !utf8.RuneStart(data[at]) {
		at--
	}
	return at
}
