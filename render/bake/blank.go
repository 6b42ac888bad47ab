package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A sighting is what the frames so far have shown of an effect.
type sighting struct {
	finishes []render.Finish
	drawn    bool
	// unchanged has the bytes of an empty frame for each finish, until some frame differs from them. One pixel stands for a plain one.
	unchanged [][]byte
}

// newSighting draws a take's finishes with no particles.
func newSighting(ctx context.Context, take render.Take) (*sighting, error) {
	empty := render.Take{Scene: &render.Scene{LinearBlend: take.Scene.LinearBlend}, Options: take.Options, Times: []particles.Time{0}}
	seen := &sighting{finishes: take.Options.Finishes}
	empty.Options.View, empty.Options.Supersample, empty.Options.Finishes = render.View{Scale: 1}, 0, nil
	for _, f := range seen.finishes {
		empty.Options.Finishes = append(empty.Options.Finishes, render.Finish{Background: f.Background, Alpha: f.Alpha})
	}
	if !slices.ContainsFunc(seen.finishes, func(f render.Finish) bool { return f.Background.Image != nil }) {
		empty.Options.Width, empty.Options.Height, empty.Options.Threads = 1, 1, 1
	}
	return seen, empty.Render(ctx, func(frame *render.Frame) error {
		seen.unchanged = make([][]byte, len(frame.Images))
		for i, f := range seen.finishes {
			if f.Pass == render.PassColor { // any other may rightly be blank
				seen.unchanged[i] = frame.Images[i].Pix // safe to keep, as there is no later frame
			}
		}
		return nil
	})
}

func (s *sighting) add(frame *render.Frame) {
	s.drawn = s.drawn || frame.Drawn > 0
	for i, empty := range s.unchanged {
		if s.finishes[i].Pass == render.PassDistort && frame.Drawn > 0 {
			clear(s.unchanged) // a heat haze has no colour
		}
		form := s.finishes[i].Alpha
		straight := form == render.AlphaStraight || form == render.AlphaSplitBase
		if empty != nil && frame.Drawn > 0 && nrgba.Differs(frame.Images[i].Pix, empty, straight) {
			s.unchanged[i] = nil
			if form == render.AlphaSplitBase || form == render.AlphaSplitLight {
				clear(s.unchanged) // either layer may be empty
			}
		}
	}
}

// isBlank reports whether some finish has shown nothing.
func (s *sighting) isBlank() bool {
	return slices.ContainsFunc(s.unchanged, func(empty []byte) bool { return empty != nil })
}

// look plays the shot until every finish has shown something.
func (s *Shot) look(ctx context.Context, finishes []render.Finish) (*sighting, error) {
	seen, err := s.draw(ctx, s.Times, finishes, func(_ *render.Frame, seen *sighting) bool { return seen.isBlank() })
	if errors.Is(err, errEnough) {
		return seen, nil
	}
	return seen, err
}

// invisible returns ErrInvisible, with a hint if the effect has particles that do not turn to the camera.
func (e *Effect) invisible() error {
	isFixed := func(m render.Material) bool { return m.Facing == render.FacingScene }
	if e.Scene.Camera.Pitch == 0 && e.hasLayer(func(l render.Layer) bool { return slices.ContainsFunc(l.Materials, isFixed) }) {
		return fmt.Errorf("%w; flat particles may be edge-on: try --set camera.pitch=30", ErrInvisible)
	}
	return ErrInvisible
}

// whyBlank explains the frames at some times, of an effect that shows at others.
func (s *sighting) whyBlank(times []particles.Time) string {
	why := "nothing is in view"
	if s.drawn {
		why = "nothing can be told from the background"
	}
	if len(times) == 1 {
		return fmt.Sprintf("the still is blank: %s at %g s", why, times[0].Seconds())
	}
	return "the stills are blank: " + why + " at those times"
}

// judgeWhole is judge for a shot of which only a part has been seen.
func (s *Shot) judgeWhole(ctx context.Context, part *sighting) (isBlank bool, err error) {
	whole := cmp.Or(s.whole, s)
	seen, err := whole.look(ctx, part.finishes)
	if err != nil {
		return false, err
	}
	return seen.isBlank(), whole.judge(ctx, seen)
}

// judge says why all of the shot's frames are blank, if they are: in an error if nothing was drawn, and else in a warning.
func (s *Shot) judge(ctx context.Context, seen *sighting) error {
	e := s.Effect
	switch {
	case !seen.isBlank():
		return nil
	case !seen.drawn && e.Scene.Distorts():
		return e.fail(fmt.Errorf("%w; an emitter with distort shows only over a --background image, or in --pass distort", ErrInvisible))
	case !seen.drawn && e.Scene.Post.PixelArt != nil:
		return e.fail(fmt.Errorf("%w; as pixel art, it may need a larger --size or a lower post.pixel_art.threshold", ErrInvisible))
	case !seen.drawn:
		return e.fail(e.invisible())
	}
	alone, err := s.look(ctx, []render.Finish{{Alpha: render.AlphaPremultiplied}})
	switch {
	case err != nil:
	case alone.isBlank():
		e.warn(problem.Blank, fmt.Sprintf("every frame is blank: at %dx%d its particles are too small or too faint to see; "+
			"raise --size, or their size or opacity", s.Width, s.Height))
	case e.Background == nil:
		e.warn(problem.Blank, "every frame is blank on black, which is behind a GIF, an MP4, a contact sheet and additive alpha: "+
			"its particles are black too; name a --background")
	default:
		e.warn(problem.Blank, "every frame is blank: its particles cannot be told from the background; name another --background")
	}
	return err
}
