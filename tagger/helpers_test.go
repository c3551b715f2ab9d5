package tagger

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func file(name string) corpus.Source { return corpus.Reader{}.Files("../testdata/" + name) }

// text is a corpus in the given format, or in a recognised one.
func text(format corpus.Format, content string) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		corpus.Reader{Format: format}.Sentences("corpus", strings.NewReader(content))(yield)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustTrain(t testing.TB, source corpus.Source, o Options) *Tagger {
	t.Helper()
	trained, err := Train(t.Context(), source, o)
	if err != nil {
		t.Fatal(err)
	}
	return must(Load(bytes.NewReader(saved(trained))))
}

func tagsOf(s *corpus.Sentence) (tags []string) {
	for _, token := range s.Tokens {
		tags = append(tags, token.Tag)
	}
	return tags
}

func formsOf(s *corpus.Sentence) (forms []string) {
	for _, token := range s.Tokens {
		forms = append(forms, token.Form)
	}
	return forms
}

func wantTags(t *testing.T, tagger *Tagger, sentence, want string) {
	t.Helper()
	if got := strings.Join(tagger.Tag(strings.Fields(sentence)), " "); got != want {
		t.Errorf("%s: got %s, want %s", sentence, got, want)
	}
}

// language makes up sentences of determiners, adjectives, nouns, verbs and
// prepositions. No spelling shows a tag, and a fifth of the nouns are verbs too.
func language(seed uint64, n int) (sentences []*corpus.Sentence) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range n {
		var words, tags []string
		add := func(tag string, first, count int) {
			id := first + int(float64(count)*r.Float64()*r.Float64())
			words, tags = append(words, strings.Map(func(r rune) rune { return 'g' + r%20 }, fmt.Sprintf("%x", uint16(id*40503)))), append(tags, tag)
		}
		phrase := func() {
			if r.IntN(2) == 0 {
				add("D", 1, 3)
			}
			if r.IntN(3) == 0 {
				add("A", 100, 60)
			}
			add("N", 200, 200)
		}
		phrase()
		add("V", 360, 100)
		for phrase(); r.IntN(3) == 0; phrase() {
			add("P", 10, 4)
		}
		sentences = append(sentences, corpus.NewSentence(words, tags))
	}
	return sentences
}

func accuracy(tagger *Tagger, sentences []*corpus.Sentence) float64 {
	right, total := 0.0, 0.0
	for _, s := range sentences {
		for i, tag := range tagger.Tag(formsOf(s)) {
			if total++; tag == s.Tokens[i].Tag {
				right++
			}
		}
	}
	return right / total
}
func saved(t *Tagger) []byte { return t.first().File() }
