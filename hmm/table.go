package hmm

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// A Table holds a number for each step and state.
type Table struct {
	values        []float64
	states, width int // rows are padded from states to width
}

// NewTable returns a table of zeros.
func NewTable(steps, states int) Table {
	var t Table
	t.reshape(max(steps, 0), max(states, 0))
	return t
}

// Len returns the number of steps.
func (t Table) Len() int { return len(t.values) / max(t.width, 1) }

// Row returns the numbers for one step, in place.
func (t Table) Row(step int) []float64 { return t.values[step*t.width:][:t.states:t.states] }

// Best returns the state with the greatest number at each step. On the result
// of [Model.Posterior] that is posterior decoding, which gets the most steps
// right on average but may join two states by a transition of probability 0.
func (t Table) Best() []int {
	states := make([]int, t.Len())
	for step := range states {
		states[step] = argmax(t.Row(step))
	}
	return states
}

// reshape reuses the table's memory, and leaves its content undefined.
func (t *Table) reshape(steps, states int) {
	t.states, t.width = states, kernel.Width(states)
	t.values = slices.Grow(t.values[:0], steps*t.width)[:steps*t.width]
}

func (t Table) slice(from, to int) Table {
	t.values = t.values[from*t.width : to*t.width]
	return t
}

// setRow fills a row and its padding.
func (t Table) setRow(step int, values []float64, padding float64) {
	copy(t.paddedRow(step, padding), values)
}

// paddedRow fills the padding of a row, and returns the row.
func (t Table) paddedRow(step int, padding float64) []float64 {
	row := t.values[step*t.width:][:t.width]
	for i := t.states; i < len(row); i++ {
		row[i] = padding
	}
	return row[:t.states]
}

func tableOf(rows [][]float64, padding float64) Table {
	t := NewTable(len(rows), len(rows[0]))
	for i, row := range rows {
		t.setRow(i, row, padding)
	}
	return t
}

// mapped returns a copy with f applied to every value and to the padding.
func (t Table) mapped(f func(float64) float64) Table {
	t.values = transform(slices.Clone(t.values), f)
	return t
}

func transpose(matrix [][]float64) [][]float64 {
	transposed := newMatrix(len(matrix[0]), len(matrix))
	for i, row := range matrix {
		for j, x := range row {
			transposed[j][i] = x
		}
	}
	return transposed
}
