package bake

import (
	"context"
	"errors"
	"image"
	"image/color"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A Shot is one seed of an effect, ready to render. A command may change its fields first.
type Shot struct {
	Effect        *Effect
	Seed          uint64
	Survey        render.Survey
	Width, Height int
	View          render.View
	Duration      particles.Time
	FPS           float64
	Times         []particles.Time // of each frame
	Segment       particles.Segment

	artSize image.Point // of pixel art, before upscaling
	palette *sharedPalette
}

// Finish returns the finish that the settings ask for. For a format that is
// opaque by default, the background is black unless one is named.
func (s *Shot) Finish(opaqueByDefault bool) render.Finish {
	finish := render.Finish{Alpha: s.Effect.Settings.Alpha}
	if s.Effect.Background != nil {
		finish.Background = *s.Effect.Background
	} else if opaqueByDefault {
		finish.Background.Color = color.NRGBA{A: 255}
	}
	return finish
}

// Render draws the shot at some times, with an image for each finish. Errors
// from deliver come back unchanged, and others name the effect.
func (s *Shot) Render(ctx context.Context, times []particles.Time, finishes []render.Finish, deliver func(*render.Frame) error) error {
	e, take := s.Effect, s.take(times, finishes)
	if art := take.Scene.Post.PixelArt; art != nil && s.palette != nil {
		colors, err := s.palette.choose(ctx)
		if err != nil {
			return e.Errorf("%w", err)
		}
		art.Palette, art.Colors = colors, 0
	}
	var delivery error
	err := take.Render(ctx, func(frame *render.Frame) error {
		delivery = deliver(frame)
		return delivery
	})
	if err != nil && delivery == nil {
		return e.Errorf("%w", err)
	}
	return err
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
		Show: e.Shows, Segment: s.Segment, Resources: e.Settings.Resources,
	}
	if s.FPS > 0 {
		options.Interval = particles.Seconds(1 / s.FPS)
	}
	return render.Take{Scene: &scene, Options: options, Times: times}
}

// RenderAll is Render for every frame. It is an error if none of them shows anything.
func (s *Shot) RenderAll(ctx context.Context, finishes []render.Finish, deliver func(*render.Frame) error) error {
	visible := false
	err := s.Render(ctx, s.Times, finishes, func(frame *render.Frame) error {
		visible = visible || frame.Drawn > 0
		return deliver(frame)
	})
	switch {
	case err != nil || visible:
		return err
	case s.Effect.Scene.Post.PixelArt != nil:
		return s.Effect.Errorf("%w; as pixel art, it may need a larger --size or a lower post.pixel_art.threshold", ErrInvisible)
	}
	return s.Effect.Errorf("%w", ErrInvisible)
}

// RenderSome is Render for a part of the work, which may be blank. It is an error only if the whole effect is.
func (s *Shot) RenderSome(ctx context.Context, times []particles.Time, finishes []render.Finish, deliver func(*render.Frame) error) error {
	visible := false
	err := s.Render(ctx, times, finishes, func(frame *render.Frame) error {
		visible = visible || frame.Drawn > 0
		return deliver(frame)
	})
	if err != nil || visible {
		return err
	}
	errSeen := errors.New("seen")
	err = s.RenderAll(ctx, nil, func(frame *render.Frame) error {
		if frame.Drawn > 0 {
			return errSeen
		}
		return nil
	})
	if errors.Is(err, errSeen) {
		return nil
	}
	return err
}

// Bare is the finish that shows the effect alone, and all of it: light and coverage.
var Bare = render.Finish{Alpha: render.AlphaPremultiplied}

// Fullness measures how much an image with the Bare finish shows. Light counts twice, so a fireball outweighs its smoke.
func Fullness(bare *image.NRGBA) int64 {
	var sum int64
	for i := 0; i+4 <= len(bare.Pix); i += 4 {
		p := bare.Pix[i : i+4 : i+4]
		light := max(p[0], p[1], p[2])
		sum += int64(light) + int64(max(light, p[3]))
	}
	return sum
}

// Keep returns a copy of a frame's image that outlives the frame, reusing an earlier copy if there is one.
func Keep(earlier, picture *image.NRGBA) *image.NRGBA {
	if earlier == nil || earlier.Rect != picture.Rect {
		earlier = image.NewNRGBA(picture.Rect)
	}
	copy(earlier.Pix, picture.Pix)
	return earlier
}
