package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// The causes that a caller may want to tell apart.
var (
	// ErrInvisible is the cause when an effect draws nothing.
	ErrInvisible = errors.New("nothing is visible: no particle has a size, an opacity and a place in view")
	// ErrMemory is the cause when work does not fit in Settings.MaxMemory.
	ErrMemory = limit.ErrMemory
)

// An Effect is a loaded effect with the settings applied to it.
// Its Warnings grow as it is framed and drawn, so read them last.
type Effect struct {
	*presets.Effect
	Settings Settings
	// Argument is the name or the path that it was loaded by.
	Argument string
	Seeds    []uint64

	hasImages bool // among its own files
}

// Open loads a preset or a file, and returns the shot of its first seed.
func Open(ctx context.Context, name string, s Settings) (*Shot, error) {
	e, err := Load(name, s)
	if err != nil {
		return nil, err
	}
	shots, err := e.Shots(ctx)
	if err != nil {
		return nil, err
	}
	return shots[0], nil
}

// Load loads a preset or a file, without playing it.
func Load(name string, s Settings) (*Effect, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	loaded, err := presets.Load(name, presets.Options{
		FS: s.FS, Set: s.Set, Textures: s.Textures, Duration: s.Duration, Recolor: s.Recolor, MaxMemory: s.MaxMemory, Animation: s.Animation,
	})
	if err != nil {
		return nil, err
	}
	e := &Effect{Effect: loaded, Settings: s, Argument: name, Seeds: s.Seeds}
	e.hasImages = slices.ContainsFunc(e.Files, imagefile.HasExtension)
	if len(e.Seeds) == 0 {
		e.Seeds = []uint64{e.Seed}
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
		e.adopt(files)
	}
	if err := e.applyPixelArt(); err != nil {
		return nil, err
	}
	for _, solo := range s.Solo {
		if !slices.ContainsFunc(e.Emitters, func(emitter string) bool { return names(solo, emitter) }) {
			return nil, e.fail(fmt.Errorf("there is no emitter called %s%s", problem.Quote(solo), problem.Suggest(solo, e.Emitters)))
		}
	}
	return e, nil
}

// adopt counts the files that a setting named, and their warnings, as the effect's.
func (e *Effect) adopt(files *input.Files) {
	e.Files = append(e.Files, files.Paths...)
	for _, w := range files.Warnings {
		e.Warnings = append(e.Warnings, presets.Warning(w))
	}
}

// names reports whether a name is an emitter's, or that of an include that holds it.
func names(name, emitter string) bool { return emitter == name || strings.HasPrefix(emitter, name+"/") }

// Shows reports whether Settings.Solo lets an emitter through.
func (e *Effect) Shows(emitter string) bool {
	solo := e.Settings.Solo
	return len(solo) == 0 || slices.ContainsFunc(solo, func(name string) bool { return names(name, emitter) })
}

func (e *Effect) fail(err error) error { return problem.About(e.Argument, err) }

func (e *Effect) warn(name, message string) {
	problem.Warn(&e.Warnings, name, e.Argument, "%s", message)
}

// Shots plays the effect through as far as framing needs, and returns a shot for each seed.
func (e *Effect) Shots(ctx context.Context) ([]*Shot, error) {
	if known := cmp.Or(e.Settings.impliedDuration(), e.Scene.Duration); known > 0 {
		// Refuse too many frames before playing through them.
		if _, _, err := e.Settings.timeline(known, e.FPS); err != nil {
			return nil, e.fail(err)
		}
	}
	survey, err := e.survey(ctx, e.Seeds)
	if err != nil {
		return nil, err
	}
	e.Scene.Duration = survey.Duration
	shared := Shot{Effect: e, Duration: cmp.Or(e.Settings.impliedDuration(), survey.Duration)}
	if shared.FPS, shared.Times, err = e.Settings.timeline(shared.Duration, e.FPS); err != nil {
		return nil, e.fail(err)
	}
	if e.Scene.NeedsBackground() && (e.Background == nil || (e.Background.Image == nil && e.Background.Color.A < 255)) {
		e.warn(problem.NeedsBackground, "a blend such as multiply or screen depends on what is behind it, so it is only approximated without --background")
	}
	shots := make([]*Shot, len(e.Seeds))
	for i, seed := range e.Seeds {
		if e.Settings.FitEach && len(e.Seeds) > 1 {
			if survey, err = e.survey(ctx, e.Seeds[i:i+1]); err != nil {
				return nil, err
			}
		}
		if survey.Stray {
			e.warn(problem.StrayParticle, "a few stray particles make the frame so large that nearly all the light is in a twentieth of it; rein them in, or set camera.view")
		}
		shots[i] = new(shared)
		shots[i].Seed, shots[i].Survey = seed, survey
		if err := shots[i].frame(); err != nil {
			return nil, e.fail(err)
		}
	}
	groupPalettes(shots)
	for _, s := range shots {
		s.whole = new(*s)
	}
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
		return survey, e.fail(err)
	}
	return survey, nil
}
