package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/script"
)

// An offsetSpan is a span as annotation tools write it, with offsets in code points at first,
// and then in bytes.
type offsetSpan struct {
	label, text string
	start, end  int
}

// spanList returns the spans of an object as they are written, and whether it has such a list.
// An example that was accepted in Prodigy has one, even if it is left out for being empty.
func (s *Sentence) spanList() (list []string, found bool) {
	for _, key := range [...]string{"spans", "entities", "label", "labels"} {
		value := s.member(key)
		list = elementsOf(value)
		if len(list) > 0 && strings.ContainsAny(list[0][:1], "[{") {
			return list, true
		}
		found = found || len(list) == 0 && strings.HasPrefix(value, "[")
	}
	return nil, found || s.member("answer") == `"accept"` || s.isRejected()
}

// parseSpan reads [start, end, label], or an object with those. Ours count bytes in "start", and
// code points from the start of the input in "char_start".
func parseSpan(value string, charOffset int) (span offsetSpan, err error) {
	span.start, span.end = none, none
	if items := elementsOf(value); len(items) >= 3 {
		span = offsetSpan{start: number(items[0]), end: number(items[1]), label: textOf(items[2])}
	}
	j, ours := jsonScanner{line: value}, false
	for key, ok := j.member(true); ok; key, ok = j.member(false) {
		switch value := j.value(); {
		case key == "char_start":
			span.start, ours = number(value)-charOffset, true
		case key == "char_end":
			span.end, ours = number(value)-charOffset, true
		case (key == "start" || key == "start_offset") && !ours:
			span.start = number(value)
		case (key == "end" || key == "end_offset") && !ours:
			span.end = number(value)
		case key == "label" || key == "type" && span.label == "":
			span.label = textOf(value)
		case key == "text":
			span.text = textOf(value)
		}
	}
	if span.start < 0 || span.end <= span.start || span.label == "" {
		return span, fmt.Errorf(`found the span %s, expected a start, a later end and a label, as in [0, 4, "PER"]`, excerpt(value))
	}
	if isNumber(span.label) {
		return span, fmt.Errorf("found the label %s, expected a name such as \"PER\"; integer labels have no names in the file, so export the names", span.label)
	}
	return span, nil
}

// offsetSpans returns the spans in order, with offsets in bytes. Of two that overlap, it keeps the longer.
func (p *parser) offsetSpans(list []string) (kept []offsetSpan, err error) {
	s := &p.sentence
	var starts []int // of each code point, unless they are all one byte
	length := utf8.RuneCountInString(s.Text)
	if length < len(s.Text) && len(list) > 0 {
		for at := range s.Text {
			starts = append(starts, at)
		}
		starts = append(starts, len(s.Text))
	}
	found := make([]offsetSpan, len(list))
	for i, value := range list {
		span, err := parseSpan(value, s.CharOffset)
		if err != nil {
			return nil, err
		}
		if span.end > length {
			return nil, fmt.Errorf("found a span that ends at %d, expected one within the %d code points of the text", span.end, length)
		}
		if starts != nil {
			span.start, span.end = starts[span.start], starts[span.end]
		}
		covered := s.Text[span.start:span.end]
		if span.text != "" && strings.TrimSpace(span.text) != strings.TrimSpace(covered) || !hasText(covered) {
			return nil, fmt.Errorf("found %s at the offsets of a span, expected %s; offsets count code points", excerpt(covered), cmp.Or(span.text, "words"))
		}
		span.end = span.start + len(strings.TrimRightFunc(covered, tokenize.IsSpace))
		span.start += len(covered) - len(strings.TrimLeftFunc(covered, tokenize.IsSpace))
		found[i] = span
	}
	slices.SortStableFunc(found, func(a, b offsetSpan) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	taken := make([]bool, len(s.Text))
	for _, span := range found {
		if taken[span.start] || taken[span.end-1] { // no earlier span is shorter, so none lies inside
			p.omit(overlappingSpans)
			continue
		}
		for at := span.start; at < span.end; at++ {
			taken[at] = true
		}
		kept = append(kept, span)
	}
	slices.SortFunc(kept, func(a, b offsetSpan) int { return cmp.Compare(a.start, b.start) })
	return kept, nil
}

// spanLabels returns the BIO labels that write the object's spans, or nil if it has no such
// list. It tokenises raw text, and splits any token in which a span starts or ends.
func (p *parser) spanLabels() ([]string, error) {
	s := &p.sentence
	list, found := s.spanList()
	if !found {
		return nil, nil
	}
	if !p.placed && len(list) > 0 {
		return nil, errors.New(`found spans by offset, but no "text" that holds the tokens`)
	}
	marked, err := p.offsetSpans(list)
	if err != nil {
		return nil, err
	}
	if s.Raw != Tokenised {
		p.tokenise()
	}
	if len(s.Multiwords) == 0 {
		s.splitTokens(marked)
	}
	labels, inside := make([]string, len(s.Tokens)), false
	for i, t := range s.Tokens {
		for len(marked) > 0 && marked[0].end <= t.Start-s.Offset {
			marked, inside = marked[1:], false
		}
		switch {
		case len(marked) == 0 || t.End-s.Offset <= marked[0].start:
			labels[i] = spans.Outside
		case inside:
			labels[i] = "I-" + marked[0].label
		default:
			labels[i], inside = "B-"+marked[0].label, true
		}
	}
	return labels, nil
}

var generalTokenizer = sync.OnceValue(func() *tokenize.Tokenizer { return tokenize.New("") })

// tokenise finds the tokens of raw text by the general rules, and in a script without spaces by character.
func (p *parser) tokenise() {
	s := &p.sentence
	s.Raw = Tokenised
	p.words = generalTokenizer().Append(p.words[:0], s.Text)
	for _, word := range p.words {
		if !strings.ContainsFunc(word.Form, script.Unspaced) {
			s.add(word.Form, "", word.Start, word.End)
			continue
		}
		for at := word.Start; at < word.End; {
			end := at + tokenize.Whole(s.Text[at:word.End])
			s.add(s.Text[at:end], "", at, end)
			at = end
		}
	}
}

// splitTokens divides the tokens at the ends of spans, which are in order.
func (s *Sentence) splitTokens(marked []offsetSpan) {
	var cuts []int
	for _, span := range marked {
		cuts = append(cuts, s.Offset+span.start, s.Offset+span.end)
	}
	whole := clone(s.Tokens)
	s.Tokens = s.Tokens[:0]
	for _, t := range whole {
		for ; len(cuts) > 0 && cuts[0] < t.End; cuts = cuts[1:] {
			if cut := cuts[0]; cut > t.Start {
				s.add(t.Form[:cut-t.Start], t.Tag, t.Start, cut)
				t = Token{Form: t.Form[cut-t.Start:], Tag: t.Tag, Start: cut, End: t.End}
			}
		}
		s.Tokens = append(s.Tokens, t)
	}
}
