package tagger

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

// Each test here makes up a language that one part of the model is needed for.

// made returns n sentences of word/TAG.
func made(seed uint64, n int, sentence func(r *rand.Rand) string) (sentences []*corpus.Sentence) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range n {
		var words, tags []string
		for _, item := range strings.Fields(sentence(r)) {
			word, tag, _ := strings.Cut(item, "/")
			words, tags = append(words, word), append(tags, tag)
		}
		sentences = append(sentences, corpus.NewSentence(words, tags))
	}
	return sentences
}

// nonsense returns a word of so many syllables.
func nonsense(r *rand.Rand, syllables int) (word string) {
	for range syllables {
		word += string([]byte{"bdgkmprt"[r.IntN(8)], "aiou"[r.IntN(4)]})
	}
	return word
}

func wantAccuracy(t *testing.T, tagger *Tagger, sentences []*corpus.Sentence, least float64) {
	t.Helper()
	if got := accuracy(tagger, sentences); got < least {
		t.Errorf("accuracy %.3f, want at least %.2f", got, least)
	}
}

func TestTheTagTwoBackDecides(t *testing.T) {
	sentence := func(r *rand.Rand) string {
		return []string{"a/A m/M x/X", "b/B m/M x/Y"}[r.IntN(2)]
	}
	wantAccuracy(t, mustTrain(t, corpus.SourceOf(made(1, 200, sentence)...), Options{}), made(2, 100, sentence), 1)
}

func TestACommonWordTwoBackDecides(t *testing.T) {
	sentence := func(r *rand.Rand) string {
		return []string{"of/P m/M x/X", "in/P m/M x/Y"}[r.IntN(2)]
	}
	wantAccuracy(t, mustTrain(t, corpus.SourceOf(made(1, 400, sentence)...), Options{}), made(2, 100, sentence), 1)
}

func TestARareWordDecidesItsNeighbours(t *testing.T) {
	sentence := func(r *rand.Rand) string {
		n := r.IntN(60)
		return fmt.Sprintf("x/%c w%d/W y/%c", "AB"[n%2], n, "CD"[n/2%2])
	}
	wantAccuracy(t, mustTrain(t, corpus.SourceOf(made(1, 900, sentence)...), Options{}), made(2, 100, sentence), 0.99)
}

func TestTheBeamSeldomChangesATag(t *testing.T) {
	for kind, labels := range map[string][]string{
		"tags":  strings.Fields("T0 T1 T2 T3 T4 T5 T6 T7"),
		"spans": strings.Fields("O B-X B-Y B-Z I-X I-Y I-Z O"),
	} {
		// Most words have several tags, and the next word often settles which.
		sentence := func(r *rand.Rand) string {
			var items []string
			for tag := r.IntN(8); len(items) < 12; tag = (3*tag + 1 + r.IntN(2)*r.IntN(2)*r.IntN(8)) % 8 {
				items = append(items, fmt.Sprintf("w%d/%s", (4*tag+r.IntN(4)*r.IntN(6))%32, labels[tag]))
			}
			return strings.Join(items, " ")
		}
		beam := mustTrain(t, corpus.SourceOf(made(1, 1000, sentence)...), Options{})
		exact := must(beam.With(Settings{Exact: true}))
		var decoded []*corpus.Sentence
		for _, s := range made(2, 500, sentence) {
			decoded = append(decoded, corpus.NewSentence(formsOf(s), exact.Tag(formsOf(s))))
		}
		t.Run(kind, func(t *testing.T) { wantAccuracy(t, beam, decoded, 0.99) })
	}
}

func TestTheLanguagesStemmerIsUsed(t *testing.T) {
	var unseen []*corpus.Sentence
	sentences := made(1, 600, func(r *rand.Rand) string {
		root, tag := nonsense(r, 6), "AB"[r.IntN(2):][:1]
		if r.IntN(5) > 0 {
			return root + "ations/" + tag + " ./P " + root + "ating/" + tag
		}
		unseen = append(unseen, corpus.NewSentence([]string{root + "ating"}, []string{tag}))
		return root + "ations/" + tag
	})
	wantAccuracy(t, mustTrain(t, corpus.SourceOf(sentences...), Options{Language: "en"}), unseen, 0.9)
}

func TestUnlabelledTextGivesRareWordsTheirClass(t *testing.T) {
	// Only the text has the telling neighbours, and those have no labels.
	r := rand.New(rand.NewPCG(1, 1))
	var labelled, unlabelled, unseen []*corpus.Sentence
	for n := range 2000 {
		word, tag := nonsense(r, 4), "AB"[n%2:][:1]
		if s := corpus.NewSentence([]string{word}, []string{tag}); n < 1500 {
			labelled = append(labelled, s)
		} else {
			unseen = append(unseen, s)
		}
		for range 6 {
			unlabelled = append(unlabelled, corpus.NewSentence([]string{fmt.Sprint(n%2, r.IntN(8)), word, fmt.Sprint(2+n%2, r.IntN(8))}, nil))
		}
	}
	wantAccuracy(t, mustTrain(t, corpus.SourceOf(labelled...), Options{Unlabelled: corpus.SourceOf(unlabelled...)}), unseen, 0.9)
}

// cased has verbs that open a sentence or not, and names that never do.
func cased(r *rand.Rand) string {
	verb, name := nonsense(r, 2), "B"+nonsense(r, 3)[1:]
	return []string{
		strings.ToUpper(verb[:1]) + verb[1:] + "/V the/D " + nonsense(r, 3) + "/N ./P",
		"They/R " + verb + "/V the/D " + nonsense(r, 3) + "/N with/A " + name + "/PN ./P",
		"They/R want/V with/A " + verb + "/V ./P",
	}[r.IntN(3)]
}

func TestACapitalSaysMoreInsideASentence(t *testing.T) {
	tagger := mustTrain(t, corpus.SourceOf(made(1, 3000, cased)...), Options{})
	wantTags(t, tagger, "They want with Baba .", "R V A PN P")
	wantTags(t, tagger, "Baba the bababa .", "V D N P")
}

func TestSentencesInOneCaseOrTitleCase(t *testing.T) {
	tagger := mustTrain(t, corpus.SourceOf(made(1, 3000, cased)...), Options{})
	for _, respell := range []func(string) string{strings.ToLower, strings.ToUpper, func(w string) string { return strings.ToUpper(w[:1]) + w[1:] }} {
		sentences := made(2, 200, cased)
		for _, s := range sentences {
			for i, token := range s.Tokens {
				s.Tokens[i].Form = respell(token.Form)
			}
		}
		wantAccuracy(t, tagger, sentences, 0.97)
	}
}

func TestContextOverrulesAWordOfAnOpenClass(t *testing.T) {
	sentence := func(r *rand.Rand) string {
		return "she/R " + nonsense(r, 3) + "s/V the/D " + []string{nonsense(r, 3) + "s", "books"}[r.IntN(8)/7] + "/N"
	}
	wantTags(t, mustTrain(t, corpus.SourceOf(made(1, 2000, sentence)...), Options{}), "she books the books", "R V D N")
}

func TestVectorsTellOfUnseenWords(t *testing.T) {
	for _, tags := range [][]string{{"A", "B"}, {"B-X", "O"}} {
		r := rand.New(rand.NewPCG(1, 1))
		var vectors strings.Builder
		var labelled, unseen []*corpus.Sentence
		for n := range 400 {
			word := nonsense(r, 4)
			fmt.Fprintln(&vectors, word, float64(n%2)+r.NormFloat64()/5, r.NormFloat64(), r.NormFloat64())
			if s := corpus.NewSentence([]string{word}, tags[n%2:]); n < 300 {
				labelled = append(labelled, s)
			} else {
				unseen = append(unseen, s)
			}
		}
		train := func(workers int) *Tagger {
			return mustTrain(t, corpus.SourceOf(labelled[1:]...), Options{Workers: workers, Vectors: &Vectors{Reader: strings.NewReader(vectors.String())}})
		}
		tagger := train(1)
		wantAccuracy(t, tagger, unseen, 0.9)
		wantAccuracy(t, mustTrain(t, corpus.SourceOf(labelled[0]), Options{Update: tagger}), unseen, 0.9)
		if tagger.Knows(unseen[0].Tokens[0].Form) || !slices.Equal(saved(tagger), saved(train(3))) {
			t.Error("a word that has only a vector is known, or the workers changed the model")
		}
	}
}

func TestModelLabelledTextYieldsToTheCorpus(t *testing.T) {
	tagger := mustTrain(t, text("", "a/X b/Y"), Options{ModelLabelled: text("", strings.Repeat("a/Y c/Y b/Y\n", 2)+"d/X")})
	wantTags(t, tagger, "a b", "X Y")
	wantTags(t, tagger, "d", "X")
}

func TestModelLabelledTextChoosesOwnStatesBeforeItIsCounted(t *testing.T) {
	// By the time that "of" and "in" have enough sightings, nothing more follows them.
	sentence := func(r *rand.Rand) string {
		return []string{"of/P m/M x/X", "in/P m/M x/Y"}[r.IntN(2)]
	}
	text := append(made(1, 80, sentence), made(1, 100, func(*rand.Rand) string { return "of/P in/P" })...)
	tagger := mustTrain(t, corpus.SourceOf(text[100]), Options{ModelLabelled: corpus.SourceOf(text...)})
	wantAccuracy(t, tagger, made(2, 100, sentence), 1)
}
