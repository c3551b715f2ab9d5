// Package zh is the built-in Chinese model, for simplified and traditional text.
// It finds words, and gives them universal parts of speech and Chinese Treebank tags.
//
// It holds statistics of model-labelled text (CC BY-SA 4.0), and words from the lists of
// jieba and THUOCL (MIT). README.md in this folder has the credits and how to rebuild it.
package zh

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/builtin"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed zh.model
var data string

var open = builtin.Opener("zh", data)

// Tagger returns the model, whose TagText segments before it tags.
func Tagger() *tagger.Tagger { return open() }

// Segmenter returns the model's segmenter.
func Segmenter() *tagger.Segmenter {
	s, _ := open().Segmenter() // the model has one
	return s
}
