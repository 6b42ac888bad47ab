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
	"github.com/fxbake/fxbake/particles"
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
	// Settings are those that it was loaded with, less any that pixel art has used up.
	Settings Settings
	// Argument is the name or the path that it was loaded by.
	Argument string
	// Seeds are those of the settings, or else the effect's own.
	Seeds []uint64

	hasImages bool // among its own files
	endless   bool // it has no duration, and never ends by itself
}

// Open loads a preset or a file, and returns the shot of its first seed.
func Open(ctx context.Context, name string, s Settings) (*Shot, error) {
	s.Context = ctx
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
		FS: s.FS, Set: s.Set, Textures: s.Textures, Duration: s.Duration, Recolor: s.Recolor, ThinGas: s.ThinGas, MaxMemory: s.MaxMemory,
		Animation: s.Animation, Rotate: s.Rotate, Mirror: s.Mirror, Context: s.Context,
	})
	if err != nil {
		return nil, err
	}
	e := &Effect{Effect: loaded, Settings: s, Argument: name, Seeds: s.Seeds}
	e.hasImages = slices.ContainsFunc(e.Files, imagefile.HasExtension)
	if len(e.Seeds) == 0 {
		e.Seeds = []uint64{e.Seed}
	}
	e.Scene.Camera.Pivot = cmp.Or(s.Pivot, e.Scene.Camera.Pivot)
	e.applyTiming()
	if err := cmp.Or(e.applyBackground(), e.applyPixelArt(), e.fail(e.checkPasses()), e.fail(e.checkSolo())); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Effect) applyTiming() {
	s := &e.Settings
	if s.Loop != nil {
		e.Scene.Loop = *s.Loop
	}
	if e.Scene.Loop {
		e.Scene.Duration = cmp.Or(s.impliedDuration(), e.Scene.Duration)
	}
	e.Start = *cmp.Or(s.Start, &e.Start)
	e.endless = e.Scene.Duration == 0 && e.hasLayer(func(l render.Layer) bool { return l.Source.Timing().Ends() >= particles.Forever })
	if !e.Scene.Loop && e.hasLayer(func(l render.Layer) bool { return l.During != 0 }) {
		e.warn(problem.NoEffect, "during has no effect, as the effect does not loop")
	}
}

func (e *Effect) applyBackground() (err error) {
	s := &e.Settings
	if s.Background == "" {
		return nil
	}
	files := &input.Files{FS: s.FS, MaxMemory: s.MaxMemory}
	if e.Background, err = native.Background(files, "", s.Background); err != nil {
		return fmt.Errorf("--background: %w", err)
	}
	e.adopt(files)
	return nil
}

func (e *Effect) checkSolo() error {
	for _, solo := range e.Settings.Solo {
		if !slices.ContainsFunc(e.Emitters, func(emitter string) bool { return covers(solo, emitter) }) {
			return fmt.Errorf("there is no emitter called %s%s", problem.Quote(solo), problem.Suggest(solo, e.Emitters))
		}
	}
	return nil
}

func (e *Effect) hasLayer(matches func(render.Layer) bool) bool {
	return slices.ContainsFunc(e.Scene.Layers, matches)
}

// Label returns the effect's name, followed by that of its variant if it has one.
func (e *Effect) Label() string {
	if e.Settings.Variant == "" {
		return e.Name
	}
	return e.Name + "_" + e.Settings.Variant
}

// adopt counts the files that a setting named, and their warnings, as the effect's.
func (e *Effect) adopt(files *input.Files) {
	e.Files = append(e.Files, files.Paths...)
	for _, w := range files.Warnings {
		e.Warnings = append(e.Warnings, presets.Warning(w))
	}
}

// covers reports whether a name is an emitter's, or that of an include that holds it.
func covers(name, emitter string) bool {
	return emitter == name || strings.HasPrefix(emitter, name+"/")
}

// Shows reports whether Settings.Solo lets an emitter through.
func (e *Effect) Shows(emitter string) bool {
	solo := e.Settings.Solo
	return len(solo) == 0 || slices.ContainsFunc(solo, func(name string) bool { return covers(name, emitter) })
}

func (e *Effect) fail(err error) error { return problem.About(e.Argument, err) }

func (e *Effect) warn(name, message string) {
	problem.Warn(&e.Warnings, name, e.Argument, "%s", message)
}
