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
	left := now.Sub(b.began) / time.Duration(b.done) * time.Duration(b.total-b.done)
	b.draw(fmt.Sprintf(", %s left", left.Round(time.Second)))
}

// Show sets the count and the total, for work that comes and goes, and so cannot say how long it will take.
func (b *Bar) Show(done, total int) {
	b.guard.Lock()
	defer b.guard.Unlock()
	b.done, b.total = done, max(total, done, 1)
	if !time.Now().Before(b.due) {
		b.draw("")
	}
}

// Yield keeps the bar from showing for a while, as another has the line.
func (b *Bar) Yield() {
	if b == nil {
		return
	}
	b.guard.Lock()
	defer b.guard.Unlock()
	b.due = time.Now().Add(patience)
}

func (b *Bar) draw(ending string) {
	b.due, b.shown = time.Now().Add(refresh), true
	filled := width * b.done / b.total
	bar := strings.Repeat("#", filled) + strings.Repeat("-", width-filled)
	fmt.Fprintf(b.terminal, "\r[%s] %d/%d %s%s\x1b[K", bar, b.done, b.total, b.unit, ending)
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
