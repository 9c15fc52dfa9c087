package linter

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// inParallel returns the error of the first item that has one, so that it is the same on every run.
func inParallel[T any](ctx context.Context, items []T, work func(T) error) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	failures := make([]error, len(items))
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if failures[i] = work(items[i]); failures[i] != nil {
					next.Store(int64(len(items)))
				}
			}
		})
	}
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done(): // the program is ending, and need not wait for a slow item
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if i := slices.IndexFunc(failures, func(err error) bool { return err != nil }); i >= 0 {
		return failures[i]
	}
	return nil
}
