package corpus_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

// A file to be tagged is prose, unless its first paragraph plainly shows another format.
func TestProseIsToldFromCorpora(t *testing.T) {
	for want, texts := range map[corpus.Format][]string{
		corpus.Text: {
			"", "Hello world\n", "FED RAISES RATES\nOIL PRICES FALL\n", "Plan A\nPlan B\n", "Visit the UK\nLeave the EU\n", "and/or\n",
			"src/main.go\ndocs/index.md\n", "TCP/IP I/O\n", "MAX_SIZE MIN_SIZE\n", "# Title\n\n1 cup flour\n2 cups milk\n", "1\tMix it all well.\n2\tBake it for long.\n",
			"\tIt was late.\n\tWe left.\n", "word, phrase, or sentence\nis what we ask\n", "Hello,text\n", "{not JSON}\n", `{"id": 1}` + "\n",
			"<p>\nSome words here.\n</p>\n", "We left .\nThey came .\nIt rained .\n", "Yes\nNo\n", "1/2 3/4\n",
		},
		corpus.Tabular: {
			"Al NNP B-PER\nleft VBD O\n", "Melbourne NP B-LOC\n", "-DOCSTART- -X- O\n\nEU NNP I-ORG\n", "Hi\tINTJ\n", "a\t_\nb\t_\n", "ran\t然\ner\t而\n",
			"the at\ndog nn\n. .\n", "1\tAl\tO\n", "<s>\nHi\n</s>\n", "The_DT\ndog_NN\n._.\n", "I\tPRON\t1.0000\t_\tknown\n",
		},
		corpus.Slash:  {"She/PRON left/VERB\n", "the/at dog/nn ran/vbd ./.\n", "0.9\tHi/INTJ\n", "the_DT dog_NN\n"},
		corpus.CSV:    {"word,tag\na,X\n", "She,PRON\nleft,VERB\n"},
		corpus.Texts:  {"id,text\n1,We went home.\n", "review\tstars\nGood boots.\t5\n"},
		corpus.JSONL:  {`{"id":1,"text":"Hi"}` + "\n"},
		corpus.CoNLLU: {"# global.columns = ID FORM\n1\ta\n", "# rank = 1\n# probability = 1\n" + rows("1 a X")},
	} {
		for _, text := range texts {
			for block, err := range (corpus.Reader{Content: corpus.Untagged}).Blocks("f.txt", strings.NewReader(text+"\n")) {
				if err != nil || block.Format() != want {
					t.Errorf("%q is not read as %s, but: %v %s", text, want, err, read(corpus.Reader{Content: corpus.Untagged}, "f.txt", strings.NewReader(text)))
				}
				break
			}
		}
	}
}

func TestAStreamIsReadOnce(t *testing.T) {
	source := corpus.Reader{}.Sentences("f", strings.NewReader("a/X\nb/X\n"))
	var errs []error
	for range 2 {
		for _, err := range source {
			errs = append(errs, err)
			break
		}
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], corpus.ErrReadOnce) {
		t.Errorf("two passes start with %v", errs)
	}
}
