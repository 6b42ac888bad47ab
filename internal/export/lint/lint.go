// Package lint looks for faults in an effect that loads: clipping, empty frames and loop seams.
package lint

import (
	"context"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// clippedLevel is the level, of 255, at which a pixel on the frame's edge counts.
const clippedLevel = 3

// bare shows the effect alone, and all of it: light and coverage.
var bare = render.Finish{Alpha: render.AlphaPremultiplied}

// Shot renders a shot, and adds what it finds to the warnings of its effect. The shot's survey must be thorough.
func Shot(ctx context.Context, shot *bake.Shot, step func()) error {
	var (
		e              = shot.Effect
		empty, clipped []particles.Time
		escaped        escapes
	)
	asGIF, _ := shot.GIF() // only for the warning that it would be blank
	for frame, err := range shot.Frames(escaped.watch(ctx), bare, asGIF) {
		if err != nil {
			return err
		}
		if nrgba.Peak(frame.Images[0], frame.Images[0].Rect) < nrgba.Faint {
			empty = append(empty, frame.Time)
		}
		if borderPeak(frame.Images[0]) >= clippedLevel {
			clipped = append(clipped, frame.Time)
		}
		step()
	}
	escaped.warn(e)
	// A few are natural while an effect fades in or out.
	if len(empty) > max(3, len(shot.Times)/8) {
		warn(e, problem.EmptyFrames, "%d of its %d frames are empty or nearly so, the first at %.2f s",
			len(empty), len(shot.Times), empty[0].Seconds())
	}
	const advice = "widen camera.view, or set camera.fill if that is meant"
	switch {
	case e.Scene.Camera.Fill:
	case len(clipped) > 0:
		warn(e, problem.Clipped, "it is cut off at the frame's edge in %d frames, the first at %.2f s; "+advice, len(clipped), clipped[0].Seconds())
	case strays(shot):
		warn(e, problem.Clipped, "some particles are outside the frame; "+advice)
	}
	if e.Scene.Loop {
		return seams(ctx, shot)
	}
	warnIfCutShort(shot)
	return nil
}

func warn(e *bake.Effect, name, format string, args ...any) {
	problem.Warn(&e.Warnings, name, e.Argument, format, args...)
}

// warnIfCutShort speaks up where the default duration shows less than half of a particle's life.
func warnIfCutShort(shot *bake.Shot) {
	e, life := shot.Effect, particles.Time(0)
	for _, layer := range e.Scene.Layers {
		life = max(life, layer.Source.Timing().Lingers)
	}
	if shot.Survey.Endless && life/2 > shot.Duration {
		warn(e, problem.CutShort, "it never ends, so only %.3g s are drawn, but its particles live about %.0f s; set --duration, or --loop",
			shot.Duration.Seconds(), life.Seconds())
	}
}

// strays reports that particles lie well outside the frame, perhaps without ever touching its edge.
func strays(shot *bake.Shot) bool {
	shown := shot.View.Shows(shot.Width, shot.Height)
	width, height := shown.Size()
	wider, higher := shown.Union(shot.Survey.Bounds).Size()
	return math.Max(wider/width, higher/height) > 1.1
}

func borderPeak(picture *image.NRGBA) uint8 {
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	return max(nrgba.Peak(picture, image.Rect(0, 0, w, 1)), nrgba.Peak(picture, image.Rect(0, h-1, w, h)),
		nrgba.Peak(picture, image.Rect(0, 0, 1, h)), nrgba.Peak(picture, image.Rect(w-1, 0, w, h)))
}
