package reload

import (
	"context"
	"fmt"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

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
	x := Excerpt{Shot: shot, Stride: int((int64(len(shot.Times)) + room - 1) / room)}
	for i := 0; i < len(shot.Times); i += x.Stride {
		x.times = append(x.times, shot.Times[i])
	}
	return x
}

// Len returns the number of frames.
func (x Excerpt) Len() int { return len(x.times) }

// Note returns a warning as a preview shows it.
func Note(w presets.Warning) string { return w.Message + " [" + w.Name + "]" }

// Notes returns the warnings to show with the excerpt.
func (x Excerpt) Notes(policy job.Policy) []string {
	notes := []string{}
	for _, w := range policy.Shown(x.Effect.Warnings) {
		notes = append(notes, Note(w))
	}
	if x.Effect.Settings.ThinGas {
		notes = append(notes, draftNote)
	}
	if x.Stride > 1 {
		notes = append(notes, fmt.Sprintf("to save memory, the preview shows one frame in %d; a smaller --size shows more", x.Stride))
	}
	return notes
}

// RenderFrom delivers every frame with its index: first the one on screen, then on round the loop.
// As when baking, it is an error if none of them shows anything.
func (x Excerpt) RenderFrom(ctx context.Context, first int, finish render.Finish, deliver func(int, *render.Frame) error) error {
	first = min(max(first, 0), x.Len()-1)
	for _, part := range [2][2]int{{first, x.Len()}, {0, first}} {
		if part[0] == part[1] {
			continue
		}
		for frame, err := range x.FramesAt(ctx, x.times[part[0]:part[1]], append([]render.Finish{finish}, x.Passes...)...) {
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
