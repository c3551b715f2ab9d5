package corpus_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// read shows a corpus as "word|TAG word|TAG; next sentence", or its error.
func read(r corpus.Reader, name string, in io.Reader) string {
	var sentences []string
	for s, err := range r.Sentences(name, in) {
		if err != nil {
			return err.Error()
		}
		var tokens []string
		for _, t := range s.Tokens {
			tokens = append(tokens, t.Form+"|"+strings.ReplaceAll(t.Tag, "\t", "+"))
		}
		if s.Raw != corpus.Tokenised {
			tokens = strings.FieldsFunc(s.Text, tokenize.IsSpace)
		}
		sentences = append(sentences, strings.Join(tokens, " "))
	}
	return strings.Join(sentences, "; ")
}

// rows makes CoNLL-U of lines such as "1 form UPOS XPOS FEATS", with ~ for a space.
func rows(lines ...string) string {
	for i, line := range lines {
		if f := append(strings.Fields(line), "_", "_", "_"); line != "" && line[0] != '#' {
			lines[i] = strings.ReplaceAll(strings.Join([]string{f[0], f[1], "lemma", f[2], f[3], f[4], "0", "dep", "_", "_"}, "\t"), "~", " ")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

var corpora = []struct {
	name, text string
	reader     corpus.Reader
	want       string
}{
	{name: "slashes.txt", text: "1/2/NUM  //SYM\nso/_\tgo/X\n", want: "1/2|NUM /|SYM; so| go|X"},
	{name: "stanford", text: "a_b_DT and/or_CC\n", want: "a_b|DT and/or|CC"},
	{name: "one", text: "a/X\n", want: "a|X"},
	{name: "hashes", text: "# note = 1\n#\tSYM\n#go\tX\n\n10 000\tNUM\n", want: "#|SYM #go|X; 10 000|NUM"},
	{name: "header.tsv", text: "Word\tTag\na\tX\nb\t_\n", want: "a|X b|"},
	{name: "spaces", text: "-DOCSTART- -X- O\n\n# # B-NP\nb  NN  I-NP\n\nc VB O\n", want: "#|B-NP b|I-NP; c|O"},
	{name: "second", text: "a DT B-NP\nb NN I-NP\n", reader: corpus.Reader{Columns: corpus.Columns{"2"}}, want: "a|DT b|NN"},
	{name: "ranges", text: rows("# c", "1-2 du", "1 de ADP", "2 le DET D", "2.1 x X", "", "1 10~000 NUM", "2 gap _ NN"), want: "de|ADP+_ le|DET+D; 10 000|NUM+_ gap|"},
	{name: "feats", text: rows("1 a X Y F=1", "2 b X Y"), reader: corpus.Reader{Columns: corpus.Columns{"upos", "feats"}}, want: "a|X+F=1 b|X+_"},
	{name: "json", text: `{"id":1,"tokens":[{"form":"é\"","tag":"X"},{"form":"b","tag":null}]}` + "\n", want: `é"|X b|`},
	{name: "plain.csv", text: "a,X\n\",\",Y\n,\nb,Z\n", want: "a|X ,|Y; b|Z"},
	{name: "TITLE.CSV", text: "My corpus;;\n;;\nTag;Word;Note\nX;a,b;\n;;\nY;c;fine\n", want: "a,b|X; c|Y"},
	{name: "numbered.csv", text: "Sentence #,Word,POS,Tag\nSentence: 1,a,DT,O\n,b,NN,B-X\nSentence: 2,c,NN,O\n", want: "a|O b|B-X; c|O"},
	{name: "no extension", text: "Sentence;Word;Tag\n1;a;X\n2;b;Y\n", want: "a|X; b|Y"},
	{name: "sheet.txt", text: "sentence_id\tword\ttag\n1\ta\tX\n2\tb\tY\n", want: "a|X; b|Y"},
	{name: "excel.txt", text: "\"\"\"\"\tX\n\",\"\tY\n\"\tZ\n", want: `"|X ,|Y "|Z`},
	{name: "quoted.tsv", text: "\"ab\"\t\"X\"\n\"c\"\t\"Y\"\n", want: "ab|X c|Y"},
	{name: "gold.csv", text: "Word,Gold\nword,X\n", want: "word|X"},
	{name: "named", text: "word\tUPOS\txpos\na\tDET\tDT\n", reader: corpus.Reader{Columns: corpus.Columns{"upos"}}, want: "a|DET"},
	{name: "decomposed", text: "e\u0301/Pre\u0301p\n", want: "e\u0301|Pr\u00e9p"},
	{name: "tie", text: "and/or_CC\nthe_DT dog_NN\n", want: "and/or|CC; the|DT dog|NN"},
	{name: "segmented", text: "我们  学习\n中文 很 好\n", reader: corpus.Reader{Content: corpus.Segmented}, want: "我们| 学习|; 中文| 很| 好|"},
	{name: "tokens", text: "go\u2028now\u00a0ok x\n", reader: corpus.Reader{Format: corpus.Tokens}, want: "go| now\u00a0ok| x|"},
	{name: "lone quote", text: "sentence_id\tword\ttag\n1\t\"\tP\n1\thi\tI\n1\t\"\tP\n2\tme\tN\n", want: `"|P hi|I "|P; me|N`},
	{name: "commas", text: "a,DT\nb,NN\n\nc,NN\n", want: "a|DT b|NN; c|NN"},
	{name: "formula.csv", text: "'=1+1,X\n's,Y\n", want: "=1+1|X 's|Y"},
	{name: "one a line", text: "a_X\nb_c_Y\n\nd_X\n", want: "a|X b_c|Y; d|X"},
	{name: "one a line, named", text: "a/X\nb/Y\n./P\n", reader: corpus.Reader{Format: corpus.Slash}, want: "a|X b|Y .|P"},
	{name: "confident", text: "a\tX\t1.0000\t_\tknown\nb\tY\t0.5000\tX:0.4000\tunknown\n", want: "a|X b|Y"},
	{name: "ranked", text: "# rank = 1\n# probability = 0.9\na\tX\n\n# rank = 2\n# probability = 0.1\na\tY\n\n", want: "a|X"},
	{name: "ranked lines", text: "0.9\ta/X\n1e-05\ta/Y\n\n1\tb/X c/Y\n", want: "a|X; b|X c|Y"},
	{name: "treetagger", text: "Cats\tNNS\tcat\n.\tSENT\t.\nzorb\tVV\t<unknown>\n", want: "Cats|NNS .|SENT; zorb|VV"},
	{name: "vertical", text: "<text id=\"a\">\n<s>\ncats\tN\tcat\n<g/>\n<\tS\t<\n</s>\n</div>\n<s n=\"2\">\ngo\tV\tgo\n</s>\n</text>\n", want: "cats|N <|S; go|V"},
	{name: "numbered", text: "# sent_id = a\n# text = Al ran\n1\tAl\tB-PER\t-\tbob\n2\tran\tO\t-\t-\n\n1\t2\tO\t-\t-\n", want: "Al|B-PER ran|O; 2|O"},
	{name: "nested", text: "#\tsource\n1\tAl\tB-PER\tO\n2\tran\tO\tO\n", want: "Al|B-PER ran|O"},
	{name: "numbered, tagged again", text: "1\tAl\tB-PER\t-\tbob\tO\n2\tran\tO\t-\t-\tO\n", want: "Al|O ran|O"},
	{name: "nested, tagged again", text: "1\tAl\tB-PER\tO\tNNP\n2\tran\tO\tO\tVBD\n", want: "Al|NNP ran|VBD"},
	{name: "numbered, with a prediction", text: "1\tAl\tB-PER\tB-LOC\n2\tran\tO\tO\n", want: "Al|B-LOC ran|O"},
	{name: "treetagger, tagged again", text: "Cats\tNNS\tcat\tN\n.\tSENT\t.\tP\nran\tVV\tran\tV\n", want: "Cats|N .|P; ran|V"},
	{name: "xpos alone", text: rows("1 Al _ B-PER", "2 ran _ O"), want: "Al|B-PER ran|O"},
	{name: "a tag with a space", text: "cook/B-Job\u00a0title a/O\n", want: "cook|B-Job title a|O"},
	{name: "ranked, to tag", text: "0.9\ta/X b/X\n0.1\ta/Y b/X\n\n", reader: corpus.Reader{Content: corpus.Untagged}, want: "a|X b|X"},
	{name: "numerals", text: "1\tNUM\n2\tNUM\n3\tNUM\n", want: "1|NUM 2|NUM 3|NUM"},
	{name: "plus", text: "# global.columns = ID FORM UPOS NER\n1\tAl\tX\tB-PER\n", want: "Al|X"},
	{name: "plus, by name", text: "# global.columns = FORM PARSEME:MWE UPOS\nAl\t*\tX\n", reader: corpus.Reader{Format: corpus.Tabular, Columns: corpus.Columns{"parseme:mwe"}}, want: "Al|*"},
	{name: "misc", text: "1\tAl\t_\tX\t_\t_\t_\t_\t_\tNER=B-PER\n2\tran\t_\tX\t_\t_\t_\t_\t_\t_\n", reader: corpus.Reader{Columns: corpus.Columns{"ner"}}, want: "Al|B-PER ran|O"},
	{name: "compounds", text: "[青山/ns  书店/n]nt  [/w  [a/x [b/y c/y]/m]n  ]/w\n", want: "青山|ns 书店|n [|w a|x b|y c|y ]|w"},
	{name: "wordless", text: "a\tO\n \tO\nb\tO\n", want: "a|O b|O"},
	{name: "wordless, spaced", text: "a O\nb O\n  O\nc O\n", want: "a|O b|O c|O"},
	{name: "replacement", text: "\uFFFD/X\n", want: "\uFFFD|X"},
	{name: "arrays", text: `{"tokens":["Al","ran"],"pos_tags":["N","V"],"ner_tags":["B-PER","O"],"langs":["en","en"]}` + "\n", want: "Al|B-PER ran|O"},
	{name: "an array", text: `{"words":["Al"],"pos_tags":["N"],"ner":[1]}` + "\n", reader: corpus.Reader{Columns: corpus.Columns{"pos_tags"}}, want: "Al|N"},
	{name: "doccano", text: `{"text":"No.","label":[]}` + "\n" + `{"text":"🙂 Zoë Lee, Alderman","label":[[11,16,"LOC"],[2,10,"PER"],[6,9,"X"]]}` + "\n",
		want: "No|O .|O; 🙂|O Zoë|B-PER Lee|I-PER ,|I-PER Alder|B-LOC man|O"},
	{name: "prodigy", text: `{"text":"Hi","answer":"reject"}` + "\n" + `{"text":"é Al","tokens":[{"text":"é","start":0,"end":1,"ws":true},{"text":"Al","start":2,"end":4}],` +
		`"spans":[{"start":2,"end":4,"label":"PER"}],"answer":"accept"}` + "\n" + `{"text":"Go","answer":"accept"}` + "\n", want: "é|O Al|B-PER; Go|O"},
	{name: "own spans", text: `{"text":"é Al","spans":[{"type":"PER","text":"Al","start":3,"end":5,"char_start":2,"char_end":4}]}` + "\n", want: "é|O Al|B-PER"},
	{name: "unspaced spans", text: `{"text":"李雨在家。","entities":[{"start_offset":0,"end_offset":2,"label":"PER"}]}` + "\n", want: "李|B-PER 雨|I-PER 在|O 家|O 。|O"},
	{name: "labels, not words", text: "Al B-PER\nleft O\n", reader: corpus.Reader{Content: corpus.Segmented}, want: "Al|B-PER left|O"},
	{name: "texts.csv", text: "Reviews;\nid;Review\n1;\"Good; very good.\"\n2;\n3;Bad\n", reader: corpus.Reader{Content: corpus.Untagged}, want: "Good; very good.; Bad"},
	{name: "texts.tsv", text: "a\tb\n\"Hi\" she said\tOne two three.\n", reader: corpus.Reader{Content: corpus.Untagged, TextColumn: "A"}, want: `"Hi" she said`},
	{name: "headless.csv", text: "7,We went home.\n8,So did they.\n", reader: corpus.Reader{Content: corpus.Untagged, TextColumn: "2"}, want: "We went home.; So did they."},
	{name: "spaced header", text: "word pos\na DT\nb NN\n", want: "a|DT b|NN"},
	{name: "restarts.csv", text: "id,word,tag\n1,a,X\n2,b,X\n1,c,X\n", want: "a|X b|X; c|X"},
	{name: "repeats.tsv", text: "id\tword\ttag\ns1\ta\tX\ns1\tb\tX\ns2\tc\tX\n", want: "a|X b|X; c|X"},
	{name: "unclosed.vrt", text: "<s>\na\tX\n<s>\nb\tX\n", want: "a|X; b|X"},
	{name: "confident, with commas", text: "a,DT,1.0000,_,known\nb,NN,1.0000,_,unknown\n", want: "a|DT b|NN"},
	{name: "saved again.csv", text: "a;X;1;_;known\nb;Y;0,5;X:0.4000;unknown\n", want: "a|X b|Y"},
	{name: "prose", text: "# Title\none\ntwo\n\nthree\n", reader: corpus.Reader{Content: corpus.Untagged}, want: "# Title one two; three"},
}

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	replace := func(old, new string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, new) }
	}
	variants := map[string]func(string) string{
		"clean": replace("", ""), "CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"), "trailing spaces": replace("\n", "  \n"),
		"extra blank lines": func(s string) string { return "\n" + strings.ReplaceAll(s, "\n\n", "\n\n \t\n\n") + "\n\n" },
		"BOM":               func(s string) string { return "\uFEFF" + s },
		"BOM inside":        replace("\n\n", "\n\n\uFEFF"),
		"no final newline":  func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
		"gzip": func(s string) string {
			var b bytes.Buffer
			w := gzip.NewWriter(&b)
			io.WriteString(w, s)
			w.Close()
			return b.String()
		},
	}
	for _, c := range corpora {
		for variant, change := range variants {
			for _, in := range []io.Reader{strings.NewReader(change(c.text)), iotest.OneByteReader(strings.NewReader(change(c.text)))} {
				if got := read(c.reader, c.name, in); got != c.want {
					t.Errorf("%s, %s: got %q, want %q", c.name, variant, got, c.want)
				}
			}
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"f", rows("1 a X", "2 b X") + "3\tc\t_\tX\t_\t_\t0\tdep\t_\n", "f:3: found 9 columns, expected the 10"},
		{"f", rows("1 a X", "1 b X"), "f:2: found the ID 1, expected 2"},
		{"f", rows("1-3 ab", "1 a X", "2 b X"), "expected word 3 of a range"},
		{"f", "a/X b/Y\nc/X d/Y\ne/X oops f/Y\n", `f:3: found "oops", expected word/TAG`},
		{"f", "a\tX\nb\tY\nc\tX\nd\n", "f:4: found 1 columns"},
		{"f", "The dog runs.\nThe cat sleeps.\n", "the format is not recognised"},
		{"f", "a/X\nb\xe9/X\n", "f:2: found invalid UTF-8"},
		{"f", "1\tThe\tDET\n1\tdog\tNOUN\n1\tran\tVERB\n", "f:1: found numbers in the first column"},
		{"f", "\xff\xfea\x00/\x00X", "f:1: found bytes that are invalid"},
		{"f", rows("01 a X"), "f:1: found the ID"},
		{"f", "%PDF-1.7\n\xff", "f:1: found a PDF file"},
		{"f", "a\x00/\x00X\x00", "found a NUL byte"},
		{"f", "a/X " + strings.Repeat("b", 70000) + "/X", "limit of 64 KB"},
		{"f.jsonl", "{\"text\":\"a\"}\n{\"text\":\n", "f.jsonl:2: found"},
		{"f.csv", "word,tag\n\",P\nhi,I\n\",P\n", "f.csv:2: found a quote that runs over 3 rows"},
		{"f.tsv", "sentence\tword\ttag\n1\t\"a\tX\n1\tb\"\tX\n", "f.tsv:2: found a quote that runs over 2 rows"},
		{"f.csv", "id,title,note\n1,A good day out,We went home early.\n", `f.csv:1: found a table of texts, but not which column has them; the first row has "id", "title", "note"`},
		{"f.csv", "text\nHello there, my friend.\n", "f.csv:2: found 2 cells, expected 1"},
		{"f", "1 a _ X _ _ 0 root _ _\n", "f:1: found 1 columns, expected the 10 tab-separated"},
		{"f.csv", "id,gist\n1,Good\n2,Bad\n", `f.csv:1: found the headings "id", "gist"`},
		{"f.csv", "id,text\n1,Good, very good\n", "f.csv:2: found 3 cells, expected 2"},
		{"f", "1\ta\tX\n2\tb\tX\n3\tc\tX\n1\td\tX\n", `f:4: found "1", expected the number of the row`},
		{"f", `{"tokens":["a"],"ner_tags":[3]}`, "f:1: found the label 3 in \"ner_tags\", expected a name"},
		{"f", `{"tokens":["a"],"tags":["X"]}` + "\n" + `{"tokens":["a","b"],"tags":["X"]}`, `f:2: found 1 values in "tags", expected one for each of the 2`},
		{"f", `{"text":"ab","label":[[0,3,"X"]]}`, "f:1: found a span that ends at 3"},
		{"f", `{"text":"🙂 Al ran","spans":[{"start":3,"end":5,"label":"X","text":"Al"}]}`, "offsets count code points"},
		{"f", "\xff\xfea\x00/\x00X\x00\n\x00\x00\xd8/\x00X\x00", "f:2: found bytes that are invalid"},
		{"f", `[{"text":"Al left","label":[]},` + "\n" + `{"text":"Bo left","label":[]}]`, "f:1: found a JSON document"},
		{"f", "{\n \"text\": \"Al left\"\n}\n", "f:1: found a JSON document"},
		{"f.csv", "tokens,tags\n\"['a', 'b']\",\"['O', 'B-X']\"\n", "f.csv:1: found lists of words"},
		{"f.csv", "The dog runs.\nWe left, at last.\n", "found a table of texts, but not which"},
		{"f", "NN\ta\nN\tb\nV\tc\nN\td\nV\te\nN\tf\nN\tg\nV\th\nN\ti\nV\tj\n", "f:1: found tags in the first column"},
		{"f.tsv", "a.txt\t1\tPER\tAl Bo\t_ _\t0\t5\t0\t5\n", "f.tsv:1: found a list of spans"},
		{"f.csv", "word,tag\na,X\n,,Y\n", "f.csv:3: found 3 cells, expected 2"},
		{"f.csv", "a,X\n\"b\"c,Y\n", "f.csv:2: found a quote that opens"},
	} {
		if got := read(corpus.Reader{}, c.name, strings.NewReader(c.text)); !strings.Contains(got, c.want) {
			t.Errorf("got %.200q, want %q", got, c.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for encoding, c := range map[string][2]string{
		"GBK": {"\xd6\xd0", "中"}, "cp936": {"\xd6\xd0", "中"}, "Big5": {"\xa4\xa4", "中"},
		"Shift-JIS": {"\x92\x86", "中"}, "latin-1": {"\xe9", "é"}, "ISO-8859-1": {"\xe9", "é"},
	} {
		if got := read(corpus.Reader{Encoding: encoding}, "f", strings.NewReader(c[0]+"/X\n")); got != c[1]+"|X" {
			t.Errorf("%s: got %q", encoding, got)
		}
	}
	if got := read(corpus.Reader{Encoding: "gbk"}, "f", strings.NewReader("a/X\n\xd6 /X\n")); !strings.Contains(got, "f:2: found bytes") {
		t.Errorf("bad GBK: got %q", got)
	}
}

func TestAnOpenPipeIsAnswered(t *testing.T) {
	for format, text := range map[corpus.Format]string{"": "a\n\n", corpus.Lines: "a\n", corpus.Tokens: "a\n", corpus.Tabular: "a\n\n"} {
		r, w := io.Pipe()
		go io.WriteString(w, text)
		deadlock := time.AfterFunc(time.Minute, func() { w.CloseWithError(fmt.Errorf("%q waits for more", format)) })
		for _, err := range (corpus.Reader{Format: format, Content: corpus.Untagged}).Sentences("", r) {
			if err != nil {
				t.Error(err)
			}
			break
		}
		deadlock.Stop()
	}
}

func TestLongSentencesComeInTheSamePiecesHoweverTheyAreRead(t *testing.T) {
	for format, unit := range map[corpus.Format]string{corpus.Text: "Some words. ", corpus.Lines: "👨‍👩‍👧", corpus.Tokens: "é b ", corpus.Tabular: "a\tX\n"} {
		text := "first\tX\n\n" + strings.Repeat(unit, 150000/len(unit)) + "\n\nlast\tX\n"
		r := corpus.Reader{Format: format}
		whole := read(r, "f", strings.NewReader(text))
		if whole != read(r, "f", iotest.HalfReader(strings.NewReader(text))) || strings.Count(whole, ";") != 4 {
			t.Errorf("%s: %d pieces, or they depend on the reads", format, strings.Count(whole, ";")+1)
		}
		if format == corpus.Lines && strings.Count(whole, unit) != strings.Count(text, unit) {
			t.Error("a grapheme was cut")
		}
	}
}
