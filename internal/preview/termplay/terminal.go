// Package termplay plays an effect in a terminal, and reloads it when its files change.
package termplay

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"

	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/job"
)

// Options says what to play, and where.
type Options struct {
	job.Spec
	// In and Out must be a terminal.
	In, Out *os.File
}

// ErrNoTerminal is the error where the input or the output is not a terminal that can draw.
var ErrNoTerminal = errors.New("--term needs a terminal for both input and output (over SSH, use ssh -t); " +
	"without --term, the preview is a page for a browser")

const (
	// The alternate screen, with no cursor and no wrapping; and back again.
	enterScreen = escape + "[?1049h" + escape + "[?25l" + escape + "[?7l"
	leaveScreen = plainStyle + escape + "[?7h" + escape + "[?25h" + escape + "[?1049l"
	clearScreen = plainStyle + escape + "[2J"
	// A terminal that knows these shows all that is between them at once.
	beginUpdate, endUpdate = escape + "[?2026h", escape + "[?2026l"
)

// Play runs until the user quits or the context is cancelled, and leaves the terminal as it was.
func Play(ctx context.Context, o Options) (err error) {
	if !term.IsTerminal(int(o.In.Fd())) || !term.IsTerminal(int(o.Out.Fd())) || os.Getenv("TERM") == "dumb" {
		return ErrNoTerminal
	}
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGQUIT)
	defer stop()

	restoreOutput, err := enableEscapes(o.Out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, restoreOutput()) }()
	cooked, err := term.MakeRaw(int(o.In.Fd()))
	if err != nil {
		return err
	}
	// After a signal the process may end while a write is stuck, so the modes do not wait for that.
	restoreInput := sync.OnceFunc(func() { _ = term.Restore(int(o.In.Fd()), cooked) }) // fails only if the terminal has gone
	defer restoreInput()
	defer context.AfterFunc(ctx, restoreInput)()

	p := &player{Options: o, watcher: watcher, playing: true, events: make(chan event)}
	defer func() { _, _ = io.WriteString(o.Out, p.erase()+leaveScreen) }() // likewise
	if _, err := io.WriteString(o.Out, enterScreen+questions(o.graphics(), os.Getenv)); err != nil {
		return err
	}
	return p.run(ctx)
}

func (o *Options) graphics() protocol {
	return map[string]protocol{"kitty": byKitty, "iterm2": byITerm2, "blocks": byBlocks}[o.Preview.Graphics]
}
