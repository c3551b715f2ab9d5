package corpus_test

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func FuzzRecognise(f *testing.F) { fuzz(f, "", corpus.Text, corpus.Lines) }
func FuzzSlash(f *testing.F)     { fuzz(f, corpus.Slash, corpus.Tokens) }
func FuzzColumns(f *testing.F)   { fuzz(f, corpus.Tabular) }
func FuzzCSV(f *testing.F)       { fuzz(f, corpus.CSV) }
func FuzzTexts(f *testing.F)     { fuzz(f, corpus.Texts) }
func FuzzCoNLLU(f *testing.F)    { fuzz(f, corpus.CoNLLU) }
func FuzzJSONL(f *testing.F)     { fuzz(f, corpus.JSONL) }

// fuzz checks that whatever is read has sound offsets, and can be written in every format.
func fuzz(f *testing.F, formats ...corpus.Format) {
	for _, c := range corpora {
		f.Add(c.text, uint8(len(c.text)))
		f.Add(c.text, uint8(0))
	}
	f.Add(`{"text":" du é","tokens":[{"form":"de","start":5,"end":7},{"form":"le","start":5,"end":7},{"form":"é","start":8,"end":10}]}`, uint8(0))
	f.Add(`{"tokens":[{"text":"`, uint8(0))
	f.Add("# a comment and no row", uint8(0))
	f.Add("word,tag\na,b\n,\uFEFF\na,b\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		r := corpus.Reader{Format: formats[int(choice)%len(formats)], Content: corpus.Content(choice / 16 % 3)}
		for s, err := range r.Sentences("f", strings.NewReader(text)) {
			if err != nil {
				return
			}
			for _, token := range s.Tokens {
				if token.Form == "" || s.Slice(token.Start, token.End) != token.Form && len(s.Multiwords) == 0 {
					t.Fatalf("token %+v of %q", token, s.Text)
				}
			}
			s.Unspaced()
			for _, name := range s.LayerNames() {
				if values := s.Layer(name); len(values) != len(s.Tokens) {
					t.Fatalf("%d tokens have %q as %s", len(s.Tokens), values, name)
				}
			}
			for _, format := range []corpus.Format{corpus.Slash, corpus.Tabular, corpus.CSV, corpus.Texts, corpus.Spans, corpus.CoNLLU, corpus.JSONL} {
				(&corpus.Writer{Format: format, Columns: corpus.Columns{"upos"}}).Append(nil, s)
			}
		}
	})
}
