// Package names is the built-in model en-names. In the layer "ner" it marks English names
// (PER, ORG, LOC and MISC) and amounts (DATE, TIME, MONEY and PERCENT). It works alone, or
// after package en in a [tagger.Chain].
//
// It holds statistics of public corpora, and is licensed CC BY-SA 4.0. README.md in this
// folder has the credits and how to rebuild it.
package names

import (
	_ "embed"

	"github.com/hmmtag/hmmtag/models/internal/builtin"
	"github.com/hmmtag/hmmtag/tagger"
)

//go:embed names.model
var data string

var open = builtin.Opener("en-names", data)

// Tagger returns the model. It costs almost nothing, as the tables are used in place.
func Tagger() *tagger.Tagger { return open() }
