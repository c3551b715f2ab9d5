package tagger

import (
	"errors"

	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/train"
)

// Test for these with [errors.Is]. A fault in a file is also a [corpus.ParseError].
var (
	ErrNotModel = modelfile.ErrNotModel // the file is of some other kind
	ErrNewer    = modelfile.ErrNewer    // the model's format is of a later release
	ErrDamaged  = modelfile.ErrDamaged  // the model is not whole

	ErrNoTags      = model.ErrNoTags      // the model only segments
	ErrNoSegmenter = model.ErrNoSegmenter // the model only tags
	ErrUnknownTag  = decode.ErrUnknownTag // a tag to keep is not the model's
	ErrFeature     = train.ErrFeature     // a column that the model uses as evidence is missing
	ErrChain       = errors.New("a chain is not one model")

	ErrOptions   = train.ErrOptions    // options are wrong or contradict each other
	ErrNoLabels  = train.ErrNoLabels   // the corpus has no tags
	ErrManyTags  = train.ErrManyTags   // it has more than MaxTags
	ErrOtherTags = tagset.ErrOtherTags // a file has another tag set than the model
	ErrRawText   = train.ErrRawText    // text has not been split into words
	ErrOneShot   = train.ErrOneShot    // a source can be read only once
)

// A ColumnError is a request for a Column that is not among the Known layers.
type ColumnError = tagset.ColumnError

// A NotTagsError says what was Found in the column that holds a corpus's tags by default, and
// names a Better one.
type NotTagsError = train.NotTagsError
