package corpus

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"
)

// jsonl reads an object with "tokens", or with "text" alone to be tokenised.
func (p *parser) jsonl() error {
	line := p.nextLine()
	if isBlank(line) {
		return nil
	}
	s, j := &p.sentence, &p.json
	j.line, j.at, j.failed = line, 0, false
	hasText, hasTokens, charStart := false, false, 0
	for key, ok := j.member(true); ok; key, ok = j.member(false) {
		switch key {
		case "text":
			s.Text, hasText = j.string(), true
		case "tokens":
			charStart, hasTokens = p.jsonTokens(), true
		case "nbest": // of an earlier tagging
			j.raw()
		case "spans":
			s.origin.ownSpans = string(appendMember(nil, key, j.raw()))
		default:
			s.origin.extra = appendMember(s.origin.extra, key, j.raw())
		}
	}
	if j.failed && jx.Valid([]byte(line)) && line[0] == '{' {
		return errors.New(`found a value of the wrong type, expected strings in "text", "form" and "tag", and whole numbers as offsets`)
	}
	if j.failed || j.peek() != 0 || !hasText && !hasTokens {
		return fmt.Errorf(`found %s, expected one JSON object such as {"text": "Hi", "tokens": [{"form": "Hi", "tag": "INTJ"}]}`, excerpt(line))
	}
	if !hasTokens {
		s.Raw = RawLine
	}
	for i := range s.Tokens {
		if t := &s.Tokens[i]; isBlank(t.Form) {
			return errors.New(`found a token without a "form", expected a word`)
		} else if t.Tag == blank || p.file.NoTags {
			t.Tag = ""
		} else if strings.ContainsAny(t.Tag, "\t\n\r") {
			return fmt.Errorf("found the tag %s, expected one without tabs or line breaks", excerpt(t.Tag))
		}
	}
	if len(s.Tokens) > 0 && !s.adoptOffsets(charStart) && !s.findTokens() {
		s.join(" ")
	}
	return nil
}

// appendMember copies a member that is not ours, after a comma.
func appendMember(dst []byte, key, value string) []byte {
	return append(append(appendJSONString(append(dst, ','), key), ':'), value...)
}

// jsonTokens reads an array of objects, or of strings that are bare forms. It returns where
// the first starts in code points.
func (p *parser) jsonTokens() (charStart int) {
	s, j := &p.sentence, &p.json
	for more := j.open('[', ']'); more; more = j.more(']') {
		s.Tokens, p.buffer = append(s.Tokens, Token{}), p.buffer[:0]
		if t := &s.Tokens[len(s.Tokens)-1]; j.peek() == '"' {
			t.Form = j.string()
		} else if start := p.jsonToken(t); len(s.Tokens) == 1 {
			charStart = start
		}
		if extras := s.origin.tokenExtras; len(p.buffer) > 0 || extras != nil {
			s.origin.tokenExtras = append(append(extras, make([]string, len(s.Tokens)-1-len(extras))...), string(p.buffer))
		}
	}
	return charStart
}

// The members of a token. Those that we write but do not read are passed over.
type tokenMember uint8

const (
	foreignMember tokenMember = iota
	formMember
	tagMember
	startMember
	endMember
	charStartMember
	derivedMember
)

var tokenMembers = map[string]tokenMember{
	"form": formMember, "tag": tagMember, "start": startMember, "end": endMember, "char_start": charStartMember,
	"char_end": derivedMember, "confidence": derivedMember, "unknown": derivedMember, "alternatives": derivedMember,
}

// usualMembers holds what earlier tokens had as their first member, their second, and so on.
type usualMembers [12]struct {
	lead
	member tokenMember
}

// jsonToken reads an object, and leaves the members that are not ours in the buffer.
func (p *parser) jsonToken(t *Token) (charStart int) {
	for j, n := &p.json, 0; ; n = min(n+1, len(p.usual)-1) {
		usual := &p.usual[n]
		if start := j.at; !j.takeLead(&usual.lead) {
			key, ok := j.member(n == 0)
			if !ok {
				return charStart
			}
			member := tokenMembers[key]
			if member == foreignMember {
				p.buffer = appendMember(p.buffer, key, j.raw())
				continue
			}
			usual.lead, usual.member = j.leadFrom(start), member
		}
		switch usual.member {
		case formMember:
			t.Form = j.string()
		case tagMember:
			t.Tag = j.string()
		case startMember:
			t.Start = j.int()
		case endMember:
			t.End = j.int()
		case charStartMember:
			charStart = j.int()
		default:
			j.skip()
		}
	}
}

// adoptOffsets keeps the file's own offsets if they fit the text.
func (s *Sentence) adoptOffsets(charStart int) bool {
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
	s.CharOffset = max(0, charStart-utf8.RuneCountInString(indent))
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
