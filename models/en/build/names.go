package main

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger"
)

const namesLicence = "CC BY-SA 4.0. From Universal NER, by Stephen Mayhew and others; UD English EWT; Re-DocRED, by Yuan Yao, Qingyu Tan and others; " +
	"text model-labelled by spaCy's en_core_web_trf; and Explosion's word vectors. See models/en/names/README.md for every credit."

// ontoNotesTypes leads from the types of the model-labelled text to ours. Plain numbers have none.
var ontoNotesTypes = map[string]string{
	"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC",
	"NORP": "MISC", "LANGUAGE": "MISC", "EVENT": "MISC", "WORK_OF_ART": "MISC", "PRODUCT": "MISC", "LAW": "MISC",
	"DATE": "DATE", "TIME": "TIME", "MONEY": "MONEY", "PERCENT": "PERCENT",
}

// checkedTypes are those that people's labels settle. Their other types mean something else than ours.
var checkedTypes = map[string]string{"PER": "PER", "ORG": "ORG", "LOC": "LOC", "MISC": "MISC"}

// buildNames trains on the model-labelled text, and on people's labels once those have all types.
func (d data) buildNames() *tagger.Tagger {
	silver := d.read("en_silver/*.tsv.gz", "3")
	joinHashtags(silver)
	varyTitles(silver)
	for _, s := range silver {
		relabel(s, tidy(s, ontoNotesTypes))
	}
	checked := d.read("en_names/*.train.tsv")
	filler := must(tagger.Train(context.Background(), corpus.SourceOf(silver...), tagger.Options{}))
	for _, s := range checked {
		found := tidy(s, checkedTypes)
		check(filler.Annotate(s))
		relabel(s, complete(found, s.Spans))
	}
	d.spellAsTreebank(checked)
	return d.train(checked, tagger.Options{ModelLabelled: corpus.SourceOf(silver...), Licence: namesLicence})
}

// varyTitles puts rarer titles in place of half of the commonest, to show that those too stand
// outside a name.
func varyTitles(silver []*corpus.Sentence) {
	titles := strings.Fields("Dr. Prof. Gov. Sen. Rep. Gen. Col. Capt. Lt. Sgt. Rev. Ms.")
	seen := 0
	for _, s := range silver {
		for i, token := range s.Tokens {
			if token.Form != "Mr." && token.Form != "Mrs." {
				continue
			}
			if seen%2 == 0 {
				s.Tokens[i].Form = titles[seen/2%len(titles)]
			}
			seen++
		}
	}
}

// tidy returns the spans of a sentence in our types. A name has no leading "the" and no final "'s",
// and a hashtag or a handle is no span.
func tidy(s *corpus.Sentence, types map[string]string) (kept []spans.Span) {
	var labels []string
	for _, token := range s.Tokens {
		labels = append(labels, token.Tag)
	}
	for _, span := range spans.Append(nil, labels) {
		span.Type = types[span.Type]
		if strings.EqualFold(s.Tokens[span.Start].Form, "the") && checkedTypes[span.Type] != "" {
			span.Start++
		}
		if slices.Contains([]string{"'s", "’s", "'S", "'", "’"}, s.Tokens[span.End-1].Form) {
			span.End--
		}
		if span.Type != "" && span.Start < span.End && !slices.ContainsFunc(s.Tokens[span.Start:span.End], isTagOrHandle) {
			kept = append(kept, span)
		}
	}
	return kept
}

// withSums makes MONEY of every currency sign and the number after it. spaCy leaves the sign
// out of half its sums, and the model of its labels misses many more.
func withSums(tokens []corpus.Token, found []spans.Span) []spans.Span {
	spanAt := func(i int) int {
		return slices.IndexFunc(found, func(s spans.Span) bool { return s.Start <= i && i < s.End })
	}
	for i := 1; i < len(tokens); i++ {
		if !isCurrency(tokens[i-1].Form) || !strings.ContainsFunc(tokens[i].Form, unicode.IsDigit) || spanAt(i-1) >= 0 {
			continue
		}
		if at := spanAt(i); at >= 0 {
			found[at].Type, found[at].Start = "MONEY", i-1
		} else {
			found = append(found, spans.Span{Type: "MONEY", Start: i - 1, End: i + 1})
		}
	}
	return found
}

func isCurrency(form string) bool {
	last, _ := utf8.DecodeLastRuneInString(form)
	return unicode.Is(unicode.Sc, last)
}

func isTagOrHandle(token corpus.Token) bool { return isHashtag(token.Form) || isHandle(token.Form) }

// complete adds to the checked spans the predicted ones of the types that were not checked, so
// that a date is not learnt as outside any span. Re-DocRED has nationalities as places, and
// those become MISC.
func complete(checked, predicted []spans.Span) []spans.Span {
	for _, p := range predicted {
		at := slices.IndexFunc(checked, func(c spans.Span) bool { return c.Start < p.End && p.Start < c.End })
		switch {
		case p.Type == "PER" || p.Type == "ORG" || p.Type == "LOC":
		case at < 0:
			checked = append(checked, p)
		case p.Type == "MISC" && checked[at] == spans.Span{Type: "LOC", Start: p.Start, End: p.Start + 1} && p.End == p.Start+1:
			checked[at] = p
		}
	}
	return checked
}

func relabel(s *corpus.Sentence, found []spans.Span) {
	found = withSums(s.Tokens, found)
	slices.SortFunc(found, func(a, b spans.Span) int { return a.Start - b.Start })
	for i, label := range spans.BIO.AppendLabels(nil, found, len(s.Tokens)) {
		s.Tokens[i].Tag = label
	}
	s.Columns = corpus.Columns{"ner"}
}

// spellAsTreebank gives the sentences that are the treebank's their text as it was written, from
// which the model learns to tokenise as en does.
func (d data) spellAsTreebank(sentences []*corpus.Sentence) {
	key := func(s *corpus.Sentence) string {
		var forms []string
		for _, token := range s.Tokens {
			forms = append(forms, token.Form)
		}
		return strings.Join(forms, "\t")
	}
	written := map[string]*corpus.Sentence{}
	for _, s := range d.read("en_ewt/train.conllu") {
		written[key(s)] = s
	}
	for _, s := range sentences {
		if original := written[key(s)]; original != nil {
			s.Text, s.Offset, s.Multiwords = original.Text, original.Offset, original.Multiwords
			for i, token := range original.Tokens {
				s.Tokens[i].Start, s.Tokens[i].End = token.Start, token.End
			}
		}
	}
}
