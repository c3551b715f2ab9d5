package corpus

import (
	"strconv"
	"strings"
)

// A Writer formats sentences as UTF-8 with LF. It holds no state, so any number
// of goroutines can share one.
type Writer struct {
	Format Format // one that is not read only
	// Columns says where the values of a tag go in CoNLL-U. In rows that were
	// read as columns, numbered Columns are overwritten; otherwise the tags get
	// a new column, unless the last one is blank, or Replace asks for the
	// columns that they were read from.
	Columns Columns
	Replace bool
}

// Append adds a sentence to dst. Outside JSONL, a sentence with Paths is
// written once for each, with its probability.
func (w *Writer) Append(dst []byte, s *Sentence) []byte {
	if len(s.Paths) == 0 || w.Format == JSONL {
		return w.appendOne(dst, s)
	}
	tagged := s.Clone()
	if w.Format == Slash || w.Format == Tokens {
		tagged.Continues, tagged.Resumes = false, false
	}
	for rank, path := range s.Paths {
		for i, tag := range path.Tags {
			tagged.Tokens[i].Tag = tag
		}
		if w.Format == Slash || w.Format == Tokens {
			dst = append(appendPathProbability(dst, path), '\t')
		} else {
			dst = strconv.AppendInt(append(dst, "# rank = "...), int64(rank+1), 10)
			dst = append(appendPathProbability(append(dst, "\n# probability = "...), path), '\n')
		}
		dst = w.appendOne(dst, tagged)
		tagged.Confidence = nil // it belongs to the best path
	}
	if w.Format == Slash || w.Format == Tokens {
		dst = append(dst, '\n')
	}
	return dst
}

func (w *Writer) appendOne(dst []byte, s *Sentence) []byte {
	if len(s.Tokens) == 0 && len(s.origin.rows) > 0 && w.Format != s.origin.format().Output() {
		return dst // comments or a document break, for which the format has no room
	}
	if format := w.Format.entry(); format != nil && format.write != nil {
		return format.write(w, dst, s)
	}
	return w.appendSlash(dst, s)
}

func endSentence(dst []byte, s *Sentence) []byte {
	if s.Continues {
		return dst
	}
	return append(dst, '\n')
}

// OneTag returns a tag as one value, with "+" between its columns, or "_" for none.
func OneTag(tag string) string {
	if tag == "" {
		return blank
	}
	for i := range len(tag) {
		if tag[i] == '\t' {
			return strings.ReplaceAll(tag, "\t", "+")
		}
	}
	return tag
}
