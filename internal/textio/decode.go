package textio

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Common spellings that the WHATWG index of encodings lacks.
var spellings = strings.NewReplacer("latin-", "latin", "latin_", "latin", "cp936", "gbk", "cp950", "big5", "big-5", "big5",
	"cp932", "sjis", "shiftjis", "sjis", "cp949", "euc-kr", "utf16", "utf-16", "-16-", "-16", "_16_", "-16", "iso8859_", "iso8859-", "iso_8859_", "iso8859-", "windows1", "windows-1", "utf-8-sig", "utf-8", "utf_8", "utf-8", "euc_", "euc-")

// Lookup returns the named encoding. The empty name is UTF-8.
func Lookup(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	enc, err := htmlindex.Get(spellings.Replace(strings.ToLower(name)))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; try utf-8, utf-16le, latin-1, windows-1252, gbk, big5 or shift-jis", name)
	}
	return enc, nil
}

// decode returns the text of r as UTF-8, not yet validated, and whether it
// was in another encoding. It looks at one
// byte only, because a pipe may hold no more than a short line.
func decode(r io.Reader, enc encoding.Encoding) (text io.Reader, converted bool, err error) {
	const gzipMagic, lowestBOMByte, utf16BOMByte = 0x1f, 0xef, 0xfe
	in := bufio.NewReaderSize(r, 16) // larger reads bypass the buffer
	first, err := in.Peek(1)
	if err == nil && first[0] == gzipMagic {
		unzipped, zipErr := gzip.NewReader(bufio.NewReaderSize(in, 32<<10))
		if zipErr != nil {
			return nil, false, zipErr
		}
		in = bufio.NewReaderSize(unzipped, 16)
		first, err = in.Peek(1)
	}
	if err != nil {
		return bytes.NewReader(nil), false, ignoreEOF(err)
	}
	converted = enc != unicode.UTF8 || first[0] >= utf16BOMByte
	var decoder transform.Transformer = transform.Nop // the UTF-8 decoder would hide invalid bytes
	if enc != unicode.UTF8 {
		decoder = enc.NewDecoder()
	}
	if first[0] >= lowestBOMByte {
		decoder = unicode.BOMOverride(decoder)
	}
	if decoder != transform.Nop {
		in = bufio.NewReaderSize(transform.NewReader(in, strict{decoder}), 16)
	}
	return newlines{in}, converted, nil
}

// strict undoes the silence in which decoders put U+FFFD for invalid bytes: unless the
// input spells that character, it spoils it, so that the text is not valid UTF-8.
type strict struct{ transform.Transformer }

func (s strict) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = s.Transformer.Transform(dst, src, atEOF)
	replacement := []byte("\uFFFD")
	unexplained := bytes.Count(dst[:nDst], replacement)
	for _, spelling := range [...]string{"\uFFFD", "\xfd\xff", "\xff\xfd", "\x84\x31\xa4\x37"} { // in UTF-8, UTF-16 and GB 18030
		if unexplained > 0 {
			unexplained -= bytes.Count(src[:nSrc], []byte(spelling))
		}
	}
	if unexplained > 0 {
		dst[bytes.Index(dst[:nDst], replacement)] = 0xff
	}
	return nDst, nSrc, err
}

func ignoreEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// newlines turns each lone CR into LF. CRLF stays, so that offsets hold.
type newlines struct{ *bufio.Reader }

func (r newlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for rest := p[:n]; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return n, err
		}
		next := rest[i+1:]
		if len(next) == 0 && err == nil {
			next, err = r.Peek(1)
		}
		if len(next) == 0 || next[0] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}
