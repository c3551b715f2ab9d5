package corpus

import (
	"strconv"
	"unicode/utf8"

	"github.com/go-faster/jx"
)

// appendJSONL writes one object. The pieces of a very long sentence add up to
// one object too, which has tokens only.
func (w *Writer) appendJSONL(dst []byte, s *Sentence) []byte {
	whole := !s.Continues && !s.Resumes
	switch {
	case whole:
		dst = append(appendJSONString(append(dst, `{"text":`...), s.Text), `,"tokens":[`...)
	case !s.Resumes && len(s.Tokens) > 0:
		dst = append(dst, `{"tokens":[`...)
	}
	at := position{s: s, ascii: utf8.RuneCountInString(s.Text) == len(s.Text)}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if i > 0 || s.Resumes {
			dst = append(dst, ',')
		}
		dst = appendJSONString(append(dst, `{"form":`...), t.Form)
		if t.Tag != "" {
			dst = appendJSONString(append(dst, `,"tag":`...), OneTag(t.Tag))
		}
		dst = at.appendOffsets(dst, t.Start, t.End)
		if i < len(s.Confidence) {
			dst = appendConfidenceJSON(dst, s.Confidence[i])
		}
		if len(s.origin.tokenExtras) == len(s.Tokens) {
			dst = append(dst, s.origin.tokenExtras[i]...)
		}
		dst = append(dst, '}')
	}
	if s.Continues {
		return dst
	}
	dst = append(dst, ']')
	if whole && s.Spans != nil {
		dst = appendJSONList(append(dst, `,"spans":`...), len(s.Spans), func(dst []byte, i int) []byte {
			span := s.Spans[i]
			start, end := s.Tokens[span.Start].Start, s.Tokens[span.End-1].End
			dst = appendJSONString(append(dst, `{"type":`...), span.Type)
			dst = appendJSONString(append(dst, `,"text":`...), s.Slice(start, end))
			return append(at.appendOffsets(dst, start, end), '}')
		})
	}
	if s.Spans == nil {
		dst = append(dst, s.origin.ownSpans...)
	}
	if whole && len(s.Paths) > 0 {
		dst = appendJSONList(append(dst, `,"nbest":`...), len(s.Paths), func(dst []byte, i int) []byte {
			path := s.Paths[i]
			dst = append(appendPathProbability(append(dst, `{"probability":`...), path), `,"tags":`...)
			return append(appendJSONList(dst, len(path.Tags), func(dst []byte, i int) []byte {
				return appendJSONString(dst, OneTag(path.Tags[i]))
			}), '}')
		})
	}
	return append(append(dst, s.origin.extra...), "}\n"...)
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
