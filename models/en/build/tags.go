package main

import (
	"context"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger"
)

const taggerLicence = "CC BY-SA 4.0. From UD English EWT 2.16, by Natalia Silveira, Timothy Dozat, Christopher Manning, " +
	"Sebastian Schuster, Nathan Schneider and others; text model-labelled by spaCy's en_core_web_trf; Explosion's word vectors; " +
	"and WordNet 3.0, copyright 2006 by Princeton University. See models/en/README.md for every credit."

// pictureTag is what the treebank nearly always gives an emoticon. Here every picture has it.
const pictureTag = "SYM\tNFP"

var tagColumns = corpus.Columns{"upos", "xpos"}

// buildTagger trains on the treebank, and on the model-labelled text once that has universal tags.
func (d data) buildTagger() *tagger.Tagger {
	treebank, silver := d.read("en_ewt/train.conllu"), d.read("en_silver/*.tsv.gz", "2")
	for _, s := range treebank {
		for i, token := range s.Tokens {
			if isPicture(token.Form) {
				s.Tokens[i].Tag = pictureTag
			}
		}
	}
	// Imperatives are too rare beside so much of an encyclopedia, so instructions count twice.
	silver = append(silver, d.read("en_silver/instructions.tsv.gz", "2")...)
	addUniversalTags(silver, treebank)
	varyHandles(silver)
	return d.train(treebank, tagger.Options{ModelLabelled: corpus.SourceOf(silver...), Inflections: d.wordNet(silver), Licence: taggerLicence})
}

// addUniversalTags lets a model of the treebank fill them in, with the Penn tags held fixed.
func addUniversalTags(silver, treebank []*corpus.Sentence) {
	first := must(tagger.Train(context.Background(), corpus.SourceOf(treebank...), tagger.Options{}))
	filler := must(first.With(tagger.Settings{Columns: tagColumns, KeepTags: true, Layers: []string{}}))
	usual := usualTags(treebank)
	for _, s := range silver {
		for i, token := range s.Tokens {
			s.Tokens[i].Tag = partialTag(token)
		}
		check(filler.Annotate(s))
		for i, token := range s.Tokens {
			// The treebank has X for the words of file names, which this text lacks.
			if penn, other := strings.CutPrefix(token.Tag, "X\t"); other {
				s.Tokens[i].Tag = usual[penn]
			}
		}
	}
}

// usualTags leads from each Penn tag to the commonest pair of tags that has it.
func usualTags(treebank []*corpus.Sentence) map[string]string {
	usual, counts := map[string]string{}, map[string]int{}
	for _, s := range treebank {
		for _, token := range s.Tokens {
			_, penn, _ := strings.Cut(token.Tag, "\t")
			counts[token.Tag]++
			if counts[token.Tag] > counts[usual[penn]] {
				usual[penn] = token.Tag
			}
		}
	}
	return usual
}

// partialTag returns what is certain of a token's two tags. The labels for pictures and
// handles are haphazard, so those are set by rule.
func partialTag(token corpus.Token) string {
	switch {
	case isPicture(token.Form):
		return pictureTag
	case isHandle(token.Form):
		return "PROPN\tNNP"
	case token.Tag == "XX": // spaCy's tag for what it cannot tell
		return ""
	}
	return "_\t" + token.Tag
}

// isPicture reports whether a token is an emoticon, or emoji or other pictographs.
func isPicture(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return first >= '←' && unicode.Is(unicode.So, first) || tokenize.IsEmoticon(form)
}

func isHandle(form string) bool { return len(form) > 1 && form[0] == '@' }

// varyHandles makes up handles from the names in the text, where the one stand-in for them all
// would teach the guesser nothing.
func varyHandles(silver []*corpus.Sentence) {
	name, made := "", 0
	for _, s := range silver {
		for i, token := range s.Tokens {
			if isHandle(token.Form) && name != "" {
				forms := []string{name, strings.ToLower(name), strings.ToLower(name) + "_" + name[:1], name + "24"}
				s.Tokens[i].Form = "@" + forms[made%len(forms)]
				made++
			} else if token.Tag == "PROPN\tNNP" && !strings.ContainsFunc(token.Form, func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) }) {
				name = token.Form
			}
		}
	}
}

// wordNet returns its verbs, and those of its other lemmas and irregular forms that the text has.
func (d data) wordNet(silver []*corpus.Sentence) (inflections []tagger.Inflection) {
	classes := map[string]string{"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
	occurs := map[string]bool{}
	for _, s := range silver {
		for _, token := range s.Tokens {
			occurs[strings.ToLower(token.Form)] = true
		}
	}
	for line := range d.lines("en_wordnet/lemmas.tsv.gz") {
		if word := line[0]; line[1] == "verb" && !strings.Contains(word, "_") || occurs[word] || occurs[word+"s"] || occurs[word+"es"] {
			inflections = append(inflections, tagger.Inflection{Tag: classes[line[1]], Lemma: word})
		}
	}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		for line := range d.lines("en_wordnet/" + class + ".exc") {
			for _, tag := range inflectedTags(class, line[0]) {
				if occurs[line[0]] {
					inflections = append(inflections, tagger.Inflection{Form: line[0], Tag: classes[class] + "+" + tag, Lemma: line[1]})
				}
			}
		}
	}
	return inflections
}

// inflectedTags returns the Penn tags that an inflected form can have.
func inflectedTags(class, form string) []string {
	superlative := strings.HasSuffix(form, "st")
	switch {
	case class == "noun":
		return []string{"NNS"}
	case class == "adj" && superlative:
		return []string{"JJS"}
	case class == "adj":
		return []string{"JJR"}
	case class == "adv" && superlative:
		return []string{"RBS"}
	case class == "adv":
		return []string{"RBR"}
	case strings.HasSuffix(form, "ing"):
		return []string{"VBG"}
	case strings.HasSuffix(form, "s"):
		return []string{"VBZ"}
	}
	return []string{"VBD", "VBN"}
}

// lines yields the fields of each line of a file that has two or more.
func (d data) lines(name string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		f := must(os.Open(d.path(name)))
		defer f.Close()
		for line, err := range textio.Lines(f.Name(), f, "") {
			if fields := strings.Fields(must(line, err).Text); len(fields) >= 2 && !yield(fields) {
				return
			}
		}
	}
}
