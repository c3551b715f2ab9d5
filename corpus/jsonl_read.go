package corpus

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-faster/jx"
)

// A jsonToken holds ranges of the parser's buffer until that becomes a string.
type jsonToken struct {
	form, tag, extra      [2]int
	start, end, charStart int
}

// jsonl reads an object with "tokens", or with "text" alone to be tokenised.
func (p *parser) jsonl() error {
	line := p.nextLine()
	if isBlank(line) {
		return nil
	}
	s, d := &p.sentence, &p.json
	p.buffer, p.pending = p.buffer[:0], p.pending[:0]
	var text [2]int
	hasText, hasTokens := false, false
	d.ResetBytes(unsafe.Slice(unsafe.StringData(line), len(line))) // the decoder only reads
	err := d.ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
		switch string(key) {
		case "text":
			hasText = true
			text, err = p.jsonString()
		case "tokens":
			hasTokens = true
			err = d.Arr(p.jsonToken)
		case "nbest": // of an earlier tagging
			err = d.Skip()
		case "spans":
			var member []byte
			member, err = p.appendMember(nil, key)
			s.origin.ownSpans = string(member)
		default:
			s.origin.extra, err = p.appendMember(s.origin.extra, key)
		}
		return err
	})
	if err != nil && jx.Valid([]byte(line)) && line[0] == '{' {
		return errors.New(`found a value of the wrong type, expected strings in "text", "form" and "tag", and whole numbers as offsets`)
	}
	if err != nil || d.Next() != jx.Invalid || !strings.HasSuffix(trimRow(line), "}") || !hasText && !hasTokens {
		return fmt.Errorf(`found %s, expected one JSON object such as {"text": "Hi", "tokens": [{"form": "Hi", "tag": "INTJ"}]}`, excerpt(line))
	}
	strs := string(p.buffer)
	if s.Text = strs[text[0]:text[1]]; !hasTokens {
		s.Raw = RawLine
		return nil
	}
	for i, t := range p.pending {
		if t.extra[0] < t.extra[1] {
			if s.origin.tokenExtras == nil {
				s.origin.tokenExtras = make([]string, len(p.pending))
			}
			s.origin.tokenExtras[i] = strs[t.extra[0]:t.extra[1]]
		}
		token := Token{strs[t.form[0]:t.form[1]], strs[t.tag[0]:t.tag[1]], t.start, t.end}
		if isBlank(token.Form) {
			return errors.New(`found a token without a "form", expected a word`)
		} else if token.Tag == blank || p.file.NoTags {
			token.Tag = ""
		} else if strings.ContainsAny(token.Tag, "\t\n\r") {
			return fmt.Errorf("found the tag %s, expected one without tabs or line breaks", excerpt(token.Tag))
		}
		s.Tokens = append(s.Tokens, token)
	}
	if len(s.Tokens) > 0 && !p.adoptOffsets() && !s.findTokens() {
		s.join(" ")
	}
	return nil
}

// appendMember copies a member that is not ours, after a comma.
func (p *parser) appendMember(dst, key []byte) ([]byte, error) {
	dst = append(appendJSONString(append(dst, ','), string(key)), ':')
	value, err := p.json.Raw()
	return append(dst, value...), err
}

func (p *parser) jsonString() (place [2]int, err error) {
	place[0] = len(p.buffer)
	if p.json.Next() == jx.Null {
		err = p.json.Null()
	} else {
		var value []byte
		value, err = p.json.StrBytes()
		p.buffer = append(p.buffer, value...)
	}
	place[1] = len(p.buffer)
	return place, err
}

// jsonToken reads an object, or a string that is a bare form.
func (p *parser) jsonToken(d *jx.Decoder) (err error) {
	var t jsonToken
	var extra []byte
	if d.Next() == jx.String {
		t.form, err = p.jsonString()
	} else {
		err = d.ObjBytes(func(d *jx.Decoder, key []byte) (err error) {
			switch string(key) {
			case "form":
				t.form, err = p.jsonString()
			case "tag":
				t.tag, err = p.jsonString()
			case "start":
				t.start, err = d.Int()
			case "end":
				t.end, err = d.Int()
			case "char_start":
				t.charStart, err = d.Int()
			case "char_end", "confidence", "unknown", "alternatives":
				err = d.Skip()
			default:
				extra, err = p.appendMember(extra, key)
			}
			return err
		})
		t.extra[0], p.buffer = len(p.buffer), append(p.buffer, extra...)
		t.extra[1] = len(p.buffer)
	}
	p.pending = append(p.pending, t)
	return err
}

// adoptOffsets keeps the file's own offsets if they fit the text.
func (p *parser) adoptOffsets() bool {
	s := &p.sentence
	indent := s.Text[:len(s.Text)-len(strings.TrimLeftFunc(s.Text, separatesTokens))]
	offset := s.Tokens[0].Start - len(indent)
	var multiwords []Multiword
	for i, end := 0, offset; i < len(s.Tokens); {
		t, next := s.Tokens[i], i+1
		for next < len(s.Tokens) && s.Tokens[next].Start == t.Start && s.Tokens[next].End == t.End {
			next++
		}
		if offset < 0 || t.Start < end || t.End <= t.Start || t.End-offset > len(s.Text) {
			return false
		}
		if surface := s.Text[t.Start-offset : t.End-offset]; next > i+1 && utf8.ValidString(surface) {
			multiwords = append(multiwords, Multiword{i, next})
		} else if next > i+1 || surface != t.Form {
			return false
		}
		i, end = next, t.End
	}
	s.Offset, s.Multiwords = offset, multiwords
	s.CharOffset = max(0, p.pending[0].charStart-utf8.RuneCountInString(indent))
	return true
}

// findTokens sets the offsets by looking for each form in the text, in order.
func (s *Sentence) findTokens() bool {
	at := 0
	for i := range s.Tokens {
		t := &s.Tokens[i]
		gap := strings.Index(s.Text[at:], t.Form)
		if gap < 0 {
			return false
		}
		t.Start, t.End = at+gap, at+gap+len(t.Form)
		at = t.End
	}
	return true
}
