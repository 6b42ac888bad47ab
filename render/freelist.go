package render

import "sync"

// A freeList keeps buffers for reuse. Unlike a sync.Pool it never drops them, so steady frames allocate nothing.
type freeList[T any] struct {
	guard sync.Mutex
	free  []*T
}

func (l *freeList[T]) get() *T {
	l.guard.Lock()
	defer l.guard.Unlock()
	n := len(l.free)
	if n == 0 {
		return new(T)
	}
	item := l.free[n-1]
	l.free = l.free[:n-1]
	return item
}

func (l *freeList[T]) drop() {
	l.guard.Lock()
	defer l.guard.Unlock()
	l.free = nil
}

func (l *freeList[T]) put(items ...*T) {
	l.guard.Lock()
	defer l.guard.Unlock()
	l.free = append(l.free, items...)
}
