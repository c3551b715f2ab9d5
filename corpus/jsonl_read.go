package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"
)

// jsonl reads an object with "tokens" or "words", or with "text" alone to be tokenised.
func (p *parser) jsonl() error {
	line := p.nextLine()
	if isBlank(line) {
		return nil
	}
	if err := p.jsonObject(line); err != nil {
		return err
	}
	s := &p.sentence
	if p.file.Content != Untagged && s.isRejected() {
		return p.leaveOut(rejectedExamples)
	}
	if !p.file.NoTags {
		if err := p.jsonTags(); err != nil {
			return err
		}
	}
	if p.file.Content != Untagged {
		p.dropSpaces()
	}
	if s.Raw != Tokenised && len(s.Text) > blockSize {
		r := newRecord(s.Text)
		r.members = clone(s.origin.members)
		p.startRecord(r)
	}
	return nil
}

// dropSpaces leaves out of a corpus the tokens that spaCy makes of white space.
func (p *parser) dropSpaces() {
	p.sentence.Tokens = slices.DeleteFunc(p.sentence.Tokens, func(t Token) bool {
		space := len(p.sentence.Multiwords) == 0 && isBlank(t.Form)
		if space {
			p.omit(wordlessRows)
		}
		return space
	})
}

// jsonObject reads the text, the tokens and the other members of a line.
func (p *parser) jsonObject(line string) error {
	s, j := &p.sentence, &p.json
	j.reset(line)
	hasText, hasTokens, charStart := false, false, 0
	for key, ok := j.member(true); ok; key, ok = j.member(false) {
		switch key {
		case "text":
			s.Text, hasText = j.string(), true
		case "tokens":
			charStart, hasTokens = p.jsonTokens(), true
		case "nbest": // of an earlier tagging
			j.raw()
		default:
			s.origin.members = append(s.origin.members, member{key: key, value: j.value()})
		}
	}
	if j.failed && jx.Valid([]byte(line)) && line[0] == '{' {
		return errors.New(`found a value of the wrong type, expected strings in "text", "form" and "tag", and whole numbers as offsets`)
	}
	complete := !j.failed && j.peek() == 0
	if words := s.member("words"); complete && !hasTokens && strings.HasPrefix(words, "[") {
		j.reset(words)
		charStart = p.jsonTokens()
		hasTokens = !j.failed
	}
	if start := strings.TrimSpace(line); start == "{" || strings.HasPrefix(start, "[") {
		return errors.New("found a JSON document, expected one object a line; jq -c '.[]' makes that of an array, and jq -c . of objects")
	}
	if !complete || !hasText && !hasTokens {
		return fmt.Errorf(`found %s, expected one JSON object such as {"text": "Hi", "tokens": [{"form": "Hi", "tag": "INTJ"}]}`, excerpt(line))
	}
	if !hasTokens {
		s.Raw, s.Tokens = RawLine, s.Tokens[:0]
	}
	for i := range s.Tokens {
		if t := &s.Tokens[i]; t.Form == "" {
			return errors.New(`found a token without a "form", expected a word`)
		} else if p.file.NoTags {
			t.Tag = ""
		}
	}
	s.origin.tokenCount = len(s.Tokens)
	p.placed = len(s.Tokens) == 0 || s.adoptOffsets(charStart) || s.findTokens()
	if !p.placed {
		s.join(" ")
	}
	return nil
}

// jsonTokens reads an array of objects, or of strings that are bare forms. It returns where
// the first starts in code points.
func (p *parser) jsonTokens() (charStart int) {
	s, j := &p.sentence, &p.json
	for more := j.open('[', ']'); more; more = j.more(']') {
		s.Tokens = append(s.Tokens, Token{})
		if t := &s.Tokens[len(s.Tokens)-1]; j.peek() == '"' {
			t.Form = j.string()
		} else if start := p.jsonToken(t); len(s.Tokens) == 1 {
			charStart = start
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
	key    string
	member tokenMember
}

// jsonToken reads an object, and keeps the members that are not ours.
func (p *parser) jsonToken(t *Token) (charStart int) {
	j := &p.json
	for n := 0; ; n = min(n+1, len(p.usual)-1) {
		usual := &p.usual[n]
		if start := j.at; !j.takeLead(&usual.lead) {
			key, ok := j.member(n == 0)
			if !ok {
				return charStart
			}
			usual.lead, usual.member = j.leadFrom(start), tokenMembers[key]
			if usual.key != key {
				usual.key = strings.Clone(key) // it outlives the block
			}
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
		case foreignMember:
			p.keepTokenMember(t, usual.key, j.value())
		default:
			j.skip()
		}
	}
}

func (p *parser) keepTokenMember(t *Token, key, value string) {
	s := &p.sentence
	s.origin.tokenMembers = append(s.origin.tokenMembers, member{key, value, len(s.Tokens) - 1})
	switch {
	case key == "text" && t.Form == "": // as Prodigy and Stanza have it
		t.Form = textOf(value)
	case key == "lemma" && !p.file.NoTags && (value != `"_"` || t.Form == blank):
		t.Lemma = textOf(value)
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
