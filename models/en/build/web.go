package main

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// The model-labelled text lost its markup and its handles, and has haphazard labels for
// hashtags and pictures. This file makes up for that.

const (
	pictureTag = "SYM\tNFP" // what the treebank nearly always gives an emoticon
	nameTag    = "PROPN\tNNP"
	markupTag  = "PUNCT\tNFP"
)

// isPicture reports whether a token is an emoticon, or emoji or other pictographs.
func isPicture(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return first >= '←' && unicode.Is(unicode.So, first) || tokenize.IsEmoticon(form)
}

func isHandle(form string) bool { return len(form) > 1 && form[0] == '@' }

func isHashtag(form string) bool { return strings.HasPrefix(form, "#") && startsWithLetter(form[1:]) }

func startsWithLetter(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return unicode.IsLetter(first)
}

// joinHashtags makes one token of each hashtag that spaCy cut after its mark.
func joinHashtags(silver []*corpus.Sentence) {
	for _, s := range silver {
		for i := len(s.Tokens) - 2; i >= 0; i-- {
			if s.Tokens[i].Form == "#" && startsWithLetter(s.Tokens[i+1].Form) {
				s.Tokens[i].Form += s.Tokens[i+1].Form
				s.Tokens = slices.Delete(s.Tokens, i+1, i+2)
			}
		}
	}
}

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
			} else if token.Tag == nameTag && !strings.ContainsFunc(token.Form, func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) }) {
				name = token.Form
			}
		}
	}
}

// addMarkdown turns a few sentences into list items or headings, and gives a few others a code span.
func addMarkdown(sentences []*corpus.Sentence) {
	const period = 16
	marks := []string{"-", "-", "-", "*", "#", "##", "###", "```"}
	for i, s := range sentences {
		switch i % period {
		case 0:
			s.Tokens = slices.Insert(s.Tokens, 0, corpus.Token{Form: marks[i/period%len(marks)], Tag: markupTag})
		case 1, 2:
			s.Tokens = withCodeSpan(s.Tokens)
		}
	}
}

// withCodeSpan puts the first run of singular nouns between backticks, as the one token that
// the tokenizer makes of code.
func withCodeSpan(tokens []corpus.Token) []corpus.Token {
	isNoun := func(token corpus.Token) bool { return token.Tag == "NOUN\tNN" || token.Tag == nameTag }
	start := slices.IndexFunc(tokens, isNoun)
	if start < 0 {
		return tokens
	}
	var forms []string
	end := start
	for ; end < len(tokens) && isNoun(tokens[end]); end++ {
		forms = append(forms, tokens[end].Form)
	}
	code := corpus.Token{Form: strings.Join(forms, " "), Tag: tokens[end-1].Tag}
	return slices.Replace(tokens, start, end, corpus.Token{Form: "`", Tag: "PUNCT\t``"}, code, corpus.Token{Form: "`", Tag: "PUNCT\t''"})
}
