package termplay

import (
	"cmp"
	"context"
	"image"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/fxbake/fxbake/internal/files/watch"
)

const (
	// answerTime is how long a terminal that says nothing of itself holds up the first frame.
	answerTime = 500 * time.Millisecond
	// sizeInterval is how often the window is measured: Windows has no signal for a resize.
	sizeInterval = 100 * time.Millisecond
	// leastInterval keeps a fast effect from flooding the terminal. Frames are skipped instead.
	leastInterval = time.Second / 60
)

// A player is the state of the terminal. Only run's goroutine uses it.
type player struct {
	Options
	watcher   *watch.Watcher
	abilities abilities
	screen    screen

	events  chan event // of the request under way
	stopJob context.CancelFunc
	reel    *reel // the last good one
	failure string

	index   int
	playing bool
	due     time.Time // of the next frame
	rested  time.Time // when another may be drawn
	light   bool      // a light background replaces the effect's

	drawn drawing
}

func (p *player) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	input := make(chan string)
	go readInput(p.In, input, ctx.Done())
	silence, sizes, clock := time.After(answerTime), time.Tick(sizeInterval), time.NewTimer(time.Hour)
	for {
		select {
		case <-ctx.Done():
			return nil
		case token, open := <-input:
			if !open || (!p.abilities.hear(token) && !p.press(ctx, token)) {
				return nil
			}
		case <-silence:
			p.abilities.complete = true
		case <-sizes:
		case e := <-p.events:
			p.receive(ctx, e)
		case <-clock.C:
			p.advance(time.Now())
		}
		if !p.abilities.complete {
			continue
		}
		if now := p.measure(); now != p.screen {
			p.screen = now
			p.restart(ctx)
		}
		if err := p.draw(); err != nil && ctx.Err() == nil {
			return err
		}
		clock.Stop()
		if p.playing && p.reel != nil {
			clock.Reset(max(time.Until(p.due), time.Until(p.rested)))
		}
	}
}

func (p *player) measure() screen {
	columns, rows, _ := term.GetSize(int(p.Out.Fd())) // a serial line has no size
	return screen{
		columns: min(cmp.Or(columns, 80), 2000), rows: min(cmp.Or(rows, 24), 2000),
		cell: p.abilities.cell, graphics: cmp.Or(p.graphics(), p.abilities.best(os.Getenv)),
	}
}

// restart renders afresh from the frame on screen, and abandons the rendering under way.
func (p *player) restart(ctx context.Context) {
	if p.stopJob != nil {
		p.stopJob()
	}
	q := request{Options: p.Options, screen: p.screen, first: p.index}
	if p.light {
		q.Background = "#eeeeee"
	}
	ctx, p.stopJob = context.WithCancel(ctx)
	p.events = make(chan event)
	go q.run(ctx, p.watcher, p.events)
}

func (p *player) receive(ctx context.Context, e event) {
	switch {
	case e.err != nil:
		p.failure = e.err.Error()
	case e.notes != nil:
		p.reel.notes = *e.notes
	case e.reel == nil:
		p.restart(ctx)
	default:
		if e.reel.succeeds(p.reel) {
			copy(e.reel.frames, p.reel.frames)
			p.reel = e.reel
		}
		if e.reel != p.reel {
			p.reel, p.failure, p.due = e.reel, "", time.Now().Add(e.reel.period())
			if p.playing {
				p.index = e.index
			}
			p.index = min(p.index, len(p.reel.frames)-1)
		}
		p.reel.frames[e.index] = e.frame
	}
}

// advance keeps to the clock, skipping frames if the terminal is slow, and waiting if the renderer is.
func (p *player) advance(now time.Time) {
	p.rested = now.Add(leastInterval)
	if now.Sub(p.due) > time.Second {
		p.due = now
	}
	for ; !p.due.After(now); p.due = p.due.Add(max(p.reel.period(), time.Millisecond)) {
		if next := (p.index + 1) % len(p.reel.frames); p.reel.frames[next].picture != nil {
			p.index = next
		}
	}
}

// press obeys a key, and returns false for one that quits.
func (p *player) press(ctx context.Context, key string) bool {
	switch key {
	case "q", "Q", ctrlC, "\x04", "\x1c": // Ctrl-D and Ctrl-\ too
		return false
	case " ":
		p.playing, p.due = !p.playing, time.Now()
	case escape + "[C", escape + "OC", ".", "l":
		p.seek(p.index + 1)
	case escape + "[D", escape + "OD", ",", "h":
		p.seek(p.index - 1)
	case escape + "[H", escape + "OH", escape + "[1~", "0":
		p.seek(0)
	case "n", "p", "N":
		p.stepSeed(key == "n")
		p.restart(ctx)
	case "b":
		p.light = !p.light
		p.restart(ctx)
	case "r", "\x0c": // Ctrl-L
		p.drawn.cells = image.Rectangle{}
		p.restart(ctx)
	}
	return true
}

// seek pauses at a frame. Past either end, it goes round.
func (p *player) seek(index int) {
	p.playing = false
	if p.reel != nil {
		p.index = (index + len(p.reel.frames)) % len(p.reel.frames)
	}
}

func (p *player) stepSeed(forward bool) {
	var seed uint64
	switch {
	case len(p.Seeds) > 0:
		seed = p.Seeds[0]
	case p.reel != nil:
		seed = p.reel.seed
	default:
		return
	}
	if forward {
		seed++
	} else if seed > 0 {
		seed--
	}
	p.Seeds = []uint64{seed}
}
