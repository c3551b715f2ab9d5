package eval

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Kind says what a mistake got wrong.
type Kind string

const (
	WrongTag   Kind = "tag"
	WrongWords Kind = "words" // the text was divided differently

	// Of whole entities, where the tags mark spans.
	Missed        Kind = "missed"   // nothing was predicted there
	Spurious      Kind = "spurious" // the gold corpus has nothing there
	WrongType     Kind = "type"
	WrongBoundary Kind = "boundary" // whatever the type
)

// A Mistake is a difference from the gold corpus, with its context.
type Mistake struct {
	Kind Kind
	File string // of the gold corpus
	Line int
	// Gold and Predicted are tags, with "+" between their columns, or else words
	// with " | " between them. For entities they are types or "O", and with a wrong
	// boundary each has its words, as in "PER: Ada Lovelace".
	Gold, Predicted     string
	Before, Word, After string
}

// contextWords is how many words a mistake shows on either side.
const contextWords = 6

// newMistake describes the gold words from first to last.
func newMistake(kind Kind, first, last place, c cell) Mistake {
	tokens := first.sentence.Tokens
	join := func(start, end int) string { return formsOf(tokens[max(start, 0):min(end, len(tokens))]) }
	start, end := first.index, last.index+1
	return Mistake{kind, first.sentence.File, first.line(), shown(c.gold), shown(c.predicted),
		join(start-contextWords, start), join(start, end), join(end, end+contextWords)}
}

// formsOf returns a copy of the words, with spaces between them.
func formsOf(tokens []corpus.Token) string {
	var text strings.Builder
	for i, token := range tokens {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(token.Form)
	}
	return text.String()
}

// wrongWords describes the run of gold words without partners that starts at g,
// as far as its sentence goes.
func (p *passage) wrongWords(g int) Mistake {
	first := p.gold.words[g]
	last := first
	var wanted, got []string
	for _, w := range p.gold.words[g:] {
		if w.partner >= 0 || w.sentence != first.sentence {
			break
		}
		last, wanted = w, append(wanted, w.form())
	}
	for _, w := range p.predicted.words[p.predicted.indexAt(first.start):] {
		if w.start >= last.end {
			break
		} else if w.partner < 0 {
			got = append(got, w.form())
		}
	}
	return newMistake(WrongWords, first.place, last.place, cell{strings.Join(wanted, " | "), strings.Join(got, " | ")})
}

// shown returns a copy of a tag as reports write it.
func shown(tag string) string { return strings.Clone(corpus.OneTag(tag)) }
