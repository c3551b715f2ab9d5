package tokenize

import "github.com/hmmtag/hmmtag/internal/eight"

// The fast path reads the tokens that need no rule, about nine in ten of English
// prose, without decoding a character or consulting a map. It gives what the
// general path would.

// A role is what an ASCII character means to the fast path.
type role uint8

const (
	blank    role = 1 << iota // white space
	lone                      // is a token by itself before a blank
	parting                   // cannot continue a word
	doubtful                  // can, but not before a blank or a quotation mark unless the word is listed
)

var roles = [256]role{
	' ': blank | parting, '\n': blank | parting, '\r': parting, '\t': parting,
	',': lone | parting, ';': lone | parting, '"': lone | parting,
	'?': parting, ')': parting,
	'.': doubtful, '!': doubtful, ':': doubtful,
}

// plainTokens reads on while the tokens are unlisted ASCII words or the
// simplest marks, with at most one space between them.
func (s *scanner) plainTokens() {
	text, pos := s.text, s.pos
	tokens := s.tokens
	for limit := s.first + maxSentence; len(tokens) < limit || !s.sentences; {
		start := pos
		if start < len(text) && text[start] == ' ' {
			start++
		}
		head := eight.Head(text[start:])
		end := start + letters(text[start:], head)
		if end+1 >= len(text) {
			break
		}
		c, next := text[end], text[end+1]
		if end == start {
			if roles[c]&lone == 0 || roles[next]&blank == 0 && (c != '"' || !isASCIILetter(next)) {
				break
			}
			end++
		} else if s.rules.listed.has(head, end-start) || roles[c]&parting == 0 && !s.rules.partsBefore(c, next, text[start:end], head) {
			break
		}
		tokens = append(tokens, Token{})
		t := &tokens[len(tokens)-1]
		t.Form = text[start:end]
		t.Start, t.End = start, end
		pos = end
	}
	s.pos, s.tokens = pos, tokens
}

// partsBefore reports whether word surely ends before the characters c and next.
func (t *Tokenizer) partsBefore(c, next byte, word string, head uint64) bool {
	if c == '-' {
		return next == '-'
	}
	mayBeTitle := len(word) <= maxTitle && word[0] <= 'Z'
	return roles[c]&doubtful != 0 && (roles[next]&blank != 0 || next == '"') &&
		!mayBeTitle && !t.listed.has(head, len(word)+1)
}

// letters returns how many ASCII letters start s, given its head. For most words that takes
// no branch, which would often be mispredicted.
func letters(s string, head uint64) int {
	// Adding to a byte carries into its top bit from 'a' on, or from past 'z' on.
	small := head&(eight.Ones*0x7f) | eight.Ones*0x20
	within := (small + eight.Ones*(0x80-'a')) &^ (small + eight.Ones*(0x7f-'z')) &^ head
	n := eight.First(^within & eight.Tops)
	for n >= 8 && n < len(s) && isASCIILetter(s[n]) {
		n++
	}
	return n
}

// A filter is a set of keys, with false positives. It goes by a key's length and its head,
// in any letter case.
type filter [512]uint64

func bitOf(head uint64, length int) uint64 {
	own := (head | eight.Ones*0x20) << (uint(64-8*min(length, 8)) % 64)
	return (own ^ own>>32 + uint64(length)) * 0x9e3779b97f4a7c15 >> 49
}

func (f *filter) add(key string) {
	bit := bitOf(eight.Head(key), len(key))
	f[bit/64] |= 1 << (bit % 64)
}

func (f *filter) has(head uint64, length int) bool {
	bit := bitOf(head, length)
	return f[bit/64]&(1<<(bit%64)) != 0
}

// mayHave is has for any word. Only ASCII letters are sure to look like their key.
func (f *filter) mayHave(word string) bool {
	head := eight.Head(word)
	return letters(word, head) < len(word) || f.has(head, len(word))
}
