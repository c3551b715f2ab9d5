package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
)

// This file finds the tags of a JSON object: in its tokens, in an array beside them as
// Hugging Face has it, or in spans by offset as doccano and Prodigy have them.

// member returns the value of one of the object's members as it is written, or "".
func (s *Sentence) member(key string) string {
	for _, m := range s.origin.members {
		if m.key == key {
			return m.value
		}
	}
	return ""
}

// isRejected reports whether an annotator turned down or skipped an example in Prodigy.
func (s *Sentence) isRejected() bool {
	answer := s.member("answer")
	return answer == `"reject"` || answer == `"ignore"`
}

// jsonLayerNames lists the members that have a value for each token.
func (s *Sentence) jsonLayerNames() (names []string) {
	for _, m := range s.origin.tokenMembers {
		if m.key != "text" && m.key != "id" && !slices.Contains(names, m.key) {
			names = append(names, m.key)
		}
	}
	for _, m := range s.origin.members {
		values := elementsOf(m.value)
		if m.key != "words" && m.key != "spans" && len(values) > 0 && len(values) == len(s.Tokens) && !strings.ContainsAny(values[0][:1], "[{") {
			names = append(names, m.key)
		}
	}
	return names
}

// jsonLayerKey returns the member that a name means, or "".
func (s *Sentence) jsonLayerKey(name string) string {
	keys := s.jsonLayerNames()
	if slices.Contains(keys, name) {
		return name
	}
	return records.Cell(keys, slices.IndexFunc(keys, func(key string) bool { return sameName(key, name) }))
}

func (s *Sentence) jsonLayer(name string) []string {
	values := s.jsonValues(name)
	if len(values) != len(s.Tokens) || values == nil {
		values = s.jsonValues(s.jsonLayerKey(name))
	}
	if s.origin.tokenCount != len(s.Tokens) {
		return nil
	}
	for i, value := range values {
		values[i] = textOf(value)
	}
	return values
}

// jsonValues returns a member of each token, or else the elements of an array, as they are written.
func (s *Sentence) jsonValues(key string) (values []string) {
	for _, m := range s.origin.tokenMembers {
		if m.key == key {
			if values == nil {
				values = make([]string, s.origin.tokenCount)
			}
			values[m.token] = m.value
		}
	}
	if values == nil && key != "" {
		return elementsOf(s.member(key))
	}
	return values
}

func (s *Sentence) hasTags() bool {
	return slices.ContainsFunc(s.Tokens, func(t Token) bool { return t.Tag != "" })
}

// surveyJSONL finds where the tags are, by the first object that has any text.
func (f *file) surveyJSONL(sample *sample) error {
	if f.TextColumn != "" && f.TextColumn != "text" {
		return fmt.Errorf(`found JSONL, whose text is always in "text", expected a spreadsheet with the column %s`, excerpt(f.TextColumn))
	}
	if f.NoTags || f.Columns.Numbered() {
		return f.chooseOneTag()
	}
	s := f.firstObject(sample)
	f.columns = f.Columns
	if len(f.columns) == 0 && len(f.Preferred) > 0 && !f.Preferred.Numbered() {
		f.columns = slices.Concat(f.Preferred[:1], leading(f.Preferred[1:], func(name string) bool { return s.sourceOf(name) != "" }))
	} else if len(f.columns) == 0 {
		f.columns = Columns{"tag"}
	}
	for n, name := range f.columns {
		source, found := s.sourceOf(name), false
		if source == "" && n == 0 {
			source, found = s.usualSource(len(f.Columns) == 0 || name == "tag" || len(s.jsonLayerNames()) == 1 && slices.Contains([]string{"upos", "xpos", "ner"}, name))
		}
		if source == "" && !found && (f.Content == Tagged || len(f.Columns) > 0) {
			return columnErrorf("found no tags under %q; the members with a value for each token are: %s", name, listOf(s.jsonLayerNames()))
		}
		f.sources = append(f.sources, source)
		if _, hasSpans := s.spanList(); source == spanSource || source == "" && hasSpans && !s.hasTags() && f.Content != Untagged {
			f.notef("spans by offset")
		} else if source != "" {
			f.notef("tags in %q", source)
		}
	}
	return nil
}

// firstObject returns the first sentence with any text, or an empty one. The parser reports any fault.
func (f *file) firstObject(sample *sample) *Sentence {
	for _, row := range sample.rows {
		p := parser{Block: &Block{file: f}}
		if p.jsonObject(row) != nil {
			break
		}
		if p.sentence.Text != "" {
			return &p.sentence
		}
	}
	return new(Sentence)
}

// sourceOf returns the source that a column's name means, or "".
func (s *Sentence) sourceOf(name string) string {
	key := s.jsonLayerKey(name)
	if _, found := s.spanList(); found && key == "" && (name == "ner" || name == "spans") {
		return spanSource
	}
	if name == "tag" && s.hasTags() {
		return ""
	}
	return key
}

// usualSource returns where the tags are if no member is named: in the tokens, the last
// member that is named as tags are, spans, or the only array. A member may serve only if allowed.
func (s *Sentence) usualSource(memberAllowed bool) (source string, found bool) {
	keys := s.jsonLayerNames()
	tagKeys := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !namesTags(key) && !strings.HasSuffix(key, "tags") })
	arrays := slices.DeleteFunc(keys, func(key string) bool { return s.member(key) == "" })
	_, hasSpans := s.spanList()
	switch {
	case s.hasTags() || len(tagKeys) == 0 && (hasSpans || len(arrays) == 0):
		return "", true
	case memberAllowed && len(tagKeys) > 0:
		return tagKeys[len(tagKeys)-1], true
	case memberAllowed && len(arrays) == 1:
		return arrays[0], true
	}
	return "", false
}

// spanSource stands among a file's sources for its spans by offset.
const spanSource = "\x00spans"

// jsonTags gives the tokens the tags that the file's sources name.
func (p *parser) jsonTags() error {
	s := &p.sentence
	for n, source := range p.file.sources {
		values, err := p.jsonColumn(source)
		if err != nil {
			return err
		}
		for i := range s.Tokens {
			t := &s.Tokens[i]
			value := t.Tag
			if values != nil {
				value = values[i]
			}
			switch {
			case eight.SkipASCII(value, 0, ' ') < len(value) && strings.ContainsAny(value, "\t\n\r"):
				return fmt.Errorf("found the tag %s, expected one without tabs or line breaks", excerpt(value))
			case n == 0 && value == blank:
				t.Tag = ""
			case n == 0:
				t.Tag = value
			case t.Tag != "":
				t.Tag += "\t" + cmp.Or(value, blank)
			}
		}
	}
	return nil
}

// jsonColumn returns a value for each token, or nil if the tokens' own tags stand.
func (p *parser) jsonColumn(source string) ([]string, error) {
	s := &p.sentence
	if source == spanSource || source == "" {
		if source == "" && (p.file.Content == Untagged || s.hasTags()) {
			return nil, nil
		}
		return p.spanLabels()
	}
	values := s.jsonValues(source)
	if len(values) != len(s.Tokens) {
		return nil, fmt.Errorf("found %d values in %q, expected one for each of the %d tokens", len(values), source, len(s.Tokens))
	}
	for i, value := range values {
		if value != "" && value != "null" && value[0] != '"' {
			return nil, fmt.Errorf("found the label %s in %q, expected a name such as \"B-PER\"; integer labels have no names in the file, "+
				"so export the names (in Hugging Face, ClassLabel.int2str gives them)", value[:min(len(value), 20)], source)
		}
		values[i] = textOf(value)
	}
	return values, nil
}
