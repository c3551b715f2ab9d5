package tagger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unsafe"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// tableLayout numbers the layout and meaning of the compiled tables. Raise it with
// any change to them: a model with another number is compiled anew from its counts.
const tableLayout = 2

// Save writes the model, without the settings.
func (t *Tagger) Save(w io.Writer) error {
	_, err := w.Write(t.file)
	return err
}

// Load reads a model that Save wrote, by this release or any earlier one.
func Load(r io.Reader) (*Tagger, error) {
	header := make([]byte, modelfile.HeaderSize)
	n, err := io.ReadFull(r, header)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		return nil, err
	}
	if err := modelfile.CheckHeader(header[:n]); err != nil {
		return nil, err
	}
	size := int64(0)
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			size = info.Size()
		}
	}
	data := bytes.NewBuffer(append(make([]byte, 0, min(size, modelfile.MaxSize)+bytes.MinRead), header...))
	if size <= modelfile.MaxSize {
		if _, err := data.ReadFrom(io.LimitReader(r, modelfile.MaxSize)); err != nil {
			return nil, err
		}
	}
	if max(size, int64(data.Len())) > modelfile.MaxSize {
		return nil, fmt.Errorf("the model is larger than the limit of %d GB", (modelfile.MaxSize+1)>>30)
	}
	if err := modelfile.Verify(data.Bytes()); err != nil {
		return nil, err
	}
	return open(data.Bytes(), false)
}

// Embedded opens a model that is part of the program, as go:embed gives it. Unlike
// Load it neither copies nor verifies the data, so a test should Load it once.
func Embedded(data string) (*Tagger, error) {
	return open(unsafe.Slice(unsafe.StringData(data), len(data)), true)
}

func open(data []byte, trusted bool) (*Tagger, error) {
	file, err := modelfile.Open(data)
	if err != nil {
		return nil, err
	}
	m := &model{file: data, variants: variantsOf(file)}
	if json.Unmarshal(file["metadata"], &m.meta) != nil || !m.meta.valid() {
		return nil, modelfile.ErrDamaged
	}
	if m.meta.Tables != tableLayout {
		k, err := m.knowledge()
		if err != nil {
			return nil, err
		}
		return k.finish(0)
	}
	if m.meta.Task != Segment {
		m.words = new(words.Model)
	}
	if m.meta.Task != Tag {
		m.chars = new(chars.Model)
	}
	m.bindTables(modelfile.Binder{Open: file})
	m.states, m.rules = strings.Split(string(file["states"]), "\n"), string(file["tokenizer"])
	if !trusted && (len(m.states) > counts.MaxStates || m.words != nil && !m.words.Valid(len(m.states)) || m.chars != nil && !m.chars.Valid()) {
		return nil, modelfile.ErrDamaged
	}
	return m.tagger(), nil
}

func (m *metadata) valid() bool {
	return slices.Contains([]Task{Tag, Segment, SegmentAndTag}, m.Task) && (m.Order == 1 || m.Order == 2) &&
		(m.Scheme == "" || slices.Contains(spans.Schemes[:], m.Scheme)) && len(m.TagCounts) == len(m.Columns) &&
		(len(m.Columns) > 0 && len(m.Learnt) > 0) == (m.Task != Segment)
}

func variantsOf(file modelfile.File) vocab.Variants {
	pairs := modelfile.Get[[2]rune](file, "variants")
	if len(pairs) == 0 {
		return nil
	}
	variants := make(vocab.Variants, len(pairs))
	for _, pair := range pairs {
		variants[pair[0]] = pair[1]
	}
	return variants
}

func (m *model) bindTables(b modelfile.Binder) {
	modelfile.Bind(b, "segmented", &m.segmented)
	if m.words != nil {
		m.words.Bind(b)
	}
	if m.chars != nil {
		m.chars.Bind(b)
	}
}

// finish compiles the knowledge and puts both in a file.
func (k *knowledge) finish(workers int) (*Tagger, error) {
	m := k.compile(words.Tuned, workers).model
	meta, err := json.Marshal(m.meta)
	if err != nil {
		return nil, err
	}
	evidence, err := json.Marshal(&k.evidence)
	if err != nil {
		return nil, err
	}
	w := modelfile.NewWriter()
	modelfile.Put(w, "metadata", meta)
	modelfile.Put(w, "variants", variantPairs(k.variants))
	modelfile.Put(w, "states", []byte(strings.Join(m.states, "\n")))
	modelfile.Put(w, "tokenizer", []byte(k.tokenizerRules()))
	m.bindTables(modelfile.Binder{Save: w})
	modelfile.Put(w, "counts", k.counts.Encode())
	modelfile.Put(w, "evidence", evidence)
	data := w.Bytes()
	if len(data) > modelfile.MaxSize {
		return nil, fmt.Errorf("the model would be larger than the limit of %d GB", (modelfile.MaxSize+1)>>30)
	}
	return open(data, true)
}

// knowledge reads the lasting part of a model back from its file.
func (m *model) knowledge() (*knowledge, error) {
	file, err := modelfile.Open(m.file)
	if err != nil {
		return nil, err
	}
	k := &knowledge{meta: m.meta, variants: m.variants}
	if k.counts, err = counts.Decode(file["counts"]); err != nil || json.Unmarshal(file["evidence"], &k.evidence) != nil ||
		m.meta.Task != Segment && !k.hasEmissions() {
		return nil, modelfile.ErrDamaged
	}
	return k, nil
}

func (k *knowledge) hasEmissions() bool {
	found := false
	for key, n := range k.counts.Emissions.All() {
		if key.State() == counts.Boundary {
			return false
		}
		found = found || n > 0
	}
	return found
}
