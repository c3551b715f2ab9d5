package hmm

import (
	"errors"
	"fmt"
)

// The kinds of error, for [errors.Is]. A fault in the data comes inside a [StepError].
var (
	ErrModel       = errors.New("the parameters do not make a model")
	ErrObservation = errors.New("the observation is malformed")
	ErrArgument    = errors.New("an argument or option is invalid")
	ErrLimit       = errors.New("a size is out of range")
	ErrNoData      = errors.New("there are no observations to learn from")
	ErrNotUnique   = errors.New("the stationary distribution is not unique: some states never lead to each other")
	// ErrImpossible marks the first observation that no path can explain.
	ErrImpossible = errors.New("the model gives this observation probability 0 after those before it")
)

// A detailedError is one of the kinds above, with a more exact message.
type detailedError struct {
	kind    error
	message string
}

func (e *detailedError) Error() string { return e.message }

func (e *detailedError) Unwrap() error { return e.kind }

func errorf(kind error, format string, args ...any) error {
	return &detailedError{kind, fmt.Sprintf(format, args...)}
}

// A StepError locates a fault in a sequence of observations.
type StepError struct {
	Sequence int // 0 unless several were given
	Step     int
	Err      error
}

func (e *StepError) Error() string {
	if e.Sequence > 0 {
		return fmt.Sprintf("sequence %d, step %d: %v", e.Sequence, e.Step, e.Err)
	}
	return fmt.Sprintf("step %d: %v", e.Step, e.Err)
}

func (e *StepError) Unwrap() error { return e.Err }

// An EmptyDimensionError says that every value of a dimension is missing, so
// that there is nothing to learn it from. It is of the kind [ErrNoData].
type EmptyDimensionError struct{ Dimension int }

func (e *EmptyDimensionError) Error() string {
	return fmt.Sprintf("every value of dimension %d is missing", e.Dimension)
}

func (e *EmptyDimensionError) Unwrap() error { return ErrNoData }

// relocate makes the place of a StepError, found in a part of the data, relative to the whole.
func relocate(err error, sequence, firstStep int) error {
	var at *StepError
	if errors.As(err, &at) {
		return &StepError{at.Sequence + sequence, at.Step + firstStep, at.Err}
	}
	return err
}
