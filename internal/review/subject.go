package review

import (
	"context"
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/timeline"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

const mostFileBytes = 1 << 30

func (s *side) read(path string) ([]byte, error) {
	return (&input.Files{FS: s.FS}).Read(path, mostFileBytes)
}

// A subject is a side that has been opened: an effect, a baseline, or a plain picture.
type subject struct {
	*side
	effect   *bake.Effect
	shot     *bake.Shot // once the effect has been surveyed
	baseline *baseline.Record
	data     []byte       // of a file that is no effect
	stored   *compare.Run // its frames
}

func (s *side) open(settings bake.Settings) (*subject, error) {
	var err error
	opened := &subject{side: s}
	settings.FS = s.FS
	if s.Kind == kindEffect {
		opened.effect, err = bake.Load(s.Path, settings)
		return opened, err
	}
	if opened.data, err = s.read(s.Path); err != nil {
		return nil, err
	}
	name := problem.Printable(s.Path)
	if s.Kind == kindBaseline || baseline.Marked(opened.data) {
		if opened.baseline, _, err = baseline.Read(opened.data); err != nil {
			return nil, fmt.Errorf("cannot read the baseline %s: %w", name, err)
		}
	}
	named := func(err error) error { return fmt.Errorf("cannot read %s: %w", name, err) }
	if opened.stored, err = compare.Decode(opened.data); err != nil {
		return nil, named(err)
	}
	opened.stored.Premultiplied = opened.stored.Premultiplied || settings.Alpha == render.AlphaPremultiplied
	editError(opened.stored, named)
	return opened, nil
}

// editError passes the error that ends a run's frames through a function, which may drop it.
func editError(r *compare.Run, edit func(error) error) {
	frames := r.Frames
	r.Frames = func(yield func(*image.NRGBA, error) bool) {
		frames(func(frame *image.NRGBA, err error) bool {
			if err == nil {
				return yield(frame, nil)
			}
			if edited := edit(err); edited != nil {
				yield(nil, edited)
			}
			return false
		})
	}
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
func (s *subject) staging() (staging, bool) {
	switch {
	case s.shot != nil:
		return stagingOf(s.shot), true
	case s.baseline != nil:
		return stagingIn(s.baseline), true
	}
	return staging{}, false
}

// play returns the subject's frames. An effect takes the size, view and rate of a stage, if there is one, and keeps its length.
func (s *subject) play(ctx context.Context, stage *staging) *compare.Run {
	switch {
	case s == nil:
		return nil
	case s.shot == nil:
		return s.stored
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
		frames := timeline.Count(shot.Duration.Seconds(), stage.FPS)
		shot.FPS, shot.Times = stage.FPS, timeline.Times(int(min(frames, limit.Frames)), stage.FPS, particles.Seconds)
	}
	return compare.Draw(ctx, &shot, nil)
}
