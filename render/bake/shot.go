package bake

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"iter"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// A Shot is one seed of an effect, ready to draw. Its fields may be changed first.
type Shot struct {
	Effect *Effect
	Seed   uint64
	// Survey is what playing the effect through has found. Shots that are framed together have the same bounds.
	Survey render.Survey
	// Width and Height are those of the images, in pixels, and View places the effect in them.
	Width, Height int
	View          render.View
	// Duration is how long the frames last, and FPS how many there are a second.
	Duration particles.Time
	FPS      float64
	// Times are those of the frames, rising from 0.
	Times []particles.Time
	// Segment is the part of a loop to draw.
	Segment particles.Segment
	// Start is where time 0 of the frames is on the scene's clock.
	Start particles.Time

	whole   *Shot       // as the effect made it
	artSize image.Point // of pixel art, before upscaling
	palette *sharedPalette
}

// Finish returns the background and the form of alpha that the effect and the settings ask for.
func (s *Shot) Finish() render.Finish {
	return render.Finish{Background: *cmp.Or(s.Effect.Background, &render.Background{}), Alpha: s.Effect.Settings.Alpha}
}

// GIF returns how to draw and encode the shot as the command does: on black, unless a background is named.
func (s *Shot) GIF() (render.Finish, encode.GIFOptions) {
	finish, settings := s.Finish(), &s.Effect.Settings
	options := encode.GIFOptions{FPS: s.FPS, Colors: settings.Colors, Dither: settings.Dither, Threads: settings.Threads}
	if s.Effect.Background == nil {
		finish.Background.Color = color.NRGBA{A: 255}
	} else if isSeeThrough(finish.Background) {
		options.Transparent = true
		finish.Alpha = render.AlphaStraight // which is what a matte is blended with
	}
	return finish, options
}

func isSeeThrough(b render.Background) bool {
	if b.Image == nil {
		return b.Color.A < 255
	}
	picture, ok := b.Image.(interface{ Opaque() bool })
	return ok && !picture.Opaque()
}

// Frames yields every frame in order, with an image for each finish; none means [Shot.Finish].
// A frame's images are reused once the loop goes on. An error is the last thing to be yielded.
//
// It is an error if nothing is drawn. If what is drawn cannot be seen, the effect gets a warning.
func (s *Shot) Frames(ctx context.Context, finishes ...render.Finish) iter.Seq2[*render.Frame, error] {
	return s.stream(ctx, s.Times, finishes, func(seen *sighting) error { return s.judge(ctx, seen) })
}

// FramesAt is [Shot.Frames] for some ascending times. They may be blank, if the effect as a whole is not.
func (s *Shot) FramesAt(ctx context.Context, times []particles.Time, finishes ...render.Finish) iter.Seq2[*render.Frame, error] {
	return s.stream(ctx, times, finishes, func(part *sighting) error {
		_, err := s.judgeWhole(ctx, part)
		return err
	})
}

// Stills is [Shot.FramesAt] for times that stand by themselves. If they are all blank, the effect gets a warning.
func (s *Shot) Stills(ctx context.Context, times []particles.Time, finishes ...render.Finish) iter.Seq2[*render.Frame, error] {
	return s.stream(ctx, times, finishes, func(part *sighting) error {
		isBlank, err := s.judgeWhole(ctx, part)
		if err == nil && !isBlank {
			s.Effect.warn(problem.Blank, part.whyBlank(times))
		}
		return err
	})
}

// errEnough stops a rendering whose frames are no longer wanted.
var errEnough = errors.New("enough")

// stream yields the frames at some times. If they were blank, it ends with the error that ifBlank returns.
func (s *Shot) stream(
	ctx context.Context, times []particles.Time, finishes []render.Finish, ifBlank func(*sighting) error,
) iter.Seq2[*render.Frame, error] {
	if len(finishes) == 0 {
		finishes = []render.Finish{s.Finish()}
	}
	return func(yield func(*render.Frame, error) bool) {
		wanted := true
		seen, err := s.draw(ctx, times, finishes, func(frame *render.Frame, _ *sighting) bool {
			wanted = yield(frame, nil)
			return wanted
		})
		if err == nil && seen.isBlank() {
			err = ifBlank(seen)
		}
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// draw renders frames for as long as more are wanted, and notes what they show.
func (s *Shot) draw(
	ctx context.Context, times []particles.Time, finishes []render.Finish, wantsMore func(*render.Frame, *sighting) bool,
) (*sighting, error) {
	take := s.take(times, finishes)
	seen, err := newSighting(ctx, take)
	if art := take.Scene.Post.PixelArt; err == nil && art != nil && s.palette != nil {
		art.Palette, err = s.palette.choose(ctx)
		art.Colors = 0
	}
	if err == nil {
		err = take.Render(ctx, func(frame *render.Frame) error {
			frame.Time -= s.Start
			seen.add(frame)
			if !wantsMore(frame, seen) {
				return errEnough
			}
			return nil
		})
	}
	return seen, s.Effect.fail(err)
}

// take returns some frames of the shot. Its scene and its pixel art are copies.
func (s *Shot) take(times []particles.Time, finishes []render.Finish) render.Take {
	e, scene := s.Effect, *s.Effect.Scene
	if art := scene.Post.PixelArt; art != nil {
		scene.Post.PixelArt = new(*art)
		scene.Post.PixelArt.Upscale = s.Upscale()
	}
	options := render.Options{
		Width: s.Width, Height: s.Height, Seed: s.Seed, View: s.View, Finishes: finishes,
		Show: e.Shows, Segment: s.Segment, Resources: e.Settings.Resources, Supersample: e.Settings.Supersample,
	}
	if s.FPS > 0 {
		options.Interval = particles.Seconds(1 / s.FPS)
	}
	onSceneClock := make([]particles.Time, len(times))
	for i, t := range times {
		onSceneClock[i] = s.Start + t
	}
	return render.Take{Scene: &scene, Options: options, Times: onSceneClock}
}
