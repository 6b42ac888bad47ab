package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/review/baseline"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

const mostFileBytes = 1 << 30

func (s *Side) read(path string) ([]byte, error) {
	return (&input.Files{FS: s.FS}).Read(path, mostFileBytes)
}

// A subject is a side that has been opened: an effect, a baseline, or a plain picture.
type subject struct {
	*Side
	effect   *bake.Effect
	shot     *bake.Shot // once the effect has been surveyed
	baseline *baseline.Baseline
	data     []byte          // of a file that is no effect
	clip     *imagefile.Clip // of the same, premultiplied
}

func (s *Side) open(settings bake.Settings) (*subject, error) {
	var err error
	opened := &subject{Side: s}
	if settings.FS = s.FS; s.Kind == Effect {
		opened.effect, err = bake.Load(s.Path, settings)
		return opened, err
	}
	if opened.data, err = s.read(s.Path); err != nil {
		return nil, err
	}
	name := problem.Printable(s.Path)
	if s.Kind == Baseline || baseline.Marked(opened.data) {
		if opened.baseline, err = baseline.Read(opened.data); err != nil {
			return nil, fmt.Errorf("cannot read the baseline %s: %w", name, err)
		}
		opened.clip = opened.baseline.Clip.Named(name)
		return opened, nil
	}
	if opened.clip, err = imagefile.Read(opened.data); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if opened.clip = opened.clip.Named(name); settings.Alpha != render.AlphaPremultiplied {
		opened.clip = opened.clip.Premultiplied()
	}
	return opened, nil
}

func (s *subject) survey(ctx context.Context) error {
	if s == nil || s.effect == nil {
		return nil
	}
	shots, err := s.effect.Shots(ctx)
	if err == nil {
		s.shot = shots[0]
	}
	return err
}

// staging returns how an effect or a baseline is staged. A plain picture does not say.
func (s *subject) staging() (compare.Staging, bool) {
	switch {
	case s.shot != nil:
		return compare.StagingOf(s.shot), true
	case s.baseline != nil:
		return s.baseline.Staging, true
	}
	return compare.Staging{}, false
}

// play returns the subject's clip. An effect takes the size, view and rate of a stage, if there is one, and keeps its length.
func (s *subject) play(ctx context.Context, stage *compare.Staging) *imagefile.Clip {
	switch {
	case s == nil:
		return nil
	case s.shot == nil:
		return s.clip
	}
	shot := *s.shot
	if stage != nil {
		shot.Width, shot.Height, shot.View = stage.Size.X, stage.Size.Y, stage.View
		// Pixel art cannot take a size that would cut its pixels.
		if scale := shot.Upscale(); shot.Width%scale != 0 || shot.Height%scale != 0 {
			shot = *s.shot
		}
	}
	if stage != nil && stage.FPS != shot.FPS {
		frames := math.Ceil(float64(shot.Duration.Seconds()*stage.FPS) - 1e-4)
		shot.FPS, shot.Times = stage.FPS, bake.FrameTimes(int(min(max(frames, 1), limit.Frames)), stage.FPS)
	}
	finish := shot.Finish(false)
	finish.Alpha = render.AlphaPremultiplied
	// On another's stage, a sound effect may well show nothing.
	return rendered(ctx, &shot, finish, compare.StagingOf(&shot) == compare.StagingOf(s.shot))
}

// playLike returns an effect's clip as it would be after a trip through a file like a picture's.
func (s *subject) playLike(ctx context.Context, picture *subject) *imagefile.Clip {
	finish := s.shot.Finish(bytes.HasPrefix(picture.data, []byte("GIF8")))
	c := rendered(ctx, s.shot, finish, true)
	if finish.Alpha == render.AlphaPremultiplied {
		return c
	}
	return c.Premultiplied()
}

func rendered(ctx context.Context, shot *bake.Shot, finish render.Finish, mustShow bool) *imagefile.Clip {
	c := &imagefile.Clip{Size: image.Pt(shot.Width, shot.Height), Starts: shot.Times, Length: particles.Seconds(float64(len(shot.Times)) / shot.FPS)}
	c.Frames = func(yield func(*image.NRGBA, error) bool) {
		errEnough := errors.New("no more frames are wanted")
		deliver := func(frame *render.Frame) error {
			if !yield(frame.Images[0], nil) {
				return errEnough
			}
			return nil
		}
		var err error
		if mustShow {
			err = shot.RenderAll(ctx, []render.Finish{finish}, deliver)
		} else {
			err = shot.Render(ctx, shot.Times, []render.Finish{finish}, deliver)
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, err)
		}
	}
	return c
}
