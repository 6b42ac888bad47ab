package limit

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

const megabyte = 1 << 20

func limitProcess(t *testing.T, bytes int64) {
	SetProcessMemory(bytes)
	t.Cleanup(func() { SetProcessMemory(0) })
}

func TestReserveCountsWhatIsHeldAndNotGarbage(t *testing.T) {
	limitProcess(t, 64*megabyte)
	held := make([]byte, 40*megabyte)
	if err := Reserve("more", 30*megabyte); !errors.Is(err, ErrMemory) {
		t.Errorf("beside 40 MiB: %v", err)
	}
	runtime.KeepAlive(held)
	if err := Reserve("more", 30*megabyte); err != nil {
		t.Errorf("once that is garbage: %v", err)
	}
}

func TestCachesGiveWayOnlyWhenMemoryIsShort(t *testing.T) {
	limitProcess(t, 64*megabyte)
	var cache Cache[[]byte]
	for _, c := range []struct{ wanted, made int64 }{{0, 1}, {10 * megabyte, 0}, {40 * megabyte, 1}} {
		if err := Reserve("more", c.wanted); err != nil {
			t.Fatal(err)
		}
		made := int64(0)
		cache.Get(func() []byte { made++; return make([]byte, 30*megabyte) })
		if made != c.made {
			t.Errorf("after reserving %d bytes, the value was made %d times", c.wanted, made)
		}
	}
}

func TestWorkTakesTurnsWhenItDoesNotFitTogether(t *testing.T) {
	limitProcess(t, 64*megabyte)
	var (
		workers sync.WaitGroup
		running atomic.Int64
	)
	for range 8 {
		workers.Go(func() {
			err := Use("work", 40*megabyte, func() {
				if running.Add(1) > 1 {
					t.Error("two ran at once")
				}
				runtime.GC() // lets the others run
				running.Add(-1)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
}
