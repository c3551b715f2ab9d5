package main

import (
	"errors"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/series"
	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger"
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
	{corpus.ErrTextColumn, "name the column of texts with --text-column, or give --from lines for a text a line, or --from columns for a word a row"},
	{corpus.ErrLongToken, "for untokenised text give --from text"},

	{series.ErrDecimalMark, "give --decimal point or --decimal comma"},
	{series.ErrTextColumn, "--columns picks the columns to read, and --sequence one that names the sequences"},
	{series.ErrManySymbols, "pick one with --columns, or give --separator tab if a row is one symbol"},
	{series.ErrDecimalComma, "pick one with --columns, or give --decimal comma if a row is one number"},
	{series.ErrDimensions, "--columns picks among its columns"},
	{series.ErrCharacters, "give --characters to read a character a step"},

	{tagger.ErrNotModel, "to make one from a corpus, run hmmtag train"},
	{tagger.ErrNewer, "upgrade hmmtag"},
	{tagger.ErrDamaged, "copy it or train it again"},
	{tagger.ErrNoTags, "use hmmtag segment, or train it with --task segment+tag"},
	{tagger.ErrNoSegmenter, "use -m zh, or train one with --task segment"},
	{tagger.ErrUnknownTag, "hmmtag inspect lists its tags"},
	{tagger.ErrNoLabels, "choose another with --column, such as --column xpos, or give untagged text to --unlabeled"},
	{tagger.ErrManyTags, "is --column right?"},
	{tagger.ErrOtherTags, "check --column, or train a model for each"},
	{tagger.ErrRawText, "give raw text to --unlabeled"},
}

// optionFlags turns the library's names for the options of training into flags.
var optionFlags = strings.NewReplacer("Options.States", "--states", "Options.Unlabelled", "--unlabeled", "Options.Lexicon", "--lexicon",
	"Options.Dev", "--dev", "Options.Update", "--update", "Options.Order", "--order", "Options.Plain", "--plain", "Options.Iterations", "--iterations",
	"Options.Features", "--features", "Options.Vectors", "--vectors")

// describe returns the message for an error, with its hint if it has one.
func describe(err error) string {
	var column *tagger.NotTagsError
	if errors.As(err, &column) {
		return err.Error() + "; give --column " + column.Better
	}
	if errors.Is(err, tagger.ErrOptions) {
		return optionFlags.Replace(err.Error())
	}
	for _, h := range hints {
		if errors.Is(err, h.cause) {
			return err.Error() + "; " + h.hint
		}
	}
	return err.Error()
}
