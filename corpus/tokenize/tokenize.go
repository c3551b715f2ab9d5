// Package tokenize splits raw prose into sentences and tokens with exact byte
// offsets.
//
// General rules, the same for every language, find words, numbers, URLs,
// e-mail addresses, paths, emoticons, initials and the ends of sentences. Where
// corpora differ, the training corpus decides: [Evidence] counts what it shows,
// [Evidence.Rules] reduces the counts to short lists (abbreviations, clitics,
// multiword tokens, where hyphens and the like divide a word, words that open
// sentences), and [New] makes a [Tokenizer] of the lists.
//
// Every byte that is not white space lands in a token, no token ends inside a
// grapheme, and time is linear in the length of the text.
package tokenize

// A Token is a word or a punctuation mark.
type Token struct {
	// Form is text[Start:End], except that the words of a multiword token which
	// is not their concatenation (French du = de le) have forms of their own
	// and share the token's offsets.
	Form       string
	Start, End int
	// Joined says that the word belongs to the same multiword token as the one
	// before.
	Joined bool
}

// A Tokenizer splits text in the convention of one corpus. It is immutable and
// safe for concurrent use.
type Tokenizer struct {
	traits     map[string]trait // by folded form
	added      map[string]trait // the abbreviations of WithAbbreviations
	multiwords map[string]*multiword
	listed     filter // the keys that name words, to spare most words a look-up
}

// Append appends the tokens of text, taken as one sentence, to dst.
func (t *Tokenizer) Append(dst []Token, text string) []Token {
	s := scanner{rules: t, text: text, tokens: dst, first: len(dst)}
	s.scan()
	return s.tokens
}

// AppendSentence appends the tokens of the first sentence of text[from:] to
// dst, with offsets into text, and returns the offset from which to look for
// the next. When only white space is left it appends nothing and returns
// len(text).
//
// An empty line always ends a sentence. A single line break does so only around
// a heading, a list item, a table's row or the like, and never in wrapped prose.
// A sentence is cut at 1000 tokens.
func (t *Tokenizer) AppendSentence(dst []Token, text string, from int) (tokens []Token, next int) {
	from = min(max(from, 0), len(text))
	s := scanner{rules: t, text: text, pos: from, tokens: dst, first: len(dst), sentences: true}
	s.scan()
	return s.tokens, s.pos
}
