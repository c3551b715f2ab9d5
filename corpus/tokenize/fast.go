package tokenize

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
		end, hash := letters(text, start)
		if end+1 >= len(text) {
			break
		}
		c, next := text[end], text[end+1]
		if end == start {
			if roles[c]&lone == 0 || roles[next]&blank == 0 && (c != '"' || !isASCIILetter(next)) {
				break
			}
			end++
		} else if s.listed.has(hash) || roles[c]&parting == 0 && !s.partsBefore(c, next, text[start:end], hash) {
			break
		}
		tokens = append(tokens, Token{Form: text[start:end], Start: start, End: end})
		pos = end
	}
	s.pos, s.tokens = pos, tokens
}

// partsBefore reports whether word surely ends before the characters c and next.
func (t *Tokenizer) partsBefore(c, next byte, word string, hash uint32) bool {
	if c == '-' {
		return next == '-'
	}
	mayBeTitle := len(word) <= maxTitle && word[0] <= 'Z'
	return roles[c]&doubtful != 0 && (roles[next]&blank != 0 || next == '"') &&
		!mayBeTitle && !t.listed.has(extend(hash, c))
}

// letters returns the offset at which the ASCII letters from i on end, and
// their hash, which ignores case.
func letters(text string, i int) (end int, hash uint32) {
	for ; i < len(text) && isASCIILetter(text[i]); i++ {
		hash = extend(hash, text[i])
	}
	return i, hash
}

func extend(hash uint32, c byte) uint32 { return hash*33 + uint32(c|0x20) }

// A filter is a set of hashed keys, with false positives.
type filter [512]uint64

func (f *filter) add(key string) {
	var hash uint32
	for i := range len(key) {
		hash = extend(hash, key[i])
	}
	f[hash/64%uint32(len(f))] |= 1 << (hash % 64)
}

func (f *filter) has(hash uint32) bool { return f[hash/64%uint32(len(f))]&(1<<(hash%64)) != 0 }
