package corpus

import (
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// blanks is the seven fields between FORM and MISC.
const blanks = "_\t_\t_\t_\t_\t_\t_\t"

// appendNewCoNLLU makes rows for a sentence that fits its text. Each piece of a long sentence
// is a sentence of its own, since a piece does not know how many words came before it.
func (w *Writer) appendNewCoNLLU(dst []byte, s *Sentence) []byte {
	if len(s.Tokens) == 0 {
		return dst
	}
	dst = append(dst, "# text = "...)
	start := len(dst)
	dst = s.appendSurface(dst)
	plain := !hasOtherSpace(dst[start:])
	if !plain {
		dst = append(dst[:start], oneLine(string(dst[start:]))...)
	}
	dst = append(dst, '\n')

	f := w.newRowFiller(s, &conlluLayout, make([]placement, 0, 8))
	last := min(f.last, f.misc-1) // a column may go to MISC itself
	var room [128]byte
	for m, form := range s.SurfaceTokens() {
		misc, single := blank, m.End-m.Start == 1
		if !s.spaceAfter(m.End - 1) {
			misc = noSpaceAfter
		}
		if !single {
			dst = appendNumber(append(appendNumber(dst, m.Start+1), '-'), m.End)
			dst = append(append(append(dst, '\t'), oneLine(form)...), "\t"+blanks...)
			dst = append(append(dst, misc...), '\n')
			misc = blank
		}
		for i := m.Start; i < m.End; i++ {
			fields := [...]string{"", s.Tokens[i].Form, blank, blank, blank, blank, blank, blank, blank, misc}
			if !plain || !single {
				fields[1] = oneLine(fields[1])
			}
			items := f.fill(fields[:], i, room[:0])
			dst = appendTabbed(append(appendNumber(dst, i+1), '\t'), fields[1:last+1])
			dst = append(dst, blanks[:2*(f.misc-1-last)]...)
			if fields[f.misc] == blank && len(items) > 0 {
				dst = append(dst, items[1:]...)
			} else {
				dst = append(append(dst, fields[f.misc]...), items...)
			}
			dst = append(dst, '\n')
		}
	}
	return append(dst, '\n')
}

// appendSurface appends the text of the tokens, with one space for whatever parts two of them.
func (s *Sentence) appendSurface(dst []byte) []byte {
	start, end := s.Tokens[0].Start, s.Tokens[0].End
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if t.Start > end && s.Slice(end, t.Start) != " " {
			dst = append(append(dst, s.Slice(start, end)...), ' ')
			start = t.Start
		}
		end = max(end, t.End)
	}
	return append(dst, s.Slice(start, end)...)
}

// spaceAfter reports whether white space, or the end of a paragraph, follows token i.
func (s *Sentence) spaceAfter(i int) bool {
	end := s.Tokens[i].End
	if i+1 < len(s.Tokens) {
		return s.Tokens[i+1].Start != end
	}
	at := end - s.origin.paragraphOffset
	if at < 0 || at >= len(s.origin.paragraph) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(s.origin.paragraph[at:])
	return tokenize.IsSpace(next)
}
