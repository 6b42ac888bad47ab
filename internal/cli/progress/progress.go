// Package progress shows how far long work has come, on a terminal.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// A Bar counts finished steps. A nil Bar shows nothing. It is safe for many goroutines.
type Bar struct {
	guard       sync.Mutex
	terminal    io.Writer
	unit        string
	done, total int
	began, due  time.Time
	shown       bool
}

const (
	patience = 400 * time.Millisecond // quicker work never shows a bar
	refresh  = 100 * time.Millisecond
	width    = 24
)

// New starts a bar for a number of steps, such as 60 "frames".
func New(terminal io.Writer, total int, unit string) *Bar {
	now := time.Now()
	return &Bar{terminal: terminal, unit: unit, total: max(total, 1), began: now, due: now.Add(patience)}
}

// Step counts one more step.
func (b *Bar) Step() {
	if b == nil {
		return
	}
	b.guard.Lock()
	defer b.guard.Unlock()
	b.done = min(b.done+1, b.total)
	now := time.Now()
	if now.Before(b.due) {
		return
	}
	b.due, b.shown = now.Add(refresh), true
	filled := width * b.done / b.total
	left := now.Sub(b.began) / time.Duration(b.done) * time.Duration(b.total-b.done)
	fmt.Fprintf(b.terminal, "\r[%s%s] %d/%d %s, %s left\x1b[K",
		strings.Repeat("#", filled), strings.Repeat("-", width-filled), b.done, b.total, b.unit, left.Round(time.Second))
}

// Clear takes the bar off the screen, so that a message can be printed.
func (b *Bar) Clear() {
	if b == nil {
		return
	}
	b.guard.Lock()
	defer b.guard.Unlock()
	if b.shown {
		fmt.Fprint(b.terminal, "\r\x1b[K")
	}
	b.shown = false
}
