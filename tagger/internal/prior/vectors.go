package prior

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	// keptWords is how many of a file's first words are kept, whatever the corpus has.
	keptWords = 100_000
	// mostDimensions bounds the memory.
	mostDimensions = 2048
)

// Vectors holds a vector for each of some words.
type Vectors struct {
	words      vocab.Vocabulary // as keys
	dimensions int
	values     []float32
}

// of returns the vector of a form or else of its lower-case form, or nil.
func (v *Vectors) of(form string) []float32 {
	word, found := v.words.Find(form)
	if !found {
		word, found = v.words.Find(strings.ToLower(form))
	}
	if !found {
		return nil
	}
	return v.values[word*v.dimensions:][:v.dimensions]
}

// Read takes vectors in the text format of word2vec, GloVe and fastText: a word and its
// numbers on each line, perhaps after a line with the counts of words and numbers. It keeps
// the first words and those that are wanted, under their keys.
func Read(name string, r io.Reader, variants vocab.Variants, wanted func(key string) bool) (*Vectors, error) {
	v := new(Vectors)
	var fields []string
	for line, err := range textio.Lines(name, r, "") {
		var at *textio.Error
		if errors.Is(err, textio.ErrEncoding) && errors.As(err, &at) {
			at.Err = errors.New("found bytes that are not UTF-8 text, expected vectors in the text format; convert a binary file first")
		}
		if err != nil {
			return nil, err
		}
		fields = appendFields(fields[:0], line.Text)
		if len(fields) == 0 {
			continue
		}
		if err := v.addLine(fields, variants, wanted); err != nil {
			return nil, &textio.Error{File: name, Line: line.Number, Err: err}
		}
	}
	if v.words.Len() == 0 {
		return nil, &textio.Error{File: name, Line: 1, Err: errors.New("found no word vectors")}
	}
	v.standardise()
	return v, nil
}

// appendFields splits at spaces and tabs alone, as a word may hold any other white space.
func appendFields(fields []string, line string) []string {
	start := 0
	for i := range len(line) + 1 {
		if i == len(line) || line[i] == ' ' || line[i] == '\t' {
			if start < i {
				fields = append(fields, line[start:i])
			}
			start = i + 1
		}
	}
	return fields
}

func (v *Vectors) addLine(fields []string, variants vocab.Variants, wanted func(key string) bool) error {
	if v.dimensions == 0 {
		declared, isHeader := header(fields)
		v.dimensions = len(fields) - 1
		if isHeader {
			v.dimensions = declared
		}
		if v.dimensions < 1 || v.dimensions > mostDimensions {
			return fmt.Errorf("found %d dimensions, expected a word and from 1 to %d numbers on each line", v.dimensions, mostDimensions)
		}
		if isHeader {
			return nil
		}
	}
	parts := len(fields) - v.dimensions // a few words of GloVe have spaces
	if parts < 1 || parts > 1 && isNumber(fields[parts-1]) {
		return fmt.Errorf("found %d numbers after the word, expected %d", len(fields)-1, v.dimensions)
	}
	key := variants.Key(strings.Join(fields[:parts], " "))
	if _, twice := v.words.Find(key); twice || v.words.Len() >= keptWords && !wanted(key) {
		return nil
	}
	v.words.Add(key)
	for _, field := range fields[parts:] {
		x, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("found %.40q, expected a number", field)
		}
		v.values = append(v.values, float32(x))
	}
	return nil
}

func header(fields []string) (dimensions int, ok bool) {
	if len(fields) != 2 {
		return 0, false
	}
	_, wordsErr := strconv.Atoi(fields[0])
	dimensions, err := strconv.Atoi(fields[1])
	return dimensions, wordsErr == nil && err == nil
}

func isNumber(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil
}

// standardise centres the vectors and gives them one length, so that one rate of learning
// suits all files.
func (v *Vectors) standardise() {
	mean := make([]float64, v.dimensions)
	for vector := range slices.Chunk(v.values, v.dimensions) {
		scale(vector, 1)
		for i, x := range vector {
			mean[i] += float64(x) / float64(v.words.Len())
		}
	}
	for vector := range slices.Chunk(v.values, v.dimensions) {
		for i := range vector {
			vector[i] -= float32(mean[i])
		}
		scale(vector, vectorLength)
	}
}

func scale(vector []float32, length float64) {
	squares := 0.0
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares > 0 {
		factor := length / math.Sqrt(squares)
		for i, x := range vector {
			vector[i] = float32(float64(x) * factor)
		}
	}
}
