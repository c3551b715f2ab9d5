package eval

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
)

// treebank writes a CoNLL-U sentence from tokens such as "du=de,le".
func treebank(tokens string) corpus.Source {
	var text strings.Builder
	id := 1
	for token := range strings.FieldsSeq(tokens) {
		form, parts, multiword := strings.Cut(token, "=")
		words := []string{form}
		if multiword {
			words = strings.Split(parts, ",")
			fmt.Fprintf(&text, "%d-%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", id, id+len(words)-1, form)
		}
		for _, word := range words {
			fmt.Fprintf(&text, "%d\t%s\t_\tX\t_\t_\t_\t_\t_\t_\n", id, word)
			id++
		}
	}
	return read(text.String())
}

func TestMultiwordTokens(t *testing.T) {
	for _, c := range []struct {
		gold, predicted string
		tokens, words   int // that are right
	}{
		{"Du=De,le pain", "Du=de,le pain", 2, 3},
		{"du=de,le pain", "du pain", 2, 1},
		{"du=de,le pain", "de le pain", 1, 3},
		{"xy=x,y z", "x yz=y,z", 0, 3},
		{"pq=q,p", "pq=p,q", 1, 1},
		{"pqr=p,q,r s", "p qrs", 0, 1},
	} {
		rows := must(Compare(t.Context(), treebank(c.gold), treebank(c.predicted), Options{})).Alignment
		if rows[0].Correct != c.tokens || rows[2].Correct != c.words {
			t.Errorf("%+v: got %d tokens and %d words", c, rows[0].Correct, rows[2].Correct)
		}
	}
}

func TestAlignmentAgainstSets(t *testing.T) {
	type item struct {
		level      int // an index into Report.Alignment
		start, end int
		tag        string
	}
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.IntRange(1, 30).Draw(t, "length")
		divide := func() (corpus.Source, map[item]bool) {
			text, items := "", map[item]bool{}
			for start, sentence := 0, 0; start < length; {
				end := min(length, start+rapid.IntRange(1, 3).Draw(t, "word"))
				tag := rapid.SampledFrom([]string{"N", "V"}).Draw(t, "tag")
				text += strings.Repeat("字", end-start) + "/" + tag + " "
				items[item{0, start, end, ""}], items[item{2, start, end, ""}], items[item{3, start, end, tag}] = true, true, true
				start = end
				if end == length || rapid.Bool().Draw(t, "stop") {
					text, items[item{1, sentence, end, ""}], sentence = text+"\n", true, end
				}
			}
			return read(text), items
		}
		gold, wanted := divide()
		predicted, got := divide()
		var want [4]counts
		for it := range wanted {
			want[it.level].gold++
			if got[it] {
				want[it.level].correct++
			}
		}
		for it := range got {
			want[it.level].predicted++
		}
		rows := must(Compare(t.Context(), gold, predicted, Options{})).Alignment
		for level, c := range want {
			if row := rows[level]; (counts{row.Gold, row.Predicted, row.Correct}) != c {
				t.Fatalf("got %+v, want %+v", row, c)
			}
		}
	})
}

func TestOtherText(t *testing.T) {
	for predicted, want := range map[string]string{
		"a/X b/X\nd/X":      `text:2: found "d", expected "c" as at text:2`,
		"a/X b/X":           `text:2: found "c" after the end of the prediction`,
		"":                  `text:1: found "a" after the end of the prediction`,
		"a/X b/X\nc/X\nd/X": `text:3: found "d" after the end of the gold corpus`,
		"a/X b/X c/X d/X":   `text:1: found "d" after the end of the gold corpus`,
	} {
		if _, err := Compare(t.Context(), read("a/X b/X\nc/X"), read(predicted), Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", predicted, err, want)
		}
	}
}

func TestOfficialScores(t *testing.T) {
	const folder = "../../../shared/corpora/cs_pud/"
	official, err := os.ReadFile(folder + "official-scores.txt")
	if err != nil {
		t.Skip("the Czech PUD treebank is not at hand:", err)
	}
	var reader corpus.Reader
	rows := must(Compare(t.Context(), reader.Files(folder+"gold.conllu"), reader.Files(folder+"udpipe.conllu"), Options{ByColumn: true})).Alignment
	if len(rows) != 6 {
		t.Fatalf("got %d rows, want 6", len(rows))
	}
	for _, row := range rows {
		line := fmt.Sprintf("\n%-11s|%10s |%10s |%10s |", row.Name, percent(row.Precision), percent(row.Recall), percent(row.F1))
		if row.AlignedAccuracy != nil {
			line += fmt.Sprintf("%10s", percent(*row.AlignedAccuracy))
		}
		if !strings.Contains(string(official), line) {
			t.Errorf("the official table lacks%s", line)
		}
	}
}
