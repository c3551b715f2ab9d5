package main

import (
	"errors"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// hints say what to do about the library's errors, which know nothing of flags.
var hints = []struct {
	cause error
	hint  string
}{
	{textio.ErrNUL, "for UTF-16 without a byte-order mark give --encoding utf-16le"},
	{corpus.ErrEncoding, "name the file's encoding with --encoding, such as latin-1 or gbk"},
	{corpus.ErrFormat, "name the format with --from (csv for a spreadsheet), or give untagged text to --unlabeled"},
	{corpus.ErrColumn, "--column chooses the tags"},
	{corpus.ErrLongToken, "for untokenised text give --from text"},
}

// describe returns the message for an error, with its hint if it has one.
func describe(err error) string {
	for _, h := range hints {
		if errors.Is(err, h.cause) {
			return err.Error() + "; " + h.hint
		}
	}
	return err.Error()
}
