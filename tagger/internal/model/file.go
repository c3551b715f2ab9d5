package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/lemma"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// tableLayout numbers the layout and meaning of the compiled tables. Raise it with
// any change to them: a model with another number is compiled anew from its counts.
const tableLayout = 7

// ErrTooLarge is the error for a model past the limit on its file.
var ErrTooLarge = fmt.Errorf("the model is larger than the limit of %d GB", (modelfile.MaxSize+1)>>30)

// File returns the model as it is saved. It must not be changed.
func (m *Model) File() []byte { return m.file }

// Load reads and verifies a model file of any release.
func Load(r io.Reader) (*Model, error) {
	header := make([]byte, modelfile.HeaderSize)
	n, err := io.ReadFull(r, header)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		return nil, err
	}
	if err := modelfile.CheckHeader(header[:n]); err != nil {
		return nil, err
	}
	size := sizeOf(r)
	if size > modelfile.MaxSize {
		return nil, ErrTooLarge
	}
	data := bytes.NewBuffer(append(make([]byte, 0, size+bytes.MinRead), header...))
	if _, err := data.ReadFrom(io.LimitReader(r, modelfile.MaxSize)); err != nil {
		return nil, err
	}
	if data.Len() > modelfile.MaxSize {
		return nil, ErrTooLarge
	}
	if err := modelfile.Verify(data.Bytes()); err != nil {
		return nil, err
	}
	m, err := Open(data.Bytes())
	if err == nil && !m.valid() {
		return nil, modelfile.ErrDamaged
	}
	return m, err
}

// sizeOf returns the size of a file, or 0 for any other reader.
func sizeOf(r io.Reader) int64 {
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// Open uses the tables of a trusted model file where they lie.
func Open(data []byte) (*Model, error) {
	file, err := modelfile.Open(data)
	if err != nil {
		return nil, err
	}
	m := &Model{file: data, variants: variantsOf(file), rules: string(file["tokenizer"])}
	if json.Unmarshal(file["metadata"], &m.Meta) != nil || !m.Meta.valid() {
		return nil, modelfile.ErrDamaged
	}
	if m.Meta.Tables != tableLayout {
		k, err := m.Knowledge()
		if err != nil {
			return nil, err
		}
		return k.Finish(0)
	}
	states, ok := tagset.ParseStates(strings.Split(string(file["states"]), "\n"))
	if !ok {
		return nil, modelfile.ErrDamaged
	}
	m.Tagset = tagset.Set{States: states, Learnt: m.Meta.Learnt, Scheme: m.Meta.Scheme}
	if m.Meta.Task.Tags() {
		m.words = new(words.Model)
	}
	if m.Meta.Task.Segments() {
		m.chars = new(chars.Model)
	}
	m.bindTables(modelfile.Binder{Open: file})
	m.connect()
	return m, nil
}

// valid reports whether no index in the tables leads outside them.
func (m *Model) valid() bool {
	states := m.Tagset.States.Len()
	return (m.words == nil || m.words.Valid(states) && m.lemmas.Valid(states)) && (m.chars == nil || m.chars.Valid())
}

func (m *Model) bindTables(b modelfile.Binder) {
	modelfile.Bind(b, "segmented", &m.segmented)
	if m.words != nil {
		m.words.Bind(b)
		modelfile.Bind(b, "names", &m.names)
		m.lemmas.Bind(b)
		m.features.Bind(b)
	}
	if m.chars != nil {
		m.chars.Bind(b)
	}
}

// Finish compiles the knowledge, and puts both in a file.
func (k *Knowledge) Finish(workers int) (*Model, error) {
	lemmas := make(chan lemma.Model)
	go func() { lemmas <- lemma.Compile(k.Counts) }()
	m := k.Compile(words.Tuned, workers)
	m.lemmas = <-lemmas
	m.Meta.Lemmas = !m.lemmas.Empty()
	m.Meta.Tables, m.Meta.Format = tableLayout, modelfile.Version
	meta, err := json.Marshal(m.Meta)
	if err != nil {
		return nil, err
	}
	evidence, err := json.Marshal(&k.Evidence)
	if err != nil {
		return nil, err
	}
	w := modelfile.NewWriter()
	modelfile.Put(w, "metadata", meta)
	modelfile.Put(w, "variants", variantPairs(k.Variants))
	modelfile.Put(w, "states", []byte(strings.Join(k.Counts.States.Names(), "\n")))
	modelfile.Put(w, "tokenizer", []byte(k.TokenizerRules()))
	m.bindTables(modelfile.Binder{Save: w})
	k.Counts.Save(w)
	modelfile.Put(w, "evidence", evidence)
	data := w.Bytes()
	if len(data) > modelfile.MaxSize {
		return nil, ErrTooLarge
	}
	return Open(data)
}

// Knowledge reads the lasting part of a model back from its file.
func (m *Model) Knowledge() (*Knowledge, error) {
	file, err := modelfile.Open(m.file)
	if err != nil {
		return nil, err
	}
	k := &Knowledge{Meta: m.Meta, Variants: m.variants}
	k.Meta.Misfits = slices.Clone(m.Meta.Misfits)
	k.Counts, err = counts.Read(file)
	if err != nil || json.Unmarshal(file["evidence"], &k.Evidence) != nil || m.Meta.Task.Tags() && !k.HasEmissions() {
		return nil, modelfile.ErrDamaged
	}
	return k, nil
}

// variantPairs lists the variants in a fixed order.
func variantPairs(v vocab.Variants) (pairs [][2]rune) {
	for _, from := range slices.Sorted(maps.Keys(v)) {
		pairs = append(pairs, [2]rune{from, v[from]})
	}
	return pairs
}

func variantsOf(file modelfile.File) vocab.Variants {
	pairs := modelfile.Get[[2]rune](file, "variants")
	variants := make(vocab.Variants, len(pairs))
	for _, pair := range pairs {
		variants[pair[0]] = pair[1]
	}
	return variants
}
