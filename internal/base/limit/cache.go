package limit

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// A Cache keeps a value that can be made again, until memory is short. The zero value is empty.
type Cache[T any] struct {
	making sync.Mutex
	value  atomic.Pointer[any]
}

// filled lists the caches that hold something, without keeping their owners alive.
var filled struct {
	guard  sync.Mutex
	values []weak.Pointer[atomic.Pointer[any]]
}

// Get returns the value, which it makes if there is none.
func (c *Cache[T]) Get(create func() T) T {
	c.making.Lock()
	defer c.making.Unlock()
	if kept := c.value.Load(); kept != nil {
		return (*kept).(T)
	}
	value := create()
	filled.guard.Lock()
	defer filled.guard.Unlock()
	if len(filled.values) == cap(filled.values) {
		filled.values = slices.DeleteFunc(filled.values, func(p weak.Pointer[atomic.Pointer[any]]) bool { return p.Value() == nil })
	}
	filled.values = append(filled.values, weak.Make(&c.value))
	c.value.Store(new(any(value)))
	return value
}

// DropCaches empties every cache, and reports whether any held something. Values that are in use stay valid.
func DropCaches() (dropped bool) {
	filled.guard.Lock()
	defer filled.guard.Unlock()
	for _, p := range filled.values {
		if value := p.Value(); value != nil {
			value.Store(nil)
			dropped = true
		}
	}
	filled.values = nil
	return dropped
}
