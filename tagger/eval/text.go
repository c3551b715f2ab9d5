package eval

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// The text report stays short enough to read; JSON and HTML list every tag.
const (
	tagsInText       = 50
	confusionsInText = 10
)

// WriteText writes the report as tables of percentages.
func (r *Report) WriteText(w io.Writer) error {
	tags := rowSection("Tags", "tag", r.Tags[:min(len(r.Tags), tagsInText)])
	if len(r.Tags) > tagsInText {
		tags.Title = fmt.Sprintf("The commonest %d of %d tags", tagsInText, len(r.Tags))
	}
	confusions := section{"Commonest confusions", []string{"gold", "predicted", "words"}, 2, nil}
	for _, c := range r.Confusions[:min(len(r.Confusions), confusionsInText)] {
		confusions.add(c.Gold, c.Predicted, strconv.Itoa(c.Count))
	}
	var text strings.Builder
	text.WriteString(strings.Join(r.about(), "\n") + "\n")
	for _, s := range append(append(withRows(r.scoreSection()), r.overview()...), withRows(tags, confusions)...) {
		s.writeText(&text)
	}
	_, err := io.WriteString(w, textio.Printable(text.String()))
	return err
}

// writeText sets names to the left and numbers to the right, which text/tabwriter cannot.
func (s section) writeText(text *strings.Builder) {
	text.WriteString("\n")
	if s.Title != "" {
		text.WriteString(s.Title + "\n")
	}
	rows, widths := append([][]string{s.Header}, s.Rows...), make([]int, len(s.Header))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columnsOf(cell))
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-columnsOf(cell)); i < s.Labels {
				line += cell + padding + "  "
			} else {
				line += padding + cell + "  "
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// columnsOf is about how wide a terminal draws text.
func columnsOf(text string) (n int) {
	for _, r := range text {
		n++
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			n++
		}
	}
	return n
}
