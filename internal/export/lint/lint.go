// Package lint looks for faults in an effect that loads: clipping, empty frames and loop seams.
package lint

import (
	"context"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// Levels of 255 at which a pixel counts.
const (
	clippedLevel = 3
	emptyLevel   = 8
)

// Shot renders a shot, and adds what it finds to the warnings of its effect. The shot's survey must be thorough.
func Shot(ctx context.Context, shot *bake.Shot, step func()) error {
	var (
		e              = shot.Effect
		empty, clipped []particles.Time
	)
	err := shot.RenderAll(ctx, []render.Finish{bake.Bare}, func(frame *render.Frame) error {
		if peak(frame.Images[0], frame.Images[0].Rect) < emptyLevel {
			empty = append(empty, frame.Time)
		}
		if borderPeak(frame.Images[0]) >= clippedLevel {
			clipped = append(clipped, frame.Time)
		}
		step()
		return nil
	})
	if err != nil {
		return err
	}
	// A few are natural while an effect fades in or out.
	if len(empty) > max(3, len(shot.Times)/8) {
		e.Warn(problem.EmptyFrames, "%d of its %d frames are empty or nearly so, the first at %.2f s", len(empty), len(shot.Times), empty[0].Seconds())
	}
	switch {
	case e.Scene.Camera.Fill:
	case len(clipped) > 0:
		e.Warn(problem.Clipped, "it is cut off at the frame's edge in %d frames, the first at %.2f s; widen camera.view, or set camera.fill if that is meant", len(clipped), clipped[0].Seconds())
	case strays(shot):
		e.Warn(problem.Clipped, "some particles are outside the frame; widen camera.view, or set camera.fill if that is meant")
	}
	if e.Scene.Loop {
		return seams(ctx, shot)
	}
	return nil
}

// strays reports that particles lie well outside the frame, perhaps without ever touching its edge.
func strays(shot *bake.Shot) bool {
	shown := shot.View.Shows(shot.Width, shot.Height)
	width, height := shown.Size()
	wider, higher := shown.Union(shot.Survey.Bounds).Size()
	return math.Max(wider/width, higher/height) > 1.1
}

func peak(picture *image.NRGBA, part image.Rectangle) uint8 {
	var most uint8
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, v := range picture.Pix[picture.PixOffset(part.Min.X, y):][:4*part.Dx()] {
			most = max(most, v)
		}
	}
	return most
}

func borderPeak(picture *image.NRGBA) uint8 {
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	return max(peak(picture, image.Rect(0, 0, w, 1)), peak(picture, image.Rect(0, h-1, w, h)),
		peak(picture, image.Rect(0, 0, 1, h)), peak(picture, image.Rect(w-1, 0, w, h)))
}
