package hmmfile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An array is a rectangular nest of JSON lists of numbers. It is read here
// because encoding/json takes null for 0 and does not say which row is ragged.
type array struct {
	name   string
	shape  []int
	values []float64
}

const maxDepth = 4 // the full covariances of a mixture

func parseArray(name string, raw json.RawMessage) (array, error) {
	a := array{name: name}
	if raw == nil {
		return a, fmt.Errorf("%q is missing", name)
	}
	_, err := a.parse(string(raw), make([]int, 0, maxDepth))
	return a, err
}

// parse reads the list or number at a path of indexes, from valid JSON.
func (a *array) parse(text string, path []int) (rest string, err error) {
	const space = " \t\r\n"
	fail := func(format string, args ...any) (string, error) {
		place := a.name
		for _, i := range path {
			place += "[" + strconv.Itoa(i) + "]"
		}
		return "", fmt.Errorf("%s %s", place, fmt.Sprintf(format, args...))
	}
	depth := len(path)
	if text[0] != '[' {
		end := strings.IndexAny(text, ",]"+space)
		if end < 0 {
			end = len(text)
		}
		x, err := strconv.ParseFloat(text[:end], 64)
		if depth == 0 || depth < len(a.shape) {
			return fail("is %.20s, expected a list", text[:end])
		}
		if err != nil {
			return fail("is %.20s, expected a number", text[:end])
		}
		a.values = append(a.values, x)
		return text[end:], nil
	}
	first := len(a.values) == 0 // the first list at each depth sets the shape
	if depth == maxDepth || !first && depth == len(a.shape) {
		return fail("is a list, expected a number")
	}
	if first {
		a.shape = append(a.shape, 0)
	}
	n := 0
	for text = strings.TrimLeft(text[1:], space); text[0] != ']'; n++ {
		text, err = a.parse(text, append(path, n))
		if err != nil {
			return "", err
		}
		text = strings.TrimLeft(text, ","+space)
	}
	switch {
	case n == 0:
		return fail("is empty")
	case first:
		a.shape[depth] = n
	case n != a.shape[depth]:
		return fail("has %d values, but the first row has %d", n, a.shape[depth])
	}
	return text[1:], nil
}

// size returns the length of an axis, or 1 past the last.
func (a array) size(axis int) int {
	if axis < len(a.shape) {
		return a.shape[axis]
	}
	return 1
}

// hasShape lets axes of length 1 be left out, so that the means of
// one-dimensional data can be typed as a plain list.
func (a array) hasShape(shape []int) bool {
	squeezed := func(shape []int) []int {
		return slices.DeleteFunc(slices.Clone(shape), func(n int) bool { return n == 1 })
	}
	return slices.Equal(squeezed(a.shape), squeezed(shape))
}

// expect reports a wrong shape, and what the axes of the right one mean.
func (a array) expect(meaning string, shape ...int) error {
	if a.hasShape(shape) {
		return nil
	}
	written := func(shape []int) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", "×") }
	return fmt.Errorf("%s has %s numbers, expected %s (%s)", a.name, written(a.shape), written(shape), meaning)
}

// rows divides values into n rows.
func rows(values []float64, n int) [][]float64 {
	return slices.Collect(slices.Chunk(values, len(values)/n))
}

// appendArray writes values in a shape, with each innermost list on one line.
func appendArray(out []byte, indent string, values []float64, shape ...int) []byte {
	out = append(out, '[')
	for i, part := range rows(values, shape[0]) {
		if len(shape) == 1 {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = strconv.AppendFloat(out, part[0], 'g', -1, 64)
			continue
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = appendArray(append(out, "\n  "+indent...), indent+"  ", part, shape[1:]...)
	}
	if len(shape) > 1 {
		out = append(out, "\n"+indent...)
	}
	return append(out, ']')
}
