package corpus_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// retag gives every token of text the same tag, and writes it in its own format.
func retag(t *testing.T, name, text, tag string, w corpus.Writer) string {
	var out []byte
	for block, err := range (corpus.Reader{Content: corpus.Untagged}).Blocks(name, strings.NewReader(text)) {
		if err != nil {
			t.Fatal(err)
		}
		w.Format = block.Format().Output()
		for s, err := range block.Sentences() {
			if err != nil {
				t.Fatal(err)
			}
			for i := range s.Tokens {
				s.Tokens[i].Tag = tag
			}
			out = w.Append(out, s)
		}
	}
	return string(out)
}

func TestRetaggingChangesOnlyTheTags(t *testing.T) {
	for _, c := range []struct {
		name, text, tag string
		columns         corpus.Columns
		want            string
	}{
		{"f", rows("# sent_id = 1", "1-2 du", "1 de A B F=1", "2 le A B", "2.1 x A", ""), "U\tX", corpus.Columns{"upos", "xpos"},
			rows("# sent_id = 1", "1-2 du", "1 de U X F=1", "2 le U X", "2.1 x A", "")},
		{"f", rows("1 a A B", ""), "X", corpus.Columns{"xpos"}, rows("1 a A X", "")},
		{"f.tsv", "# doc 1\na\tOLD\n\nb\tOLD\n", "T", nil, "# doc 1\na\tOLD\tT\n\nb\tOLD\tT\n\n"},
		{"f.tsv", "a\t_\nb\t_\n", "T", nil, "a\tT\nb\tT\n\n"},
		{"f.tsv", "a\nb\n", "T", nil, "a\tT\nb\tT\n\n"},
		{"f.tsv", "-DOCSTART- -X- O\n\na P Q\n", "T", nil, "-DOCSTART- -X- O O\n\na P Q T\n\n"},
		{"f.tsv", "a P Q\n", "T", corpus.Columns{"2"}, "a T Q\n\n"},
		{"f.csv", "id,word,tag\n7,a,X\n", "T", nil, "id\tword\ttag\tpredicted\n7\ta\tX\tT\n\n"},
		{"f.tsv", "word\ttag\tnote\na\tGOLD\t_\n", "T", nil, "word\ttag\tnote\na\tGOLD\tT\n\n"},
		{"f", "# global.columns = ID FORM UPOS LEMMA\n1\ta\tOLD\tl\n", "U\tX", corpus.Columns{"upos", "xpos"}, "# global.columns = ID FORM UPOS LEMMA\n1\ta\tU\tl\n\n"},
		{"f", "# global.columns = ID FORM\n1-2\tab\n1\ta\n2\tb\n", "O", corpus.Columns{"ner"}, "# global.columns = ID FORM MISC\n1-2\tab\t_\n1\ta\tNER=O\n2\tb\tNER=O\n\n"},
		{"f", "# rank = 1\n# probability = 0.1\n# rank = high\n1\ta\t_\tA\t_\t_\t_\t_\t_\tA=b|Confidence=0.5000|Unknown=Yes\n2\tb\t_\tA\t_\t_\t_\t_\t_\tConfidence=high\n", "T", corpus.Columns{"upos"},
			"# rank = high\n1\ta\t_\tT\t_\t_\t_\t_\t_\tA=b\n2\tb\t_\tT\t_\t_\t_\t_\t_\tConfidence=high\n\n"},
		{"f", "a\tDT\t0.5000\t_\tknown\n", "T", nil, "a\tDT\tT\n\n"},
		{"f", "<text>\n<s>\na\n</s>\n\n<s>\nb\n</s>\n</text>\n", "T", nil, "<text>\n<s>\na\tT\n</s>\n\n<s>\nb\tT\n</s>\n</text>\n"},
		{"f.tsv", "word\ttag\na\tX\n \tX\n", "T\tU", nil, "word\ttag\tpredicted\tpredicted_2\na\tX\tT\tU\n \tX\t_\t_\n\n"},
		{"f.jsonl", `{"spans":[1],"tokens":[{"lemma":"be","form":"is"}]}`, "T", nil,
			`{"text":"is","tokens":[{"form":"is","tag":"T","start":0,"end":2,"char_start":0,"char_end":2,"lemma":"be"}],"spans":[1]}` + "\n"},
		{"f.jsonl", `{"id":7,"text":"é b","tokens":["é","b"]}`, "T", nil, `{"text":"é b","tokens":[` +
			`{"form":"é","tag":"T","start":0,"end":2,"char_start":0,"char_end":1},{"form":"b","tag":"T","start":3,"end":4,"char_start":2,"char_end":3}],"id":7}` + "\n"},
	} {
		if got := retag(t, c.name, c.text, c.tag, corpus.Writer{Columns: c.columns}); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestWrittenSentencesReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	forms := []string{"a", "#", "#go", "/", "1/2", "_", `"`, "\\", "é", "𠮷", "10 000", "a\tb", "a\nb", "<b>", "-", "1", "# a", "=1+1", ","}
	tags := []string{"X", "B-PER", "$", "_X", ","}
	sameButForSpaces := func(a, b corpus.Token) bool {
		return slices.Equal(strings.Fields(a.Form), strings.Fields(b.Form)) && a.Tag == b.Tag
	}
	for _, format := range []corpus.Format{corpus.Slash, corpus.Tabular, corpus.CSV, corpus.CoNLLU, corpus.JSONL} {
		for range 300 {
			var want []*corpus.Sentence
			var file []byte
			w := corpus.Writer{Format: format, Columns: corpus.Columns{"upos"}}
			for range 1 + r.IntN(3) {
				var words, labels []string
				for range 1 + r.IntN(4) {
					words, labels = append(words, forms[r.IntN(len(forms))]), append(labels, tags[r.IntN(len(tags))])
				}
				want = append(want, corpus.NewSentence(words, labels))
				file = w.Append(file, want[len(want)-1])
			}
			for s, err := range (corpus.Reader{Format: format, Columns: w.Columns}).Sentences("f", bytes.NewReader(file)) {
				if err != nil || len(want) == 0 || !slices.EqualFunc(s.Tokens, want[0].Tokens, sameButForSpaces) {
					t.Fatalf("%s: %q read back as %v, %v", format, file, s, err)
				}
				want = want[1:]
			}
			if len(want) > 0 {
				t.Fatalf("%s: %q lost a sentence", format, file)
			}
		}
	}
}

func TestALongLineIsOneLineOfOutput(t *testing.T) {
	const n = 40000
	text := strings.Repeat(" ", 70000) + strings.Repeat("é b ", n) + "\n\nz\n"
	for _, format := range []corpus.Format{corpus.Tokens, corpus.JSONL} {
		var out []byte
		for block := range (corpus.Reader{Format: corpus.Tokens}).Blocks("f", strings.NewReader(text)) {
			for s := range block.Sentences() {
				out = (&corpus.Writer{Format: format}).Append(out, s)
			}
		}
		lines := strings.Split(string(out), "\n")
		if len(lines) != 4 {
			t.Fatalf("%s: %d lines, want 3", format, len(lines)-1)
		}
		if format == corpus.Tokens && lines[0]+" " != strings.Repeat("é b ", n) {
			t.Error("the tokens changed")
		}
		var object struct {
			Tokens []struct {
				End     int
				CharEnd int `json:"char_end"`
			}
		}
		if err := json.Unmarshal([]byte(lines[0]), &object); format == corpus.JSONL &&
			(err != nil || len(object.Tokens) != 2*n || object.Tokens[2*n-1].End != 70000+5*n-1 || object.Tokens[2*n-1].CharEnd != 70000+4*n-1) {
			t.Errorf("%d tokens, or wrong offsets: %v", len(object.Tokens), err)
		}
	}
}

func TestUnspaced(t *testing.T) {
	s := corpus.NewSentence([]string{"我", "们", "学", "中", "文"}, []string{"B-PRON", "E-PRON", "S-VERB", "B-NOUN", "I-NOUN"}).Unspaced()
	want := []corpus.Token{{Form: "我们", Tag: "PRON", End: 6}, {Form: "学", Tag: "VERB", Start: 6, End: 9}, {Form: "中文", Tag: "NOUN", Start: 9, End: 15}}
	if s.Text != "我们学中文" || !slices.Equal(s.Tokens, want) {
		t.Errorf("got %q, %v", s.Text, s.Tokens)
	}
}

func TestAZeroWriterWritesTheSentencesOwnColumns(t *testing.T) {
	text := rows("1 a X Y", "2 b _ Z", "")
	w := corpus.Writer{Format: corpus.CoNLLU}
	if got := string(w.Append(nil, first(t, corpus.Reader{}, "f", text))); got != text {
		t.Errorf("got %q, want %q", got, text)
	}
	if got := string(w.Append(nil, corpus.NewSentence([]string{"a"}, []string{"T"}))); !strings.Contains(got, "1\ta\t_\t_\tT\t") {
		t.Errorf("got %q, want the tag in XPOS", got)
	}
}

func TestChangedTokensAreWritten(t *testing.T) {
	changes := []func(*corpus.Sentence){
		func(s *corpus.Sentence) { s.Tokens = s.Tokens[:1] },
		func(s *corpus.Sentence) { s.Tokens = s.Tokens[1:] },
		func(s *corpus.Sentence) { s.Tokens = append(s.Tokens, corpus.Token{Form: "new", Tag: "N"}) },
		func(s *corpus.Sentence) { s.Tokens[2].Form = "changed" },
		func(s *corpus.Sentence) { slices.Reverse(s.Tokens) },
	}
	for _, text := range []string{rows("1-2 du", "1 de X", "2 le Y", "3 c Z"), "a\tX\nb\tY\nc\tZ\n", "a/X b/Y c/Z\n", `{"tokens":["a","b","c"],"tags":["X","Y","Z"]}`} {
		for _, format := range []corpus.Format{corpus.Slash, corpus.Tabular, corpus.CSV, corpus.CoNLLU, corpus.JSONL} {
			for n, change := range changes {
				r := corpus.Reader{Columns: corpus.Columns{"upos"}}
				s := first(t, r, "f", text)
				s.Spans = []spans.Span{{Type: "X", Start: 1, End: 3}}
				change(s)
				written := (&corpus.Writer{Format: format}).Append(nil, s)
				r.Format = format
				if back := first(t, r, "f", string(written)); !slices.EqualFunc(back.Tokens, s.Tokens, func(a, b corpus.Token) bool { return a.Form == b.Form && a.Tag == b.Tag }) {
					t.Errorf("change %d of %q is written as %q", n, text, written)
				}
			}
		}
	}
}
