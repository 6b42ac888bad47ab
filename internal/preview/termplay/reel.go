package termplay

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// reelBudget is the most bytes of frames that are kept.
const reelBudget = 512 << 20

// A reel is the frames of one rendering, at the size that they have on one screen.
type reel struct {
	name   string
	seed   uint64
	fps    float64
	stride int
	notes  string
	draft  bool
	screen screen
	cells  image.Rectangle
	frames []frame // filled in as they arrive
}

type frame struct {
	picture *image.NRGBA
	alive   int
}

// succeeds reports that a reel is the full picture of a draft, which plays on and gives way to it frame by frame.
func (r *reel) succeeds(old *reel) bool {
	return old != nil && old.draft && !r.draft && old.screen == r.screen && old.cells == r.cells && len(old.frames) == len(r.frames)
}

func (r *reel) period() time.Duration {
	return time.Duration(float64(r.stride) / r.fps * float64(time.Second))
}

// An event is a frame of a reel, its last notes, an error, or with none of these, news that a file has changed.
type event struct {
	reel  *reel
	index int
	frame frame
	notes *string
	err   error
}

// A request is what to render, and for which screen.
type request struct {
	Options
	screen screen
	first  int
}

// run sends the request's frames or its error, then waits for a file to change. A change also cuts the frames short.
func (q request) run(ctx context.Context, watcher *watch.Watcher, events chan<- event) {
	send := func(e event) error {
		select {
		case events <- e:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() {
		if failure := recover(); failure != nil { // a crash here would leave the terminal raw
			_ = send(event{err: fmt.Errorf("internal error: %v", failure)})
		}
	}()
	e, changed, err := reload.Load(watcher, q.Arguments[0], q.Settings)
	current, cancel := reload.Until(ctx, changed)
	defer cancel()
	if err == nil {
		err = q.renderInTurn(current, e, send)
	}
	if err != nil && current.Err() == nil && send(event{err: err}) != nil {
		return
	}
	<-current.Done()
	_ = send(event{}) // fails only if the request has been replaced
}

// renderInTurn renders an effect, after its draft if it has one.
func (q request) renderInTurn(ctx context.Context, whole *bake.Effect, send func(event) error) error {
	for _, e := range reload.ThinnedFirst(whole) {
		if err := q.render(ctx, e, send); err != nil {
			return err
		}
	}
	return nil
}

func (q request) render(ctx context.Context, e *bake.Effect, send func(event) error) error {
	shots, err := e.Shots(ctx)
	if err != nil {
		return err
	}
	shot := shots[0]
	size, cells := q.screen.fit(image.Pt(shot.Width, shot.Height))
	clip := reload.NewExcerpt(shot, size.X*size.Y, reelBudget)
	r := &reel{
		name: e.Name, seed: shot.Seed, fps: shot.FPS, stride: clip.Stride, notes: strings.Join(clip.Notes(q.Policy), "\n"),
		draft: e.Settings.ThinGas, screen: q.screen, cells: cells, frames: make([]frame, clip.Len()),
	}
	// Dropping the alpha of a premultiplied frame leaves it over black.
	finish, _ := shot.GIF()
	finish.Alpha = render.AlphaPremultiplied
	err = clip.RenderFrom(ctx, q.first, finish, func(index int, f *render.Frame) error {
		return send(event{reel: r, index: index, frame: frame{resized(f.Images[0], size), f.Alive}})
	})
	if err != nil {
		return err
	}
	return send(event{notes: new(strings.Join(clip.Notes(q.Policy), "\n"))}) // drawing may have added to them
}
