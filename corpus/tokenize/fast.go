package tokenize

import (
	"encoding/binary"
	"math/bits"
)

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
// simplest marks, with at most one blank between them.
func (s *scanner) plainTokens() {
	text, pos, tokens := s.text, s.pos, s.tokens
	for limit := s.first + maxSentence; len(tokens) < limit || !s.sentences; {
		start := pos
		if start < len(text) && roles[text[start]]&blank != 0 {
			start++
		}
		head := headOf(text[start:])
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
		} else if s.listed.has(head, end-start) || roles[c]&parting == 0 && !s.partsBefore(c, next, text[start:end], head) {
			break
		}
		tokens = append(tokens, Token{})
		t := &tokens[len(tokens)-1]
		t.Form, t.Start, t.End, pos = text[start:end], start, end, end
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

const ones = 0x0101010101010101

// headOf returns the first eight bytes of s, with zeros for any that it lacks.
func headOf(s string) uint64 {
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	var padded [8]byte
	copy(padded[:], s)
	return binary.LittleEndian.Uint64(padded[:])
}

// letters returns how many ASCII letters start s, given its head. For most words that takes
// no branch, which would often be mispredicted.
func letters(s string, head uint64) int {
	small := head&(ones*0x7f) | ones*0x20
	within := (small + ones*(0x80-'a')) &^ (small + ones*(0x7f-'z')) &^ head
	n := bits.TrailingZeros64(^within&(ones*0x80)) / 8
	for n >= 8 && n < len(s) && isASCIILetter(s[n]) {
		n++
	}
	return n
}

// A filter is a set of keys, with false positives. It goes by a key's length and its head,
// in any letter case.
type filter [512]uint64

func bitOf(head uint64, length int) uint64 {
	own := (head | ones*0x20) << (uint(64-8*min(length, 8)) % 64)
	return (own ^ own>>32 + uint64(length)) * 0x9e3779b97f4a7c15 >> 49
}

func (f *filter) add(key string) {
	bit := bitOf(headOf(key), len(key))
	f[bit/64] |= 1 << (bit % 64)
}

func (f *filter) has(head uint64, length int) bool {
	bit := bitOf(head, length)
	return f[bit/64]&(1<<(bit%64)) != 0
}
