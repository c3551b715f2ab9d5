// Package parallel spreads a stream of jobs over workers and keeps its order.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"slices"
)

// Ordered calls work on every job and hands the results to use, in the order
// of the jobs and on the caller's goroutine. It stops at the first error in
// that order. Zero workers means one for each core.
//
// Few jobs are in flight at once, so memory does not grow with the stream. A
// result never waits for the next job, which may be slow to come from a pipe;
// for the same reason jobs may still be blocked in a read after an error.
func Ordered[Job, Result any](ctx context.Context, workers int, jobs iter.Seq2[Job, error],
	work func(Job) (Result, error), use func(Result) error) error {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	type task struct {
		job    Job
		result Result
		err    error
		done   chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	todo, inOrder := make(chan *task, 2*workers), make(chan *task, 2*workers)
	go func() {
		defer close(todo)
		defer close(inOrder)
		for job, err := range jobs {
			t := &task{job: job, err: err, done: make(chan struct{})}
			select {
			case inOrder <- t:
				todo <- t
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	for range workers {
		go func() {
			for t := range todo {
				if t.err == nil {
					t.result, t.err = work(t.job)
				}
				close(t.done)
			}
		}()
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case t, more := <-inOrder:
			if !more {
				return ctx.Err()
			}
			<-t.done
			if t.err == nil {
				t.err = use(t.result)
			}
			if t.err != nil {
				return t.err
			}
		}
	}
}

// Batches groups items into slices whose sizes add up to about limit. Where the
// batches end depends on the items alone, never on the number of workers.
func Batches[T any](items iter.Seq2[T, error], limit int, size func(T) int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		var batch []T
		total := 0
		for item, err := range items {
			if err != nil {
				yield(nil, err)
				return
			}
			batch = append(batch, item)
			total += size(item) + 1
			if total >= limit {
				if !yield(batch, nil) {
					return
				}
				batch, total = make([]T, 0, len(batch)), 0
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// Chunks yields a slice as jobs of up to so many items.
func Chunks[T any](items []T, size int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		for chunk := range slices.Chunk(items, size) {
			if !yield(chunk, nil) {
				return
			}
		}
	}
}
