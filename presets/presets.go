// Package presets holds the built-in effects, and loads any effect: a preset,
// an effect file in YAML or JSON, or another tool's file.
//
// Loading refuses input past fixed limits, such as 1 MiB of YAML or a texture of
// more than 8,192 pixels a side. To load files that are not trusted, give
// [Options.FS] a file system that cannot be left, such as that of an [os.Root].
package presets

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

//go:embed *.yaml
var builtin embed.FS

// Names returns the names of the presets, in order.
func Names() []string {
	names, _ := fs.Glob(builtin, "*.yaml")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// Text returns the effect file of a preset, or nil if there is none of that name.
func Text(name string) []byte {
	text, _ := builtin.ReadFile(name + ".yaml")
	return text
}

// Options says how to load an effect. The zero value loads it as it is, from the machine's files.
type Options struct {
	// FS holds the effect and all that it refers to. nil means the machine's files.
	FS fs.FS
	// Set changes values, each written PATH=VALUE as for --set.
	Set []string
	// Textures are image files that replace the effect's textures.
	Textures []string
	// Duration, if not 0, replaces the effect's.
	Duration particles.Time
	// Recolor is a colour, as an effect file writes it, that replaces the effect's `recolor`.
	Recolor string
	// MaxMemory is the bytes that loading may take for images, and for playing the effect to recolour it; 0 means 4 GiB.
	MaxMemory int64
	// Animation names the animation that a Godot scene plays, in place of the one that starts its particles.
	Animation string
	// Rotate, if set, replaces the effect's `rotate`. It is in degrees, counter-clockwise.
	Rotate *float64
	// Mirror, if it is "x", "y" or "none", replaces the effect's `mirror`.
	Mirror string
	// ThinGas draws gas with a tenth of its particles, for a quick look. Its flow is the same.
	ThinGas bool
	// Context, if it is not nil, can stop the one long part of loading: playing the effect to recolour it.
	Context context.Context
}

// StartAuto is the Start of an effect that begins at its first visible instant.
const StartAuto particles.Time = native.StartAuto

// An Effect is a scene, and the settings that its file asks for.
type Effect struct {
	Name, Description string
	Scene             *render.Scene
	Seed              uint64
	FPS               float64
	// Width and Height are in pixels, and 0 if the file gives no size.
	Width, Height int
	// Background is nil if the file names none.
	Background *render.Background
	Params     []Param
	// Emitters are the names that the scene's batches carry.
	Emitters []string
	// Files are the paths that were read, with forward slashes. Presets are not among them.
	Files []string
	// Sought are the paths and folders where textures were searched for. A file that appears there may change the effect.
	Sought   []string
	Warnings []Warning
	// Start is how much of the scene's beginning to skip, or [StartAuto].
	Start particles.Time
	// HasGas says that it simulates gas, or includes an effect that does. Only then does ThinGas matter.
	HasGas bool
}

// A Param is a named value of an effect, which Options.Set can change.
type Param struct {
	Name  string
	Value string // as Options.Set would take it
	// Min and Max are the ends of its slider in the file's `controls`, and both 0 if that gives none.
	Min, Max float64
	Step     float64 // how far the slider moves at a time; 0 if it is not given
	Help     string  // a few words on what it does
}

// A Warning is something doubtful about an effect that did not stop it from loading.
type Warning struct {
	Name    string // such as "missing-texture"
	Message string
}

// An Error is the reason that an effect did not load. Its text lists every
// mistake, each with its file, line and column and the source line.
type Error struct {
	// Files are the paths that were read or sought: a change to one may mend the effect.
	Files []string
	// Sought are the paths and folders where textures were searched for, as in an [Effect].
	Sought []string
	// Mistakes are in order of place. There is at least one.
	Mistakes []Mistake

	cause problem.List
}

// A Mistake is one thing that is wrong with an effect.
type Mistake struct {
	// File is a path, or an option such as "--set tint=red". It is "" if the effect itself cannot be read.
	File string
	// Line and Column count from 1, in characters. They are 0 for the file as a whole.
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return e.cause.Error() }

// Unwrap lets [errors.Is] see the cause of every mistake, such as [fs.ErrNotExist].
func (e *Error) Unwrap() error { return e.cause }

// Recognize reports whether a file met while walking a folder is an effect that
// [Load] is meant for: a native one, or another tool's. It reads no other file.
// A damaged effect counts, so that loading it reports the damage.
func Recognize(name string, data []byte) bool {
	return load.Recognize(filepath.ToSlash(name), data, Names(), nil)
}

// Load loads a preset by its name, or a file by its path. An error is an [*Error].
func Load(name string, o Options) (*Effect, error) {
	files := &input.Files{FS: o.FS, Builtin: builtin, MaxMemory: o.MaxMemory}
	e, err := load.Effect(files, filepath.ToSlash(name), native.Options{
		Set: o.Set, Textures: o.Textures, Duration: o.Duration, Recolor: o.Recolor, ThinGas: o.ThinGas, Animation: o.Animation,
		Rotate: o.Rotate, Mirror: o.Mirror, Context: o.Context,
	})
	if err != nil {
		failure := &Error{Files: files.Paths, Sought: files.Sought}
		failure.cause, _ = errors.AsType[problem.List](err)
		for _, p := range failure.cause {
			failure.Mistakes = append(failure.Mistakes, Mistake{p.File, p.Line, p.Column, p.Message})
		}
		return nil, failure
	}
	effect := &Effect{
		Name: e.Name, Description: e.Description, Scene: &e.Scene, Seed: e.Seed, FPS: e.FPS,
		Width: e.Width, Height: e.Height, Background: e.Background, Emitters: e.Emitters, Files: files.Paths, Sought: files.Sought,
		Start: e.Start, HasGas: e.HasGas,
	}
	for i, name := range e.Params.Names() {
		c := e.Controls[name]
		effect.Params = append(effect.Params, Param{name, e.Params.Items[i].String(), c.Min, c.Max, c.Step, c.Help})
	}
	for _, w := range files.Warnings {
		effect.Warnings = append(effect.Warnings, Warning(w))
	}
	return effect, nil
}
