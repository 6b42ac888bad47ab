// Package reload holds what the previews in the browser and in the terminal share:
// loading an effect while watching its files, and rendering it from the frame on screen.
package reload

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// Unwatched names the warning that changes to some file will be missed.
const Unwatched = "unwatched"

// Load loads an effect. The channel is closed when one of its files changes, also if it did not load.
func Load(w *watch.Watcher, argument string, s bake.Settings) (e *bake.Effect, changed <-chan struct{}, err error) {
	changed, unwatched := w.Follow(argument, func() []string {
		e, err = bake.Load(argument, s)
		files := Watched(e, err)
		if err != nil { // some mistakes are found after loading, and do not say which files were read
			files = append(files, filesWithout(argument, s)...)
		}
		return files
	})
	if unwatched != nil && err == nil {
		problem.Warn(&e.Warnings, Unwatched, argument, "%v", unwatched)
	}
	return e, changed, err
}

// filesWithout returns the files of an effect that are known without the settings that can be at fault.
func filesWithout(argument string, s bake.Settings) []string {
	files := Watched(bake.Load(argument, bake.Settings{Set: s.Set, Textures: s.Textures}))
	if s.Background != "" {
		files = append(files, s.Background)
	}
	return files
}

// Files returns the paths that bake.Load read or sought, from its results.
func Files(e *bake.Effect, err error) []string {
	if failed, ok := errors.AsType[*presets.Error](err); ok {
		return failed.Files
	}
	if err != nil {
		return nil
	}
	return e.Files
}

// Watched returns Files, and the places where a new file could change the effect.
func Watched(e *bake.Effect, err error) []string {
	var sought []string
	if failed, ok := errors.AsType[*presets.Error](err); ok {
		sought = failed.Sought
	} else if err == nil {
		sought = e.Sought
	}
	return slices.Concat(Files(e, err), sought)
}

// Until returns a context that is cancelled when a channel is closed.
func Until(ctx context.Context, closed <-chan struct{}) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-closed:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// An Excerpt is the frames of a shot that a preview holds: all, or every few if that would take too much memory.
type Excerpt struct {
	*bake.Shot
	Stride int // frame i of the excerpt is frame i·Stride of the shot
	// Passes are drawn after the finish that RenderFrom is given.
	Passes []render.Finish
	times  []particles.Time
}

// NewExcerpt returns the excerpt that fits in some bytes, if each frame is kept with this many pixels.
func NewExcerpt(shot *bake.Shot, pixels int, budget int64) Excerpt {
	room := max(1, budget/(4*int64(pixels)))
	c := Excerpt{Shot: shot, Stride: int((int64(len(shot.Times)) + room - 1) / room)}
	for i := 0; i < len(shot.Times); i += c.Stride {
		c.times = append(c.times, shot.Times[i])
	}
	return c
}

// Len returns the number of frames.
func (c Excerpt) Len() int { return len(c.times) }

// Notes returns the warnings to show with the excerpt.
func (c Excerpt) Notes(policy job.Policy) []string {
	notes := []string{}
	for _, w := range policy.Shown(c.Effect.Warnings) {
		notes = append(notes, fmt.Sprintf("%s [%s]", w.Message, w.Name))
	}
	if c.Effect.Settings.ThinGas {
		notes = append(notes, draftNote)
	}
	if c.Stride > 1 {
		notes = append(notes, fmt.Sprintf("to save memory, the preview shows one frame in %d; a smaller --size shows more", c.Stride))
	}
	return notes
}

// RenderFrom delivers every frame with its index: first the one on screen, then on round the loop.
// As when baking, it is an error if none of them shows anything.
func (c Excerpt) RenderFrom(ctx context.Context, first int, finish render.Finish, deliver func(int, *render.Frame) error) error {
	first = min(max(first, 0), c.Len()-1)
	for _, part := range [2][2]int{{first, c.Len()}, {0, first}} {
		if part[0] == part[1] {
			continue
		}
		for frame, err := range c.FramesAt(ctx, c.times[part[0]:part[1]], append([]render.Finish{finish}, c.Passes...)...) {
			if err == nil {
				err = deliver(part[0]+frame.Index, frame)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
