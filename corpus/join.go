package corpus

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// join makes the text of a sentence whose format has none.
func (s *Sentence) join(separator string) {
	size := 0
	for i := range s.Tokens {
		t := &s.Tokens[i]
		t.Start, t.End = size, size+len(t.Form)
		size = t.End + len(separator)
	}
	var text strings.Builder
	text.Grow(size)
	for i := range s.Tokens {
		if i > 0 {
			text.WriteString(separator)
		}
		text.WriteString(s.Tokens[i].Form)
	}
	s.Text, s.Offset, s.CharOffset = text.String(), 0, 0
}

// Unspaced returns a sentence of a segmented corpus as its script writes it.
// Spaces that only mark word boundaries are taken out of the text, and
// characters tagged B, M (or I), E and S are gathered into words; with tags
// such as B-NOUN the words keep the part after the hyphen.
func (s *Sentence) Unspaced() *Sentence {
	out := &Sentence{Text: s.Text, Offset: s.Offset, Columns: s.Columns, File: s.File, Line: s.Line}
	if s.isCharacters() {
		open := false
		for _, t := range s.Tokens {
			place := t.Tag[0]
			if open && place != 'B' && place != 'S' {
				out.Tokens[len(out.Tokens)-1].Form += t.Form
			} else {
				out.Tokens = append(out.Tokens, Token{Form: t.Form, Tag: t.Tag[min(2, len(t.Tag)):]})
			}
			open = place != 'E' && place != 'S'
		}
		out.join("")
		return out
	}
	out.Tokens = clone(s.Tokens)
	out.Layers, out.origin = cloneLayers(s.Layers), s.origin
	for i := 1; i < len(s.Tokens); i++ {
		if s.Tokens[i].Start == s.Tokens[i-1].End && len(s.Multiwords) == 0 {
			return out // the corpus shows the real spacing
		}
	}
	out.join("")
	return out
}

func (s *Sentence) isCharacters() bool {
	for _, t := range s.Tokens {
		if !isPlace(t.Tag) || t.Form == "" || tokenize.Whole(t.Form) != len(t.Form) {
			return false
		}
	}
	return true
}

// isPlace reports whether tag gives a character's place in its word.
func isPlace(tag string) bool {
	return tag != "" && strings.IndexByte("BMIES", tag[0]) >= 0 && (len(tag) == 1 || len(tag) > 2 && tag[1] == '-')
}
