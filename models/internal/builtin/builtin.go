// Package builtin opens the models that are part of the program.
package builtin

import (
	"sync"

	"github.com/hmmtag/hmmtag/tagger"
)

// Opener returns a function that opens a model on its first call. The data is compiled
// in, so a fault in it is one of the build, and panics.
func Opener(name, data string) func() *tagger.Tagger {
	return sync.OnceValue(func() *tagger.Tagger {
		t, err := tagger.Embedded(data)
		if err != nil {
			panic("the built-in model " + name + " is broken: " + err.Error())
		}
		return t
	})
}
