package bake

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"unsafe"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// Shots plays the effect through as far as framing needs, and returns a shot for each seed.
func (e *Effect) Shots(ctx context.Context) ([]*Shot, error) { return VariantShots(ctx, e) }

// VariantShots is [Effect.Shots] for the variants of an effect. They share one framing, unless
// [Settings.FitEach] is set. Those that start at their first visible instant share the earliest.
func VariantShots(ctx context.Context, variants ...*Effect) ([]*Shot, error) {
	shots, err := stage(ctx, variants)
	if err != nil {
		return nil, err
	}
	start := particles.Forever
	for _, s := range shots {
		if s.Effect.Start != presets.StartAuto {
			continue
		}
		if start, err = s.firstVisible(ctx, start); err != nil {
			return nil, s.Effect.fail(err)
		}
	}
	if start == particles.Forever {
		start = 0 // if it is blank, drawing it will say why
	}
	for _, e := range variants {
		if e.Start == presets.StartAuto {
			e.Start = start
		}
	}
	if start == 0 {
		return shots, nil
	}
	return stage(ctx, variants)
}

// stage surveys and frames some variants. A start that is yet to be found counts as 0.
func stage(ctx context.Context, variants []*Effect) (all []*Shot, err error) {
	var shared []*render.Survey
	for _, e := range variants {
		shots, err := e.surveyedShots(ctx)
		if err != nil {
			return nil, e.fail(err)
		}
		for _, s := range shots {
			all = append(all, s)
			if !e.Settings.FitEach {
				shared = append(shared, &s.Survey)
			}
		}
	}
	shareFraming(shared)
	for _, s := range all {
		if err := s.frame(); err != nil {
			return nil, s.Effect.fail(err)
		}
	}
	groupPalettes(all)
	if err := reserveShots(len(all), 0); err != nil {
		return nil, err
	}
	for _, s := range all {
		s.whole = new(*s)
	}
	return all, nil
}

// reserveShots asks for the memory of some, and of their frames' times. Seeds, variants and frames multiply.
func reserveShots(shots, times int) error {
	const timeBytes = 8
	return limit.Reserve("the seeds, variants and frames", int64(unsafe.Sizeof(Shot{}))*int64(shots)+timeBytes*int64(times))
}

func shareFraming(surveys []*render.Survey) {
	if len(surveys) == 0 {
		return
	}
	framed, bounds := surveys[0].Framing.Rect, surveys[0].Bounds
	for _, s := range surveys {
		framed, bounds = framed.Union(s.Framing.Rect), bounds.Union(s.Bounds)
	}
	for _, s := range surveys {
		s.Framing.Rect, s.Bounds = framed, bounds
	}
}

// surveyedShots returns a shot for each seed, with its times but with no size or view.
func (e *Effect) surveyedShots(ctx context.Context) ([]*Shot, error) {
	if known := e.length(e.Scene.Duration); known > 0 {
		// Refuse too many frames before playing through them.
		if _, _, err := e.Settings.timeline(known, e.FPS); err != nil {
			return nil, err
		}
	}
	survey, err := e.survey(ctx, e.Seeds)
	if err != nil {
		return nil, err
	}
	shared := Shot{Effect: e, Start: e.skipped(), Duration: e.length(survey.Duration)}
	if shared.Duration <= 0 {
		return nil, fmt.Errorf("start is %g s, and the effect ends at %g s", e.Start.Seconds(), survey.Duration.Seconds())
	}
	if shared.FPS, shared.Times, err = e.Settings.timeline(shared.Duration, e.FPS); err != nil {
		return nil, err
	}
	isBacked := e.Background != nil && (e.Background.Image != nil || e.Background.Color.A == 255)
	if e.Scene.NeedsBackground() && !isBacked {
		e.warn(problem.NeedsBackground, "a blend such as multiply or screen depends on what is behind it, "+
			"so it is only approximated without --background")
	}
	if err := reserveShots(len(e.Seeds), len(shared.Times)); err != nil {
		return nil, err
	}
	shots := make([]*Shot, len(e.Seeds))
	for i, seed := range e.Seeds {
		if e.Settings.FitEach && len(e.Seeds) > 1 {
			if survey, err = e.survey(ctx, e.Seeds[i:i+1]); err != nil {
				return nil, err
			}
		}
		if survey.Stray {
			e.warn(problem.StrayParticle, "a few stray particles make the frame so large that nearly all the light is in a twentieth of it; "+
				"rein them in, or set camera.view")
		}
		shots[i] = new(shared)
		shots[i].Seed, shots[i].Survey = seed, survey
	}
	return shots, nil
}

func (e *Effect) skipped() particles.Time { return max(e.Start, 0) }

// length returns how long the frames last, for a scene of some duration. An effect that has an end of its own keeps it.
func (e *Effect) length(duration particles.Time) particles.Time {
	switch {
	case e.Settings.impliedDuration() > 0:
		return e.Settings.impliedDuration()
	case e.Scene.Loop || e.endless || e.Settings.Duration > 0:
		return duration
	}
	return duration - e.skipped()
}

// survey also gives the scene its duration, if it had none.
func (e *Effect) survey(ctx context.Context, seeds []uint64) (render.Survey, error) {
	options := render.SurveyOptions{Seeds: seeds, Thorough: e.Settings.Thorough, Resources: e.Settings.Resources}
	survey, err := e.Scene.Survey(ctx, options)
	if err != nil {
		return survey, err
	}
	e.Scene.Duration = survey.Duration
	// Fewer frames leave the framing alone, but more must not run out of it.
	if end := e.skipped() + e.length(survey.Duration); end > survey.Duration && !e.Scene.Loop {
		longer := *e.Scene
		longer.Duration = end
		if survey, err = longer.Survey(ctx, options); err != nil {
			return survey, err
		}
		if e.Settings.impliedDuration() > 0 {
			e.Scene.Duration = survey.Duration
		}
		survey.Duration = e.Scene.Duration
	}
	if survey.Bounds.Empty() && (options.Thorough || !survey.Framing.Fixed) {
		return survey, e.invisible()
	}
	return survey, nil
}

// firstVisible returns the first sixtieth of a second at which the shot shows something, if that is before some time.
// Emitters that Settings.Solo hides count, so that the parts of an effect stay in step.
func (s *Shot) firstVisible(ctx context.Context, before particles.Time) (particles.Time, error) {
	var times []particles.Time
	for t := particles.Time(0); t < min(before, max(s.Duration, s.Survey.Duration)); t += particles.Second / 60 {
		times = append(times, t)
	}
	take := s.take(times, []render.Finish{{Alpha: render.AlphaPremultiplied}})
	take.Options.Show = nil
	if art := take.Scene.Post.PixelArt; art != nil {
		art.Palette, art.Colors = []color.NRGBA{{A: 255}}, 0 // any will do, and there is then none to choose
	}
	err := take.Render(ctx, func(frame *render.Frame) error {
		if picture := frame.Images[0]; nrgba.Peak(picture, picture.Rect) < nrgba.Faint {
			return nil
		}
		before = frame.Time
		return errEnough
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return before, err
}
