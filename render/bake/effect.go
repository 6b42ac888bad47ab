package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// An Effect is a loaded effect with the settings applied to it.
type Effect struct {
	*presets.Effect
	Settings Settings
	// Argument is the name or the path that it was loaded by.
	Argument string
	Seeds    []uint64
	// Warnings are those of loading, and after Shots those of framing too.
	Warnings []problem.Warning
}

// Load loads an effect, without playing it.
func Load(argument string, s Settings) (*Effect, error) {
	if s.Duration > 0 && s.impliedDuration() > 0 {
		return nil, errors.New("give at most two of --duration, --frames and --fps")
	}
	loaded, err := presets.Load(argument, presets.Options{
		FS: s.FS, Set: s.Set, Textures: s.Textures, Duration: s.Duration, Recolor: s.Recolor, MaxMemory: s.MaxMemory,
	})
	if err != nil {
		return nil, err
	}
	e := &Effect{Effect: loaded, Settings: s, Argument: argument, Seeds: s.Seeds}
	if len(e.Seeds) == 0 {
		e.Seeds = []uint64{e.Seed}
	}
	for _, w := range loaded.Warnings {
		e.Warnings = append(e.Warnings, problem.Warning(w))
	}
	if s.Loop != nil {
		e.Scene.Loop = *s.Loop
	}
	if e.Scene.Loop {
		e.Scene.Duration = cmp.Or(s.impliedDuration(), e.Scene.Duration)
	}
	e.Scene.Camera.Pivot = cmp.Or(s.Pivot, e.Scene.Camera.Pivot)
	if s.Background != "" {
		files := &input.Files{FS: s.FS, MaxMemory: s.MaxMemory}
		if e.Background, err = native.Background(files, "", s.Background); err != nil {
			return nil, fmt.Errorf("--background: %w", err)
		}
		e.Files, e.Warnings = append(e.Files, files.Paths...), append(e.Warnings, files.Warnings...)
	}
	if err := e.applyPixelArt(); err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(s.Solo, s.Mute) {
		if !slices.ContainsFunc(e.Emitters, func(emitter string) bool { return names(name, emitter) }) {
			return nil, e.Errorf("there is no emitter called %s%s", problem.Quote(name), problem.Suggest(name, e.Emitters))
		}
	}
	return e, nil
}

// names reports whether a name is an emitter's, or that of an include that holds it.
func names(name, emitter string) bool { return emitter == name || strings.HasPrefix(emitter, name+"/") }

// Shows reports whether Solo and Mute let an emitter through.
func (e *Effect) Shows(emitter string) bool {
	matches := func(name string) bool { return names(name, emitter) }
	return (len(e.Settings.Solo) == 0 || slices.ContainsFunc(e.Settings.Solo, matches)) && !slices.ContainsFunc(e.Settings.Mute, matches)
}

// Errorf returns an error that names the effect.
func (e *Effect) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", problem.Printable(e.Argument), fmt.Errorf(format, args...))
}

// Warn adds a warning that names the effect, once.
func (e *Effect) Warn(name, format string, args ...any) {
	w := problem.Warning{Name: name, Message: problem.Printable(e.Argument + ": " + fmt.Sprintf(format, args...))}
	if !slices.Contains(e.Warnings, w) {
		e.Warnings = append(e.Warnings, w)
	}
}

// ErrInvisible is the cause when an effect draws nothing.
var ErrInvisible = errors.New("nothing is visible: no particle has a size, an opacity and a place in view")

// Shots plays the effect through as far as framing needs, and returns a shot for each seed.
func (e *Effect) Shots(ctx context.Context) ([]*Shot, error) {
	if known := cmp.Or(e.Settings.impliedDuration(), e.Scene.Duration); known > 0 {
		// Refuse too many frames before playing through them.
		if _, _, err := e.Settings.timeline(known, e.FPS); err != nil {
			return nil, e.Errorf("%w", err)
		}
	}
	survey, err := e.survey(ctx, e.Seeds)
	if err != nil {
		return nil, err
	}
	e.Scene.Duration = survey.Duration
	shared := Shot{Effect: e, Duration: cmp.Or(e.Settings.impliedDuration(), survey.Duration)}
	if shared.FPS, shared.Times, err = e.Settings.timeline(shared.Duration, e.FPS); err != nil {
		return nil, e.Errorf("%w", err)
	}
	if e.Scene.NeedsBackground() && (e.Background == nil || (e.Background.Image == nil && e.Background.Color.A < 255)) {
		e.Warn(problem.NeedsBackground, "a blend such as multiply or screen depends on what is behind it, so it is only approximated without --background")
	}
	shots := make([]*Shot, len(e.Seeds))
	for i, seed := range e.Seeds {
		if e.Settings.FitEach && len(e.Seeds) > 1 {
			if survey, err = e.survey(ctx, e.Seeds[i:i+1]); err != nil {
				return nil, err
			}
		}
		if survey.Stray {
			e.Warn(problem.StrayParticle, "a few stray particles make the frame so large that nearly all the light is in a twentieth of it; rein them in, or set camera.view")
		}
		shots[i] = new(shared)
		shots[i].Seed, shots[i].Survey = seed, survey
		if err := shots[i].frame(); err != nil {
			return nil, e.Errorf("%w", err)
		}
	}
	groupPalettes(shots)
	return shots, nil
}

func (e *Effect) survey(ctx context.Context, seeds []uint64) (render.Survey, error) {
	options := render.SurveyOptions{Seeds: seeds, Thorough: e.Settings.Thorough, Resources: e.Settings.Resources}
	survey, err := e.Scene.Survey(ctx, options)
	// Fewer frames leave the framing alone, but more must not run out of it.
	if longer := *e.Scene; err == nil && e.Settings.impliedDuration() > survey.Duration {
		longer.Duration = e.Settings.impliedDuration()
		survey, err = longer.Survey(ctx, options)
	}
	if err == nil && survey.Bounds.Empty() && (options.Thorough || !survey.Framing.Fixed) {
		err = ErrInvisible
	}
	if err != nil {
		return survey, e.Errorf("%w", err)
	}
	return survey, nil
}

// frame chooses the shot's size and view.
func (s *Shot) frame() error {
	e, framing, scale := s.Effect, s.Survey.Framing, s.Effect.Settings.PixelsPerUnit
	s.Width, s.Height = cmp.Or(e.Settings.Width, e.Width), cmp.Or(e.Settings.Height, e.Height)
	sizeIsFinal := false
	switch across, up := framing.Size(); {
	case s.Width > 0:
	case e.Background != nil && e.Background.Image != nil:
		s.Width, s.Height = e.Background.Image.Bounds().Dx(), e.Background.Image.Bounds().Dy()
		sizeIsFinal = true
	case scale > 0:
		if p := framing.Pivot; p != nil && !framing.Fixed {
			across, up = spanRound(-framing.Left, framing.Right, p[0]), spanRound(framing.Top, -framing.Bottom, p[1])
		}
		width, height := math.Ceil(cmp.Or(across, up)*scale), math.Ceil(up*scale)
		if side := max(width, height); side > limit.FrameSide {
			return limit.Exceeded("pixels on a frame's side", side, limit.FrameSide)
		}
		s.Width, s.Height = max(int(width), 1), max(int(height), 1)
	default:
		s.Width, s.Height = defaultSide, defaultSide
	}
	if art := e.Scene.Post.PixelArt; art != nil {
		return s.enlarge(art, sizeIsFinal)
	}
	if s.View = framing.View(s.Width, s.Height); scale > 0 {
		s.View = framing.ViewAt(scale, s.Width, s.Height)
	}
	return nil
}

// spanRound returns the length that has room for what lies before and after a pivot at some fraction of it.
func spanRound(before, after, pivot float64) float64 {
	span := before + after
	if pivot > 0 {
		span = max(span, before/pivot)
	}
	if pivot < 1 {
		span = max(span, after/(1-pivot))
	}
	return span
}
