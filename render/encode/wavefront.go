package encode

import (
	"sync"
	"sync/atomic"
)

// A wavefront tells how many rows of the screen a frame has finished with.
// The next frame follows some rows behind, so frames that depend on each other still run side by side.
type wavefront struct {
	rows  atomic.Int32
	moved sync.Cond
}

func newWavefront() *wavefront { return &wavefront{moved: sync.Cond{L: new(sync.Mutex)}} }

func (w *wavefront) reach(rows int) {
	w.moved.L.Lock()
	w.rows.Store(int32(rows))
	w.moved.L.Unlock()
	w.moved.Signal()
}

// await returns once some rows are finished. A nil wavefront has finished them all.
func (w *wavefront) await(rows int) {
	if w == nil || int(w.rows.Load()) >= rows {
		return
	}
	w.moved.L.Lock()
	defer w.moved.L.Unlock()
	for int(w.rows.Load()) < rows {
		w.moved.Wait()
	}
}
