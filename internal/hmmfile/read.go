package hmmfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// MaxBytes is the size of the largest model file. It leaves room for [hmm.MaxParameters].
const MaxBytes = 512 << 20

type document struct {
	States, Symbols, Columns []name
	Sequence                 string
	Start, Transition        json.RawMessage
	Emission                 emission
}

// A name is a JSON string or, as for the faces of a die, a number.
type name string

func (n *name) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(n))
	}
	return json.Unmarshal(data, (*json.Number)(n))
}

// Read reads a model. Its errors begin with the file's name.
func Read(file string, r io.Reader, encoding string) (*Model, error) {
	text, err := readText(file, r, encoding)
	if err != nil {
		return nil, err
	}
	var doc document
	if offset, err := decode(text, &doc); err != nil {
		return nil, &textio.Error{File: file, Line: 1 + strings.Count(text[:offset], "\n"), Err: err}
	}
	m, err := doc.model()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return m, nil
}

func readText(file string, r io.Reader, encoding string) (string, error) {
	// Programs write JSON on one line of any length, so cut after commas too.
	cut := func(data []byte, atEOF bool) int {
		if atEOF {
			return len(data)
		}
		return bytes.LastIndexAny(data, ",\n") + 1
	}
	var text strings.Builder
	begun := false
	for chunk, err := range textio.Chunks(file, r, encoding, cut) {
		if err != nil {
			return "", err
		}
		text.WriteString(chunk.Text)
		if text.Len() > MaxBytes {
			return "", fmt.Errorf("%s: the model is larger than the limit of %d MB", file, MaxBytes>>20)
		}
		if start := strings.TrimSpace(chunk.Text); !begun && start != "" {
			begun = true
			if start[0] != '{' {
				line, _ := textio.CutLine(start)
				return "", fmt.Errorf("%s: found %.20q, expected a JSON model, which begins with {", file, line)
			}
		}
	}
	return text.String(), nil
}

// decode returns, with any error, the offset at which it lies.
func decode(text string, doc *document) (offset int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(doc)
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		return int(syntax.Offset) - 1, fmt.Errorf("%w; JSON needs straight double quotes and numbers like 0.5, and has no comments or trailing commas", err)
	}
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &wrong) {
		return min(int(wrong.Offset), len(text)), fmt.Errorf("%q cannot hold a JSON %s", strings.ToLower(wrong.Field), wrong.Value)
	}
	switch rest := strings.TrimSpace(text[decoder.InputOffset():]); {
	case err == io.EOF:
		return 0, errors.New("the file is empty, expected a JSON model")
	case err == io.ErrUnexpectedEOF:
		return len(strings.TrimSpace(text)), errors.New("the JSON ends too soon; a ] or } is missing")
	case err != nil:
		field := strings.TrimPrefix(err.Error(), "json: unknown field ")
		return max(0, strings.Index(text, field)), fmt.Errorf("unknown field %s; a model has start, transition, emission, states, symbols, columns and sequence, "+
			"and its emission has type, probabilities, covariance, weights, means, covariances, rates and trials", field)
	case rest != "":
		return strings.LastIndex(text, rest), fmt.Errorf("found %.20q after the model's last }", rest)
	}
	return 0, nil
}

func (doc *document) model() (*Model, error) {
	start, startErr := parseArray("start", doc.Start)
	transition, err := parseArray("transition", doc.Transition)
	n := len(start.values)
	if err := cmp.Or(startErr, err, start.expect("states", n), transition.expect("states × states", n, n)); err != nil {
		return nil, err
	}
	doc.Emission.Type = strings.ToLower(doc.Emission.Type)
	doc.Emission.Covariance = hmm.Covariance(strings.ToLower(string(doc.Emission.Covariance)))
	m := &Model{SequenceColumn: strings.TrimSpace(doc.Sequence)}
	m.States, err = checkNames("states", doc.States, n)
	if err != nil {
		return nil, err
	}
	var numeric hmm.Emission[[]float64]
	switch e := doc.Emission; e.Type {
	case "categorical":
		var c *hmm.Categorical
		c, m.Symbols, err = e.categorical(n, doc.Symbols)
		if err == nil {
			m.Symbolic, err = hmm.New(start.values, rows(transition.values, n), c)
		}
	case "gaussian":
		numeric, err = e.gaussian(n)
	case "gmm":
		numeric, err = e.mixture(n)
	case "poisson":
		numeric, err = e.poisson(n)
	case "multinomial":
		numeric, err = e.multinomial(n)
	default:
		err = fmt.Errorf("the emission's type is %q, expected categorical, gaussian, gmm, poisson or multinomial", e.Type)
	}
	if err == nil && numeric != nil {
		m.Numeric, err = hmm.New(start.values, rows(transition.values, n), numeric)
	}
	if err == nil && doc.Columns != nil {
		m.Columns, err = checkNames("columns", doc.Columns, m.Dimensions())
	}
	if err := cmp.Or(err, doc.checkUnused()); err != nil {
		return nil, err
	}
	return m, nil
}
