package corpus

import (
	"errors"
	"fmt"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// A ParseError is a fault at a line of a file. It has the fields File, Line and Err.
type ParseError = textio.Error

// The kinds of fault that a caller can do something about. Test for them with [errors.Is].
var (
	ErrFormat = errors.New("the format is not recognised")
	ErrColumn = errors.New("the file has no such column of tags")
	// ErrTextColumn is for a spreadsheet of texts in which it is not clear which column has them.
	ErrTextColumn = errors.New("the column of texts is in doubt")
	ErrReadOnce   = errors.New("a stream can be read only once, and this is a second pass over it; Reader.Files can be read again")
	ErrLongToken  = fmt.Errorf("a token or row is longer than the limit of %d KB", blockSize>>10)
	// ErrEncoding is for bytes that are not text in the reader's encoding.
	ErrEncoding = textio.ErrEncoding
)

// excerpt quotes the start of s for a message.
func excerpt(s string) string {
	if short := fmt.Sprintf("%.40s", s); short != s {
		s = short + "…"
	}
	return fmt.Sprintf("%q", s)
}
