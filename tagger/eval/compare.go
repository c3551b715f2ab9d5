package eval

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger"
)

// Compare scores any tool's output. Its words and sentences may differ from the
// gold ones, but white space apart it must hold the same text.
func Compare(ctx context.Context, gold, predicted corpus.Source, o Options) (*Report, error) {
	if gold == nil || predicted == nil {
		return nil, ErrEmpty
	}
	s := &scorer{Options: o, segments: findsWords(o.Task), tags: o.Task != tagger.Segment}
	if s.segments {
		gold, predicted = unspaced(gold), unspaced(predicted)
	}
	batches := parallel.Batches(passages(gold, predicted), batchWords, func(p *passage) int { return len(p.gold.words) })
	total, err := tallyAll(ctx, s, batches, func(part *tally, batch []*passage) error {
		for _, p := range batch {
			part.addPassage(p)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return total.report()
}

func unspaced(source corpus.Source) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		for s, err := range source {
			if err == nil && s.Raw == corpus.Tokenised {
				s = s.Unspaced()
			}
			if !yield(s, err) {
				return
			}
		}
	}
}

// passages cuts two corpora wherever both end a sentence.
func passages(gold, predicted corpus.Source) iter.Seq2[*passage, error] {
	return func(yield func(*passage, error) bool) {
		nextGold, stopGold := iter.Pull2(gold)
		defer stopGold()
		nextPredicted, stopPredicted := iter.Pull2(predicted)
		defer stopPredicted()
		for {
			p, err := readPassage(nextGold, nextPredicted)
			if p == nil && err == nil || !yield(p, err) || err != nil {
				return
			}
		}
	}
}

type puller func() (*corpus.Sentence, error, bool)

// next returns the next sentence that has words, or nil at the end.
func (pull puller) next() (*corpus.Sentence, error) {
	for {
		s, err, more := pull()
		switch {
		case !more || err != nil:
			return nil, err
		case s.Raw != corpus.Tokenised:
			return nil, s.Errorf(0, "found plain text, expected words")
		case len(s.Tokens) > 0:
			return s, nil
		}
	}
}

// readPassage reads from whichever corpus is behind, until they are level. It
// returns nil once both have ended.
func readPassage(gold, predicted puller) (*passage, error) {
	p := new(passage)
	for agreed := 0; ; {
		behind, ahead, source, name := &p.gold, &p.predicted, gold, "gold corpus"
		if len(p.predicted.text) < len(p.gold.text) || len(p.predicted.words) == 0 && len(p.gold.words) > 0 {
			behind, ahead, source, name = ahead, behind, predicted, "prediction"
		}
		s, err := source.next()
		if s == nil && err == nil && len(ahead.words) == 0 { // the gold corpus is over: so must the prediction be
			s, err = predicted.next()
			if s == nil {
				return nil, err
			}
			ahead.add(s)
			s = nil
		}
		if err != nil {
			return nil, err
		} else if s == nil {
			w := ahead.wordAt(len(behind.text))
			return nil, w.sentence.Errorf(w.index, "found %q after the end of the %s; both must hold the same text", w.form(), name)
		}
		behind.add(s)
		p.lendMultiwords()
		for ; agreed < min(len(p.gold.text), len(p.predicted.text)); agreed++ {
			if p.gold.text[agreed] != p.predicted.text[agreed] {
				want, got := p.gold.wordAt(agreed), p.predicted.wordAt(agreed)
				return nil, got.sentence.Errorf(got.index, "found %q, expected %q as at %s:%d; both must hold the same text",
					got.form(), want.form(), want.sentence.File, want.line())
			}
		}
		if len(p.gold.text) == len(p.predicted.text) && len(p.predicted.words) > 0 {
			return p, nil
		}
	}
}

// lendMultiwords serves a tool that was given the gold words and wrote a format
// with no room for the tokens that hold them, such as French "du". That aligns its
// words, but earns it no token that it did not write.
func (p *passage) lendMultiwords() {
	if len(p.gold.sentences) != 1 || len(p.predicted.sentences) != 1 {
		return
	}
	gold, predicted := p.gold.sentences[0], p.predicted.sentences[0]
	sameForm := func(a, b corpus.Token) bool {
		return a.Form == b.Form || bytes.Equal(appendVisible(nil, a.Form), appendVisible(nil, b.Form))
	}
	if len(gold.Multiwords) == 0 || len(predicted.Multiwords) > 0 || !slices.EqualFunc(gold.Tokens, predicted.Tokens, sameForm) {
		return
	}
	lent := gold.Clone()
	for i, token := range predicted.Tokens {
		lent.Tokens[i].Tag, lent.Tokens[i].Lemma = token.Tag, token.Lemma
	}
	lent.Confidence = predicted.Confidence
	p.predicted.reset()
	p.predicted.add(lent)
	p.predicted.tokens = p.predicted.tokens[:0]
	for _, w := range p.predicted.words {
		token := extent{start: w.start, end: w.end}
		if w.shared {
			token.label = "part"
		}
		p.predicted.tokens = append(p.predicted.tokens, token)
	}
}
