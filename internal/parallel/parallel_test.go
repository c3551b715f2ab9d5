package parallel

import (
	"context"
	"errors"
	"runtime"
	"testing"
)

func endless(yield func(int, error) bool) {
	for i := 0; yield(i, nil); i++ {
	}
}

func TestResultsComeInOrderUpToTheFirstError(t *testing.T) {
	for workers := range 6 {
		failure, next := errors.New("job 500"), 0
		err := Ordered(t.Context(), workers, endless, func(i int) (int, error) {
			if i%3 == 0 {
				runtime.Gosched()
			}
			if i >= 500 {
				return 0, failure
			}
			return i, nil
		}, func(i int) error {
			if i != next {
				t.Errorf("got %d, want %d", i, next)
			}
			next++
			return nil
		})
		if err != failure || next != 500 {
			t.Errorf("%d workers: %d results, then %v", workers, next, err)
		}
	}
}

func TestCancellationStopsAnEndlessStream(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Ordered(ctx, 2, Batches(endless, 10, func(int) int { return 1 }), func(b []int) (int, error) { return len(b), nil }, func(n int) error {
		if cancel(); n != 5 {
			t.Errorf("a batch of %d, want 5", n)
		}
		return nil
	})
	if err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
