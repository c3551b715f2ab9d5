package chars

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// A span is the units from one up to another.
type span struct{ start, end int }

// AppendSearchTokens adds the words of text to dst, and the listed words of two units or
// more that lie inside them. They are in order of start, and then of end.
func (s Segmenter) AppendSearchTokens(dst []corpus.Token, text string) []corpus.Token {
	var spans []span
	for c := range s.batches(text, 0, fullBatch) {
		path, starts := c.decode(), c.batch.Starts
		gaps, mentions := c.batch.Gaps, c.mentions
		for word := (span{}); word.end < len(c.batch.Units); word.start = word.end {
			word.end++
			for word.end < len(c.batch.Units) && path[word.end-1]&Ends == 0 {
				word.end++
			}
			for gaps[0] < word.start {
				gaps = gaps[1:]
			}
			if gaps[0] == word.start {
				continue
			}
			n := 0
			for n < len(mentions) && mentions[n].start < word.end {
				n++
			}
			spans = append(spans[:0], word)
			if word.end-word.start > 2 {
				spans = withMentions(s.Model.appendListed(spans, &c.batch, word), mentions[:n], word)
			}
			mentions = mentions[n:]
			for _, part := range spans {
				start, end := starts[part.start], starts[part.end]
				dst = append(dst, corpus.Token{Form: text[start:end], Start: start, End: end})
			}
		}
	}
	return dst
}

// appendListed adds the entries of the model's list that lie inside a word of a scored batch.
func (m *Model) appendListed(spans []span, b *Batch, word span) []span {
	for last := word.start + 1; last < word.end; last++ {
		if m.pairs[b.pairs[last]].cost&listed != 0 {
			spans = append(spans, span{last - 1, last + 1})
		}
		for h := b.spots[last].hits; h != 0; h = b.hits[h-1].next {
			if start := last + 1 - b.hits[h-1].word.length(); start >= word.start {
				spans = append(spans, span{start, last + 1})
			}
		}
	}
	return spans
}

// withMentions adds the user's entries that lie inside a word, takes out those that are
// never words, and puts all in order.
func withMentions(spans []span, mentions []mention, word span) []span {
	for _, m := range mentions {
		if m.weight == lexicon.Split {
			spans = slices.DeleteFunc(spans, func(s span) bool { return s == m.span && s != word })
		} else if m.end <= word.end && m.end-m.start > 1 {
			spans = append(spans, m.span)
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	return slices.Compact(spans)
}
