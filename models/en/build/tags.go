package main

import (
	"context"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger"
)

const taggerLicence = "CC BY-SA 4.0. From UD English EWT 2.16, by Natalia Silveira, Timothy Dozat, Christopher Manning, " +
	"Sebastian Schuster, Nathan Schneider and others; text model-labelled by spaCy's en_core_web_trf; Explosion's word vectors; " +
	"and WordNet 3.0, copyright 2006 by Princeton University. See models/en/README.md for every credit."

var tagColumns = corpus.Columns{"upos", "xpos"}

// buildTagger trains on the treebank, and on the model-labelled text once that has universal tags.
func (d data) buildTagger() *tagger.Tagger {
	treebank, silver := d.read("en_ewt/train.conllu"), d.read("en_silver/*.tsv.gz", "2")
	for _, s := range treebank {
		for i, token := range s.Tokens {
			if isPicture(token.Form) {
				s.Tokens[i].Tag = pictureTag
			}
			if i > 0 && token.Lemma == "" { // the rest of a word with a stray space, whose start has the lemma of the whole
				s.Tokens[i-1].Lemma = ""
			}
		}
	}
	// Imperatives are too rare beside so much of an encyclopedia, so instructions count twice.
	again := d.read("en_silver/instructions.tsv.gz", "2")
	silver = append(silver, again...)
	joinHashtags(silver)
	addUniversalTags(silver, treebank)
	varyHandles(silver)
	addMarkdown(again)
	return d.train(treebank, tagger.Options{ModelLabelled: corpus.SourceOf(silver...), Inflections: d.wordNet(silver), Licence: taggerLicence})
}

// addUniversalTags lets a model of the treebank fill them in, with the Penn tags held fixed.
func addUniversalTags(silver, treebank []*corpus.Sentence) {
	first := must(tagger.Train(context.Background(), corpus.SourceOf(treebank...), tagger.Options{}))
	filler := must(first.With(tagger.Settings{Columns: tagColumns, KeepTags: true, Layers: []string{}}))
	byForm := tallies(treebank, func(t corpus.Token) string { return t.Form })
	byPlainForm := tallies(treebank, func(t corpus.Token) string { return plain(t.Form) })
	byPenn := tallies(treebank, func(t corpus.Token) string {
		_, penn, _ := strings.Cut(t.Tag, "\t")
		return penn
	})
	for _, s := range silver {
		for i, token := range s.Tokens {
			s.Tokens[i].Tag = partialTag(token)
		}
		check(filler.Annotate(s))
		for i, token := range s.Tokens {
			switch universal, penn, _ := strings.Cut(token.Tag, "\t"); {
			case isMark(token.Form) && byForm[token.Form].rulesOut(universal): // spaCy tags the hyphen of "Wi-Fi" as a noun, and "..." as a symbol
				s.Tokens[i].Tag = byForm[token.Form].commonest()
			case universal == "X": // the treebank's tag for the words of file names, which this text lacks
				s.Tokens[i].Tag = byPenn[penn].commonest()
			case universal == "AUX" && strings.HasPrefix(penn, "VB") && byPlainForm[plain(token.Form)].count("AUX") == 0: // a closed class
				s.Tokens[i].Tag = "VERB\t" + penn
			}
		}
	}
}

func isMark(form string) bool {
	return !strings.ContainsFunc(form, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })
}

func plain(form string) string { return strings.ReplaceAll(strings.ToLower(form), "’", "'") }

// partialTag returns what is certain of a token's two tags. The labels for pictures,
// handles and hashtags are haphazard, so those are set by rule.
func partialTag(token corpus.Token) string {
	switch {
	case isPicture(token.Form):
		return pictureTag
	case isHandle(token.Form), isHashtag(token.Form):
		return nameTag
	case token.Tag == "XX": // spaCy's tag for what it cannot tell
		return ""
	}
	return "_\t" + token.Tag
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
