package train

import (
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/prior"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// learnPriors reads the word vectors, once the counts are complete.
func (t *trainer) learnPriors() error {
	o, k := &t.options, t.learnt
	task := prior.Task{Words: words.Types(k.Counts), Workers: o.Workers, Progress: o.OnProgress}
	var spellings vocab.Vocabulary
	for _, w := range task.Words {
		spellings.Add(w.Form)
		spellings.Add(strings.ToLower(w.Form))
	}
	vectors, err := prior.Read(o.Vectors.Name, o.Vectors.Reader, k.Variants, func(key string) bool {
		_, found := spellings.Find(key)
		return found
	})
	if err != nil {
		return err
	}
	task.Vectors = vectors
	if err := prior.Learn(t.ctx, k.Counts, task); err != nil {
		return err
	}
	if words.Large(k.Counts) {
		prior.Prune(k.Counts, task.Words)
	}
	return nil
}
