package corpus_test

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

func first(t *testing.T, r corpus.Reader, name, text string) *corpus.Sentence {
	t.Helper()
	for s, err := range r.Sentences(name, strings.NewReader(text)) {
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	t.Fatalf("%q has no sentence", text)
	return nil
}

func TestColumnsOfTheInputAreLayers(t *testing.T) {
	for _, c := range []struct{ name, text, layer, want, lemmas, names string }{
		{"f", "1\tcats\tcat\tNOUN\t_\t_\t0\troot\t_\tNER=B-X\n2\t_\t_\tSYM\t_\t_\t1\tdep\t_\t_\n", "ner", "B-X O", "cat _", "upos xpos lemma head deprel misc ner"},
		{"f", "1\tcats\t_\tNOUN\t_\t_\t0\troot\t_\t_\n", "8", "root", "", "upos xpos head deprel"},
		{"f", "cats NNS B-NP\nsat VBD O\n", "2", "NNS VBD", " ", "tag 2"},
		{"f", "cats\tNNS\tcat\nzorbed\tVBD\t<unknown>\n", "3", "cat <unknown>", "cat ", "tag lemma"},
		{"f.csv", "Sentence,Word,POS,Lemma,Tag\n1,cats,NNS,cat,O\n", "pos", "NNS", "cat", "tag pos lemma"},
		{"f", `{"tokens":[{"form":"cats","tag":"N","lemma":"cat","xpos":"NNS"},{"form":"sat"}]}`, "xpos", "NNS ", "cat ", "tag lemma xpos"},
		{"f", `{"tokens":["a","b"],"pos_tags":["X","Y"],"ner_tags":["O","O"]}`, "pos", "X Y", " ", "tag pos_tags"},
	} {
		s := first(t, corpus.Reader{}, c.name, c.text)
		var lemmas []string
		for _, token := range s.Tokens {
			lemmas = append(lemmas, token.Lemma)
		}
		if got, names := strings.Join(lemmas, " "), strings.Join(s.LayerNames(), " "); got != c.lemmas || names != c.names {
			t.Errorf("%q has the lemmas %q and the layers %q, want %q and %q", c.text, got, names, c.lemmas, c.names)
		}
		for _, s := range []*corpus.Sentence{s, first(t, corpus.Reader{NoTags: true}, c.name, c.text)} {
			if got := strings.Join(s.Layer(c.layer), " "); got != c.want || s.Layer("absent") != nil {
				t.Errorf("%q has %q as %s, want %q", c.text, got, c.layer, c.want)
			}
		}
	}
}

func TestLayersAreWritten(t *testing.T) {
	const treebank = "1\tAnn\tOWN\tX\t_\t_\t0\troot\t_\tA=b|NER=B-OLD\n2\truns\t_\tX\tOWN\t_\t1\tdep\t_\t_\n"
	const object = `{"tokens":[{"form":"Ann","lemma":"OWN","xpos":"OLD"},{"form":"runs"}]}`
	for _, c := range []struct {
		text    string
		format  corpus.Format
		columns corpus.Columns
		want    []string
	}{
		{treebank, corpus.CoNLLU, nil, []string{"1\tAnn\tOWN\tT\tNNP\t_\t0\troot\t_\tA=b|NER=B-PER|Stem=ann\n2\truns\trun\tT\tOWN\t_\t1\tdep\t_\tNER=O|Stem=run\n"}},
		{treebank, corpus.CoNLLU, corpus.Columns{"lemma"}, []string{"1\tAnn\tT\tX\t"}},
		{treebank, corpus.CoNLLU, corpus.Columns{"ner"}, []string{"\tX\tNNP\t_\t0\troot\t_\tA=b|NER=T|Stem=ann\n"}},
		{treebank, corpus.CoNLLU, corpus.Columns{"chunk"}, []string{"2\truns\trun\tX\tT\t"}},
		{treebank, corpus.Slash, nil, []string{"Ann/T runs/T\n"}},
		{treebank, corpus.JSONL, nil, []string{`"lemma":"OWN"`, `"lemma":"run"`}},
		{object, corpus.CoNLLU, nil, []string{"1\tAnn\tOWN\t", "2\truns\trun\tT\tVBZ\t_\t_\t_\t_\tNER=O|Stem=run\n"}},
		{object, corpus.JSONL, nil, []string{`{"form":"Ann","tag":"T","xpos":"NNP","stem":"ann","start":0,"end":3,"char_start":0,"char_end":3,"lemma":"OWN"}`,
			`"tag":"T","lemma":"run","xpos":"VBZ","stem":"run",`, `"spans":[{"type":"PER","text":"Ann",`}},
	} {
		s := first(t, corpus.Reader{NoTags: true}, "f", c.text)
		s.Columns, s.Spans = corpus.Columns{"upos"}, []spans.Span{{Type: "PER", End: 1}}
		for i, lemma := range []string{"Ann", "run"} {
			s.Tokens[i].Tag, s.Tokens[i].Lemma = "T", lemma
		}
		copy(s.AddLayer("xpos"), []string{"NNP", "VBZ"})
		copy(s.AddLayer("ner"), []string{"B-PER", "O"})
		copy(s.AddLayer("stem"), []string{"ann", "run"})
		got := string((&corpus.Writer{Format: c.format, Columns: c.columns}).Append(nil, s))
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s with %v: got %q, want %q in it", c.format, c.columns, got, want)
			}
		}
	}
}
