// Package textio turns files into valid UTF-8 text. Every reader of the
// project starts here, so that all of them take the same files: gzip,
// byte-order marks, legacy encodings, and lines that end in LF, CRLF or CR.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"

	fastutf8 "github.com/segmentio/asm/utf8"
)

// MaxLine is the length in bytes of the longest line that is read whole.
const MaxLine = 16 << 20

// An Error is a fault at a line of a file. Lines count from 1.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Mark returns an error with a message of its own, which [errors.Is] finds to be of a kind.
func Mark(kind error, format string, args ...any) error {
	return marked{fmt.Sprintf(format, args...), kind}
}

type marked struct {
	message string
	kind    error
}

func (m marked) Error() string { return m.message }
func (m marked) Unwrap() error { return m.kind }

var (
	// ErrEncoding is wrapped by the error for bytes that are not text in the expected encoding.
	ErrEncoding = errors.New("the bytes do not fit the encoding")
	// ErrNUL is a case of ErrEncoding: a binary file, or UTF-16 without a byte-order mark.
	ErrNUL = Mark(ErrEncoding, "found a NUL byte, expected text")
)

// A Cut returns how many bytes of data make the next chunk, or 0 to ask for
// more. It must not cut inside a character.
type Cut func(data []byte, atEOF bool) int

// A Chunk is a run of valid text.
type Chunk struct {
	Text string
	Line int // the number of its first line

	memory *[]byte
}

// NewChunk copies text, if possible into the memory of a chunk that was released.
func NewChunk(text []byte, line int) Chunk {
	memory := released.Get().(*[]byte)
	*memory = append((*memory)[:0], text...)
	return Chunk{unsafe.String(unsafe.SliceData(*memory), len(text)), line, memory}
}

// Release lets a later chunk overwrite Text, and every string cut from it. That is
// optional, and keeps a long stream within the processor's caches.
func (c Chunk) Release() {
	if c.memory != nil {
		released.Put(c.memory)
	}
}

var released = sync.Pool{New: func() any { return new([]byte) }}

var buffers = sync.Pool{New: func() any { return new([128 << 10]byte) }}

// Chunks reads r in the named encoding and yields its text as cut divides it.
// It never waits for more input than cut asks for. Errors name the file.
func Chunks(file string, r io.Reader, encoding string, cut Cut) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		line := 1
		fail := func(err error) { yield(Chunk{}, &Error{file, line, err}) }
		enc, err := Lookup(encoding)
		converted := false
		if err == nil {
			r, converted, err = decode(r, enc)
		}
		if err != nil {
			fail(err)
			return
		}
		buffer := buffers.Get().(*[128 << 10]byte)
		defer buffers.Put(buffer)
		scanner := bufio.NewScanner(r)
		scanner.Buffer(buffer[:], MaxLine)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			if n := cut(data, atEOF); n > 0 {
				return n, data[:n], nil
			}
			return 0, nil, nil
		})
		for first := true; scanner.Scan() && scanner.Err() == nil; first = false {
			chunk := NewChunk(scanner.Bytes(), line)
			text := chunk.Text
			if at, err := check(text, first, converted); err != nil {
				line += strings.Count(text[:at], "\n")
				fail(err)
				return
			}
			line += strings.Count(text, "\n") // now, as the caller may release the text
			if !yield(chunk, nil) {
				return
			}
		}
		switch err := scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			fail(fmt.Errorf("the line is longer than the limit of %d MB", MaxLine>>20))
		case errors.Is(err, io.ErrUnexpectedEOF):
			fail(fmt.Errorf("the compressed file is cut short: %w", err))
		case err != nil:
			fail(err)
		}
	}
}

var documents = [...]struct{ magic, kind string }{
	{"%PDF-", "a PDF file"},
	{"PK\x03\x04", "a Word, Excel or zip file"},
	{"\xd0\xcf\x11\xe0", "a Word or Excel file"},
	{`{\rtf`, "an RTF file"},
	{"\x89hmmtag", "an hmmtag model"},
}

// check finds the first place where text is not text.
func check(text string, first, converted bool) (at int, err error) {
	for _, d := range documents {
		if first && strings.HasPrefix(text, d.magic) {
			return 0, fmt.Errorf("found %s, expected plain text; save or export it as text or CSV", d.kind)
		}
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return at, ErrNUL
	}
	if fastutf8.Valid(unsafe.Slice(unsafe.StringData(text), len(text))) {
		return 0, nil
	}
	for line := range strings.Lines(text) {
		if !utf8.ValidString(line) {
			break
		}
		at += len(line)
	}
	if converted {
		return at, Mark(ErrEncoding, "found bytes that are invalid in the encoding that was named, or that a byte-order mark names")
	}
	return at, Mark(ErrEncoding, "found invalid UTF-8")
}

// WholeLines is the Cut that takes every complete line.
func WholeLines(data []byte, atEOF bool) int {
	if atEOF {
		return len(data)
	}
	return bytes.LastIndexByte(data, '\n') + 1
}

// CutLine splits off the first line of text, without its line ending and
// without the byte-order mark that concatenating files leaves before it.
func CutLine(text string) (line, rest string) {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		text, rest = text[:end], text[end+1:]
	}
	return strings.TrimPrefix(strings.TrimSuffix(text, "\r"), "\uFEFF"), rest
}

// A Line is one line of a file, as [CutLine] gives it.
type Line struct {
	Text   string
	Number int
}

// Lines reads r in the named encoding and yields its lines.
func Lines(file string, r io.Reader, encoding string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for chunk, err := range Chunks(file, r, encoding, WholeLines) {
			if err != nil {
				yield(Line{}, err)
				return
			}
			for line, rest := (Line{Number: chunk.Line}), chunk.Text; rest != ""; line.Number++ {
				line.Text, rest = CutLine(rest)
				if !yield(line, nil) {
					return
				}
			}
		}
	}
}

// Printable spells out the control characters of text, other than tabs and line feeds, so
// that a terminal shows them and does not obey them.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			fmt.Fprintf(&out, `\x%02x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
