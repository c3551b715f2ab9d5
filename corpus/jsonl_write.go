package corpus

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-faster/jx"
	"github.com/hmmtag/hmmtag/internal/records"
)

// appendJSONL writes one object. The sentences of a record add up to one object, as do
// the pieces of a very long sentence, which has tokens only.
func (w *Writer) appendJSONL(dst []byte, s *Sentence) []byte {
	s = s.fitted()
	first, last := s.edges()
	r := s.origin.record
	switch {
	case first && r != nil:
		dst = append(appendJSONString(append(dst, `{"text":`...), r.text), `,"tokens":[`...)
		r.gathered = r.gathered[:0]
	case first && last:
		dst = append(appendJSONString(append(dst, `{"text":`...), s.Text), `,"tokens":[`...)
	case first && len(s.Tokens) > 0:
		dst = append(dst, `{"tokens":[`...)
	}
	at := newPosition(s)
	dst = w.appendJSONTokens(dst, s, &at, first)
	if r != nil {
		r.gathered = appendJSONSpans(r.gathered, s, &at)
	}
	if !last {
		return dst
	}
	dst = append(dst, ']')
	if s.Spans != nil && r != nil {
		dst = append(append(append(dst, `,"spans":[`...), r.gathered...), ']')
	} else if s.Spans != nil && first {
		dst = append(appendJSONSpans(append(dst, `,"spans":[`...), s, &at), ']')
	}
	if first && len(s.Paths) > 0 {
		dst = appendJSONList(append(dst, `,"nbest":`...), len(s.Paths), func(dst []byte, i int) []byte {
			path := s.Paths[i]
			dst = append(appendPathProbability(append(dst, `{"probability":`...), path), `,"tags":`...)
			return append(appendJSONList(dst, len(path.Tags), func(dst []byte, i int) []byte {
				return appendJSONString(dst, OneTag(path.Tags[i]))
			}), '}')
		})
	}
	for _, m := range s.origin.members {
		if m.key != "spans" || s.Spans == nil {
			dst = append(appendKey(dst, m.key), m.value...)
		}
	}
	if f := s.origin.file; s.origin.format() == Texts && r != nil {
		for column := range f.layout.width {
			if column != f.layout.word {
				dst = appendJSONString(appendKey(dst, f.headings[column]), records.Cell(r.row.Cells, column))
			}
		}
	}
	return append(dst, "}\n"...)
}

func (w *Writer) appendJSONTokens(dst []byte, s *Sentence, at *position, first bool) []byte {
	columns := w.columnsOf(s)
	layers := make([]Layer, 0, 4)
	for _, layer := range s.Layers {
		inSpans := s.Spans != nil && all(layer.Values, isSpanLabel)
		if !inSpans && !slices.Contains(columns, layer.Name) && len(layer.Values) == len(s.Tokens) && tokenMembers[layer.Name] == foreignMember && layer.Name != "lemma" {
			layers = append(layers, layer)
		}
	}
	members, newLemmas := s.origin.tokenMembers, slices.Contains(columns, "lemma")
	if s.origin.tokenCount != len(s.Tokens) {
		members = nil
	}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if i > 0 || !first {
			dst = append(dst, ',')
		}
		dst = appendJSONString(append(dst, `{"form":`...), t.Form)
		if t.Tag != "" {
			dst = appendJSONString(append(dst, `,"tag":`...), OneTag(t.Tag))
		}
		n, writesLemma := 0, t.Lemma != ""
		for ; n < len(members) && members[n].token == i; n++ {
			if m := &members[n]; m.key == "lemma" && !newLemmas && isLemma(textOf(m.value), t.Form) {
				writesLemma = false
			}
		}
		if writesLemma {
			dst = appendJSONString(append(dst, `,"lemma":`...), t.Lemma)
		}
		for _, layer := range layers {
			dst = appendJSONString(appendKey(dst, layer.Name), layer.Values[i])
		}
		dst = at.appendOffsets(dst, t.Start, t.End)
		if i < len(s.Confidence) {
			dst = appendConfidenceJSON(dst, s.Confidence[i])
		}
		for _, m := range members[:n] {
			if !(writesLemma && m.key == "lemma") && !slices.ContainsFunc(layers, func(l Layer) bool { return l.Name == m.key }) {
				dst = append(appendKey(dst, m.key), m.value...)
			}
		}
		members = members[n:]
		dst = append(dst, '}')
	}
	return dst
}

// appendJSONSpans adds the spans to a list, which may have some already.
func appendJSONSpans(dst []byte, s *Sentence, at *position) []byte {
	for span := range s.validSpans() {
		if len(dst) > 0 && dst[len(dst)-1] == '}' {
			dst = append(dst, ',')
		}
		start, end := s.Tokens[span.Start].Start, s.Tokens[span.End-1].End
		dst = appendJSONString(append(dst, `{"type":`...), span.Type)
		dst = appendJSONString(append(dst, `,"text":`...), s.Slice(start, end))
		dst = append(at.appendOffsets(dst, start, end), '}')
	}
	return dst
}

// appendKey starts a member that follows another.
func appendKey(dst []byte, key string) []byte {
	return append(appendJSONString(append(dst, ','), key), ':')
}

func appendJSONList(dst []byte, n int, item func(dst []byte, i int) []byte) []byte {
	dst = append(dst, '[')
	for i := range n {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = item(dst, i)
	}
	return append(dst, ']')
}

func appendJSONString(dst []byte, s string) []byte {
	for i := range len(s) {
		if s[i] < ' ' || s[i] == '"' || s[i] == '\\' {
			return appendEscaped(dst, s)
		}
	}
	return append(append(append(dst, '"'), s...), '"')
}

func appendEscaped(dst []byte, s string) []byte {
	w := jx.GetWriter()
	defer jx.PutWriter(w)
	w.Str(s)
	return append(dst, w.Buf...)
}

// A position converts byte offsets to code points. It moves from its last place,
// so that a whole sentence takes linear time.
type position struct {
	s           *Sentence
	ascii       bool
	bytes, char int // in s.Text
}

func newPosition(s *Sentence) position {
	return position{s: s, ascii: utf8.RuneCountInString(s.Text) == len(s.Text)}
}

func (p *position) charAt(offset int) int {
	to := min(max(0, offset-p.s.Offset), len(p.s.Text))
	switch {
	case p.ascii:
		p.char = to
	case to < p.bytes:
		p.char -= utf8.RuneCountInString(p.s.Text[to:p.bytes])
	default:
		p.char += utf8.RuneCountInString(p.s.Text[p.bytes:to])
	}
	p.bytes = to
	return p.s.CharOffset + p.char
}

func (p *position) appendOffsets(dst []byte, start, end int) []byte {
	dst = appendNumber(append(dst, `,"start":`...), start)
	dst = appendNumber(append(dst, `,"end":`...), end)
	dst = appendNumber(append(dst, `,"char_start":`...), p.charAt(start))
	return appendNumber(append(dst, `,"char_end":`...), p.charAt(end))
}

// appendNumber spares the small numbers, which most are, the copy that strconv makes.
func appendNumber(dst []byte, n int) []byte {
	switch u := uint(n); {
	case u < 10:
		return append(dst, '0'+byte(u))
	case u < 100:
		return append(dst, '0'+byte(u/10), '0'+byte(u%10))
	case u < 1000:
		return append(dst, '0'+byte(u/100), '0'+byte(u/10%10), '0'+byte(u%10))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}
