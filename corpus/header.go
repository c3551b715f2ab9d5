package corpus

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// The names that spreadsheets give their columns, in lower case and without punctuation.
var (
	wordNames     = strings.Fields("word words token tokens form wordform text term wort mot palabra parola palavra woord слово 词 詞 词语 単語")
	tagNames      = strings.Fields("tag tags predicted label labels pos postag upos xpos partofspeech ner nertag entity chunk class category wortart étiquette etiquette etiqueta тег 词性 詞性 标签 品詞")
	sentenceNames = strings.Fields("sentence sent sentenceid sentid sentenceno sentno sentencenumber sentenceidx sentenceindex sid satz phrase frase 句子")
)

// header holds the indices of the named columns, or -1.
type header struct{ word, tag, sentence int }

var noHeader = header{-1, -1, -1}

func plainName(cell string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` _-#.:"`, r) {
			return -1
		}
		return r
	}, strings.ToLower(cell))
}

// findHeader reports whether a row names the columns. It does if it names the words
// and the tags or sentences. Given the row below a first row, it also does if it
// names the words and, unlike that row, ends in small letters.
func findHeader(cells, below []string) (h header, found bool) {
	h = noHeader
	for i, cell := range cells {
		switch name := plainName(cell); {
		case h.word < 0 && slices.Contains(wordNames, name):
			h.word = i
		case slices.Contains(tagNames, name):
			h.tag = i
		case h.sentence < 0 && slices.Contains(sentenceNames, name):
			h.sentence = i
		}
	}
	endsSmall := func(row []string) bool { return strings.ContainsFunc(row[len(row)-1], unicode.IsLower) }
	if h.word >= 0 && (h.tag >= 0 || h.sentence >= 0 || len(cells) > 1 && len(below) > 1 && endsSmall(cells) && !endsSmall(below)) {
		return h, true
	}
	return noHeader, false
}

// isSpreadsheet reports whether the start of a file has a header, or quotes around
// every cell, that only the reader of CSV can follow.
func isSpreadsheet(sample string) bool {
	if first, _ := textio.CutLine(sample); len(first) > 6 && first[0] == '"' && first[1] != '\t' && strings.Contains(first, "\"\t\"") && strings.HasSuffix(trimRow(first), `"`) {
		return true
	}
	for range 5 { // there may be a title above it
		var line string
		line, sample = textio.CutLine(sample)
		for _, delimiter := range []string{",", ";", "\t"} {
			if h, found := findHeader(strings.Split(line, delimiter), nil); found {
				return delimiter != "\t" || h.sentence >= 0 || strings.HasPrefix(line, `"`)
			}
		}
	}
	return false
}

// column returns the index of the column that the header gives a name, or -1.
func (l *layout) column(name string) int {
	return slices.IndexFunc(strings.Split(l.header, "\t"), func(cell string) bool { return plainName(cell) == plainName(name) })
}

// tagColumns counts the columns that the header names as tags.
func (l *layout) tagColumns() (n int) {
	for cell := range strings.SplitSeq(l.header, "\t") {
		if slices.Contains(tagNames, plainName(cell)) {
			n++
		}
	}
	return n
}
