package lint

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// seams warns of what the overlay of a loop cannot make seamless by itself.
func seams(ctx context.Context, shot *bake.Shot) error {
	e, period := shot.Effect, shot.Effect.Scene.Duration
	whole := func(x float64) bool { return math.Abs(math.Remainder(x, 1)) < 1e-3 }
	if frames := period.Seconds() * shot.FPS; !whole(frames) {
		warn(e, problem.LoopSeam, "the period is %.2f frames at %g fps, so the last frame is shown for too long; "+
			"make duration a whole number of frames", frames, shot.FPS)
	}
	for _, layer := range e.Scene.Layers {
		checkPath(e, layer.Source, period)
	}
	if turns := e.Scene.Camera.Orbit * period.Seconds() / 360; !whole(turns) {
		warn(e, problem.LoopSeam, "the camera's orbit makes %.3g turns in the period; %g degrees a second would make one",
			turns, 360/period.Seconds())
		return nil
	}
	return checkImmortals(ctx, shot)
}

// checkPath warns if an endless emitter jumps along its path as the period starts again.
func checkPath(e *bake.Effect, source particles.Source, period particles.Time) {
	switch s := source.(type) {
	case particles.Placement:
		checkPath(e, s.Source, particles.Seconds(period.Seconds()*cmp.Or(s.Pace, 1)))
	case interface{ Unwrap() particles.Source }:
		checkPath(e, s.Unwrap(), period)
	case *particles.EmitterConfig:
		points := s.Path.Points
		if len(points) < 2 || s.Timing().Emits < particles.Forever {
			return
		}
		end := points[len(points)-1].At.Seconds()
		fits := s.Path.At(0) == points[len(points)-1].Offset && end <= period.Seconds()+1e-6
		if s.Path.Repeat {
			fits = math.Abs(math.Remainder(period.Seconds(), end)) < 1e-4
		}
		if !fits {
			warn(e, problem.LoopSeam, "the path of %s does not fit the period, so the emitter jumps; "+
				"bring it back to its start within %g s", problem.Quote(s.Name), period.Seconds())
		}
	}
}

// checkImmortals compares the particles that never die at both ends of the period.
// It goes by their pixels, so a five-pointed star may turn by fifths.
func checkImmortals(ctx context.Context, shot *bake.Shot) error {
	scene := shot.Effect.Scene
	player, err := scene.Play(ctx, shot.Seed, particles.SegmentLoop, shot.Effect.Settings.Resources)
	if err == nil {
		err = player.Advance(scene.Duration - 1)
	}
	if err != nil {
		return problem.About(shot.Effect.Argument, err)
	}
	var names, jumping []string
	for layer := range scene.Layers {
		for _, b := range player.Batches(layer) {
			if slices.Contains(jumping, b.Emitter) || checkScroll(shot.Effect, &scene.Layers[layer], &b) {
				jumping = append(jumping, b.Emitter)
			} else if slices.Contains(b.Life, float32(math.Inf(1))) && !slices.Contains(names, b.Emitter) {
				names = append(names, b.Emitter)
			}
		}
	}
	for _, name := range names {
		ends, err := endsOfPeriod(ctx, shot, name)
		if err != nil {
			return problem.About(shot.Effect.Argument, err)
		}
		if differ(ends[0].Pix, ends[1].Pix) {
			warn(shot.Effect, problem.LoopSeam, "the particles of %s never die, and do not end the period as they began it; "+
				"make their turn and spin come full circle", problem.Quote(name))
		}
	}
	return nil
}

// endsOfPeriod draws one emitter, with no post effects, at the first and the last tick of a loop.
func endsOfPeriod(ctx context.Context, shot *bake.Shot, name string) (ends [2]*image.NRGBA, err error) {
	plain := *shot.Effect.Scene
	plain.Post = render.Post{}
	take := render.Take{Scene: &plain, Times: []particles.Time{0, plain.Duration - 1}, Options: render.Options{
		Width: shot.Width, Height: shot.Height, Seed: shot.Seed, View: shot.View, Resources: shot.Effect.Settings.Resources,
		Finishes: []render.Finish{bare}, Show: func(emitter string) bool { return emitter == name },
	}}
	err = take.Render(ctx, func(frame *render.Frame) error {
		ends[frame.Index] = nrgba.Keep(nil, frame.Images[0])
		return nil
	})
	return ends, err
}

// differ reports more change than resampling a turned texture explains.
func differ(a, b []uint8) bool {
	var lit, changed int64
	for i := range a {
		high, low := max(a[i], b[i]), min(a[i], b[i])
		lit, changed = lit+int64(high), changed+int64(high-low)
	}
	return changed > lit/6
}
