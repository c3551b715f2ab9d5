package corpus

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The names that spreadsheets give their columns, in lower case and without punctuation.
var (
	wordNames = strings.Fields("word words token tokens form wordform text term wort mot palabra parola palavra woord слово 词 詞 词语 単語")
	tagNames  = strings.Fields("tag tags predicted label labels pos postag postags upos xpos partofspeech ner nertag nertags entity chunk chunktags " +
		"bio iob class category wortart étiquette etiquette etiqueta тег 词性 詞性 标签 品詞")
	lemmaNames    = strings.Fields("lemma lemmas lemme lema лемма")
	sentenceNames = strings.Fields("sentence sent sentenceid sentid sentenceno sentno sentencenumber sentenceidx sentenceindex sid satz phrase frase 句子")
	textNames     = strings.Fields("text texts texte texto testo tekst текст 文本 内容 评论 本文 fulltext reviewtext commenttext tweettext " +
		"sentence review comment comments content body message tweet description abstract feedback response answer utterance")
)

func plainName(cell string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` _-#.:"`, r) {
			return -1
		}
		return r
	}, norm.NFC.String(strings.ToLower(cell)))
}

// sameName reports whether a user who asks for a name means a heading. So "ner" finds "NER_tags".
func sameName(heading, name string) bool {
	heading, name = plainName(heading), plainName(name)
	return name != "" && (heading == name || heading == name+"tags" || name == "lemma" && slices.Contains(lemmaNames, heading))
}

func namesTags(heading string) bool { return slices.Contains(tagNames, plainName(heading)) }

// takeHeader reports whether row n names the columns, and if so takes their roles from it.
// It does if it names the words and the tags, lemmas or sentences. A first row also does if
// it names the words and, unlike the row below, ends in small letters.
func (l *layout) takeHeader(rows [][]string, n int) bool {
	h := newLayout(l.separator)
	h.word, h.width, h.delimiter = none, len(rows[n]), l.delimiter
	for i, cell := range rows[n] {
		h.names = append(h.names, strings.ToLower(strings.TrimSpace(cell)))
		switch name := plainName(cell); {
		case (h.word == none || h.names[h.word] == "text") && slices.Contains(wordNames, name):
			h.word = i
		case slices.Contains(tagNames, name):
			h.tag = i
		case h.lemma == none && slices.Contains(lemmaNames, name):
			h.lemma = i
		case h.sentence == none && slices.Contains(sentenceNames, name):
			h.sentence = i
		case name == "id":
			h.id = i
		}
	}
	endsSmall := func(row []string) bool { return strings.ContainsFunc(row[len(row)-1], unicode.IsLower) }
	standsOut := n == 0 && h.width > 1 && len(rows) > 1 && len(rows[1]) > 1 && endsSmall(rows[0]) && !endsSmall(rows[1])
	alone := n == 0 && h.width == 1 && l.delimiter != 0
	if h.word == none || h.tag == none && h.lemma == none && h.sentence == none && !standsOut && !alone {
		return false
	}
	if h.tag == none {
		h.chooseLastTag()
	}
	h.xml = l.xml
	*l = h
	return true
}

// isSpreadsheet reports whether a file starts with a header, or with quotes around every
// cell, that only the reader of CSV can follow.
func (s *sample) isSpreadsheet() bool {
	for n, row := range s.rows[:min(len(s.rows), 5)] { // there may be a title above the header
		if n == 0 && len(row) > 6 && row[0] == '"' && row[1] != '\t' && strings.Contains(row, "\"\t\"") && strings.HasSuffix(row, `"`) {
			return true
		}
		for _, delimiter := range []string{",", ";", "\t"} {
			var l layout
			if strings.Contains(row, delimiter) && !s.isProse(row, delimiter) && l.takeHeader([][]string{strings.Split(row, delimiter)}, 0) {
				return delimiter != "\t" || l.sentence != none || row[0] == '"' || n > 0
			}
		}
	}
	return s.hasTagsAfter(",") || s.hasTagsAfter(";")
}

// hasTagsAfter reports whether most rows are a word and a tag with a delimiter between them.
func (s *sample) hasTagsAfter(delimiter string) bool {
	return len(s.rows) > 1 && s.most(func(row string) bool {
		cells := strings.Split(row, delimiter)
		if len(cells) < 2 || strings.ContainsAny(row, " \t") || looksTagged(cells[0]+delimiter+cells[1]) {
			return false
		}
		return (isPunctuation(cells[0]) || !looksLikeTag(cells[0])) && looksLikeTag(cells[1])
	})
}

// isProse reports whether a line that might be a header is better read as text to be tagged,
// as "word, phrase, or sentence" is.
func (s *sample) isProse(header, delimiter string) bool {
	return s.content == Untagged && !s.hinted && (strings.Contains(header, delimiter+" ") || header == s.rows[len(s.rows)-1])
}
