// Package en is the built-in English model. It gives universal parts of speech
// (layer upos, the default), Penn Treebank tags (xpos), lemmas and stems.
//
// It holds statistics of the UD English Web Treebank and of model-labelled text, and is
// licensed CC BY-SA 4.0. README.md in this folder has the credits and how to rebuild it.
package en

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/builtin"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed en.model
var data string

var open = builtin.Opener("en", data)

// Tagger returns the model. It costs almost nothing, as the tables are used in place.
func Tagger() *tagger.Tagger { return open() }
