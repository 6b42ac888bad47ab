package limit

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

// The account of memory is the heap itself. Code calls Reserve before it allocates much, and gives
// nothing back, as the collector does that. So whatever holds memory counts, whether it asked or not.
//
// Only a program that owns its process can set such a limit. Without one, as in
// a library, Reserve always agrees, and each stage keeps to its own MaxMemory.
var process struct {
	most      atomic.Int64 // 0 means no limit
	unchecked atomic.Int64 // reserved since the heap was last measured
	promised  atomic.Int64 // to the work that Use is running
	sharing   sync.RWMutex // held by that work, and alone when memory is short
	reclaim   sync.Mutex
	watch     sync.Once
}

// leastProcess is what the runtime, and buffers of a fixed size, may need for the smallest job.
const leastProcess = 32 << 20

// SetProcessMemory limits the memory of the whole process. 0 lifts the limit.
func SetProcessMemory(bytes int64) {
	if bytes == 0 {
		process.most.Store(0)
		debug.SetMemoryLimit(1<<63 - 1)
		return
	}
	bytes = max(bytes, leastProcess)
	process.most.Store(bytes)
	debug.SetMemoryLimit(bytes)
	process.watch.Do(func() {
		delayFirstCollection()
		watchNextCollection()
	})
}

// delayFirstCollection lets the heap reach four times the usual size first. Nearly all that a short job starts with stays in use.
func delayFirstCollection() {
	usual := debug.SetGCPercent(100)
	debug.SetGCPercent(4 * usual)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// Reserve returns nil if the process has room for some more bytes, which the caller should allocate at once.
// Garbage and caches give way first. The error wraps ErrMemory, and starts with what the memory is for.
// Small amounts cost only an addition.
func Reserve(what string, bytes int64) error {
	most := process.most.Load()
	if most == 0 || process.unchecked.Add(bytes) < most/128 {
		return nil
	}
	process.unchecked.Store(0)
	if inUse()+bytes <= most || reclaim(bytes, most) {
		return nil
	}
	return Short(what, most)
}

// Short returns the error for something that does not fit in a limit on memory.
func Short(what string, most int64) error {
	return fmt.Errorf("%s would go %w of %.4g MB", what, ErrMemory, float64(most)/1e6)
}

// Grow is slices.Grow, having reserved the memory.
func Grow[S ~[]E, E any](what string, s S, n int) (S, error) {
	if n <= cap(s)-len(s) {
		return s, nil
	}
	var item E
	length := max(len(s)+n, cap(s)+cap(s)/4)
	if err := Reserve(what, int64(length)*int64(unsafe.Sizeof(item))); err != nil {
		return s, err
	}
	return slices.Grow(s, n), nil
}

// Use is Reserve for work that allocates as it goes, beside other such work. When there
// is not room for them all, they take turns. The work must not call Use.
func Use(what string, bytes int64, work func()) error {
	if useBesideOthers(bytes, work) {
		return nil
	}
	process.sharing.Lock()
	defer process.sharing.Unlock()
	if err := Reserve(what, bytes); err != nil {
		return err
	}
	work()
	return nil
}

func useBesideOthers(bytes int64, work func()) bool {
	process.sharing.RLock()
	defer process.sharing.RUnlock()
	promised, most := process.promised.Add(bytes), process.most.Load()
	defer process.promised.Add(-bytes)
	if most > 0 && inUse()+promised > most {
		return false
	}
	work()
	return true
}

// Free returns how much of some bytes the process has room for now, for choosing how much to do at once.
func Free(wanted int64) int64 {
	most := process.most.Load()
	if most == 0 {
		return wanted
	}
	if inUse() > most/4 {
		runtime.GC() // much of that may be garbage
	}
	return max(min(wanted, most-inUse()), 0)
}

// reclaim frees garbage, and then caches, until some more bytes fit. It reports whether they do.
func reclaim(bytes, most int64) bool {
	process.reclaim.Lock()
	defer process.reclaim.Unlock()
	collect := runtime.GC
	if bytes > most/16 {
		collect = debug.FreeOSMemory // so large a piece may fit in none of the gaps
	}
	fits := func() bool { return inUse()+bytes <= most }
	if bytes > most || fits() {
		return bytes <= most
	}
	collect()
	if !fits() && DropCaches() {
		collect()
	}
	return fits()
}

// inUse returns the bytes that the runtime holds and cannot reuse. That includes garbage until it is collected.
func inUse() int64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64())
}

var overrun = make(chan error, 1)

// Overrun gives an error if code that reserves nothing, such as a library's parser, has taken
// the process a tenth past its limit. Such code cannot be stopped, so the program should exit.
func Overrun() <-chan error { return overrun }

// watchNextCollection looks at the heap after each collection. Near the limit, one follows another.
func watchNextCollection() {
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		defer watchNextCollection()
		if most := process.most.Load(); most > 0 && !reclaim(0, most+min(most/10, 1<<63-1-most)) {
			select {
			case overrun <- Short("the work", most):
			default:
			}
		}
	}, struct{}{})
}
