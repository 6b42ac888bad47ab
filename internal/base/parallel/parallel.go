// Package parallel spreads loops over goroutines. Callers give each index its
// own output, so results never depend on the order in which work is done.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns the number of threads that a setting stands for: 0 means every core.
func Threads(setting int) int {
	if setting > 0 {
		return setting
	}
	return runtime.GOMAXPROCS(0)
}

// For calls do(i) for every i in [0, n) on at most this many threads, and waits.
func For(threads, n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	var helpers sync.WaitGroup
	for range min(Threads(threads), n) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// Spans cuts [0, n) into spans of the given length and calls do for each, as For does.
func Spans(threads, n, length int, do func(from, to int)) {
	if n <= length {
		do(0, n)
		return
	}
	For(threads, (n+length-1)/length, func(i int) { do(i*length, min(n, (i+1)*length)) })
}
