package spans

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrUnknownTag is wrapped by the error for a pattern with a tag that is not among the given ones.
var ErrUnknownTag = errors.New("there is no such tag")

// A Pattern finds spans by a regular expression over whole tags. It is safe for concurrent use.
//
// Each tag becomes one character, so that package regexp can do the matching, in linear time.
type Pattern struct {
	typ        string
	characters map[string]rune
	expression *regexp.Regexp
}

// The characters start where all take four bytes, so an offset gives a token's index.
// The first stands for any tag that the pattern was not told of.
const firstCharacter, characterSize = 0x10000, 4

// Compile returns the pattern for spans of a type, given all tags that a model has.
//
// Tags stand side by side with spaces between them, and ( ) | * + ? {m,n} apply to whole
// tags: "ADJ* (NOUN|PROPN)+". In a tag, ".*" stands for any characters, so "NN.*+" is a run
// of tags that start with NN, and ".*" alone is any one tag. Every other character is itself,
// as in "PRP$" and ",", and a backslash makes it so: "\(". Between < and > stands a regular
// expression for one tag, as NLTK has it: "<VB[DN]>".
func Compile(typ, pattern string, tags []string) (*Pattern, error) {
	p := &Pattern{typ: typ, characters: make(map[string]rune, len(tags))}
	for i, tag := range tags {
		p.characters[tag] = firstCharacter + 1 + rune(i)
	}
	var translated strings.Builder
	for rest := strings.TrimSpace(pattern); rest != ""; rest = strings.TrimSpace(rest) {
		if operator := operatorAt(rest); operator != "" {
			translated.WriteString(operator)
			rest = rest[len(operator):]
			continue
		}
		expression, length := cutTag(rest)
		class, err := p.classOf(expression, rest[:length], tags)
		if err != nil {
			return nil, err
		}
		translated.WriteString(class)
		rest = rest[length:]
	}
	if !strings.Contains(translated.String(), "[") {
		return nil, fmt.Errorf("the pattern %q has no tag", pattern)
	}
	var err error
	p.expression, err = regexp.Compile(translated.String())
	if err != nil {
		return nil, syntaxError(pattern, err)
	}
	p.expression.Longest()
	return p, nil
}

// operatorAt returns the operator that starts a pattern, or "".
func operatorAt(pattern string) string {
	if strings.IndexByte("()|*+?", pattern[0]) >= 0 {
		return pattern[:1]
	}
	if end := strings.IndexByte(pattern, '}'); pattern[0] == '{' && end > 1 && pattern[1] != ',' && strings.Trim(pattern[1:end], "0123456789,") == "" {
		return pattern[:end+1]
	}
	return ""
}

// cutTag returns the regular expression for the tag that starts a pattern, and its length there.
func cutTag(pattern string) (expression string, length int) {
	if end := strings.IndexByte(pattern, '>'); pattern[0] == '<' && end > 1 {
		return pattern[1:end], end + 1
	}
	for length < len(pattern) {
		r, size := utf8.DecodeRuneInString(pattern[length:])
		switch rest := pattern[length:]; {
		case strings.HasPrefix(rest, ".*"):
			expression += ".*"
			length += 2
			continue
		case unicode.IsSpace(r) || operatorAt(rest) != "":
			return expression, length
		case r == '\\' && len(rest) > 1:
			length++
			r, size = utf8.DecodeRuneInString(rest[1:])
		}
		expression += regexp.QuoteMeta(string(r))
		length += size
	}
	return expression, length
}

// classOf returns the class of the characters of all tags that fit an expression.
func (p *Pattern) classOf(expression, written string, tags []string) (string, error) {
	whole, err := regexp.Compile("^(?:" + expression + ")$")
	if err != nil {
		return "", syntaxError(written, err)
	}
	var class []rune
	for _, tag := range tags {
		if whole.MatchString(tag) {
			class = append(class, p.characters[tag])
		}
	}
	if class == nil {
		return "", fmt.Errorf("%w as %s", ErrUnknownTag, written)
	}
	return "[" + string(class) + "]", nil
}

// syntaxError quotes what the user wrote, in place of its translation.
func syntaxError(written string, err error) error {
	var fault *syntax.Error
	if errors.As(err, &fault) {
		return fmt.Errorf("%s in %q", fault.Code, written)
	}
	return err
}

// Append adds to dst the spans that match, given the tag of each token. They are the leftmost
// and longest, never empty, and do not overlap.
func (p *Pattern) Append(dst []Span, tags []string) []Span {
	text := make([]byte, 0, characterSize*len(tags))
	for _, tag := range tags {
		text = utf8.AppendRune(text, max(p.characters[tag], firstCharacter))
	}
	for _, match := range p.expression.FindAllIndex(text, -1) {
		if match[0] < match[1] {
			dst = append(dst, Span{p.typ, match[0] / characterSize, match[1] / characterSize})
		}
	}
	return dst
}
