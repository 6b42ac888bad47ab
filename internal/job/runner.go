package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
)

// A Runner does what a spec says.
type Runner struct {
	Spec
	// Dir is the folder that outputs are written under; "" is the working folder.
	Dir string
	// Stdout takes raw frames and tables.
	Stdout io.Writer
	// Listener may be nil.
	Listener Listener

	// What has been said so far, each once.
	Notes    []string
	Warnings []presets.Warning
}

// A Listener hears of work as it goes.
type Listener interface {
	Note(text string)
	Warning(presets.Warning)
	// Begin starts work of some steps, such as 60 "frames", and returns what to call after each.
	Begin(steps int, unit string) (step func())
}

// Begin is [Listener.Begin].
func (r *Runner) Begin(steps int, unit string) (step func()) {
	if r.Listener == nil {
		return func() {}
	}
	return r.Listener.Begin(steps, unit)
}

// Note tells the user something that needs no action.
func (r *Runner) Note(text string) {
	if slices.Contains(r.Notes, text) {
		return
	}
	r.Notes = append(r.Notes, text)
	if r.Listener != nil {
		r.Listener.Note(text)
	}
}

// Tell passes on the warnings that are not allowed, and returns them.
func (r *Runner) Tell(warnings []presets.Warning) []presets.Warning {
	shown := r.Shown(warnings)
	for _, w := range shown {
		if slices.Contains(r.Warnings, w) {
			continue
		}
		r.Warnings = append(r.Warnings, w)
		if r.Listener != nil {
			r.Listener.Warning(w)
		}
	}
	return shown
}

// Heed is Tell, with an error if the run is strict.
func (r *Runner) Heed(warnings []presets.Warning) error {
	if shown := r.Tell(warnings); r.Strict && len(shown) > 0 {
		return fmt.Errorf("--strict makes warnings errors; --allow %s lets this one pass", shown[len(shown)-1].Name)
	}
	return nil
}

// variants returns the settings of each variant, or the one set that there is.
func (r *Runner) variants() (all []bake.Settings, err error) {
	bases := r.Variants
	if len(bases) == 0 {
		bases = []bake.Settings{r.Settings}
	}
	for _, s := range bases {
		s.FS, s.Resources, s.Thorough, s.Context = r.FS, r.Resources, r.Thorough, r.Context
		if r.Command == Sheet {
			if err := r.Layout.Prepare(&s); err != nil {
				return nil, err
			}
		}
		varied, err := s.Vary(r.Lists...)
		if err != nil {
			return nil, err
		}
		all = append(all, varied...)
		if len(all) > limit.Variants {
			return nil, limit.Exceeded("variants", float64(len(bases)*len(varied)), limit.Variants)
		}
	}
	return all, nil
}

// families loads the variants of each effect that the arguments name, and reports the mistakes of them all.
func (r *Runner) families() (families [][]*bake.Effect, mistakes error) {
	variants, err := r.variants()
	if err != nil {
		return nil, err
	}
	for _, name := range r.Arguments {
		var family []*bake.Effect
		for _, settings := range variants {
			e, err := bake.Load(name, settings)
			if err != nil {
				mistakes = errors.Join(mistakes, err)
				break // the other variants are likely to have the same
			}
			family = append(family, e)
		}
		families = append(families, family)
	}
	return families, mistakes
}

// Effects loads every variant of those that the arguments name, and reports the mistakes of them all.
func (r *Runner) Effects() ([]*bake.Effect, error) {
	families, mistakes := r.families()
	return slices.Concat(families...), mistakes
}

// shots returns a shot for each seed of each variant of each effect, having heeded their warnings.
func (r *Runner) shots(ctx context.Context) ([]*bake.Shot, error) {
	families, err := r.families()
	if err != nil {
		return nil, err
	}
	var all []*bake.Shot
	for _, family := range families {
		shots, err := bake.VariantShots(ctx, family...)
		for _, e := range family {
			err = cmp.Or(err, r.Heed(e.Warnings))
		}
		if err != nil {
			return nil, err
		}
		all = append(all, shots...)
	}
	return all, nil
}

// conclude heeds what drawing some shots has found. Call it before their results go out.
func (r *Runner) conclude(ctx context.Context, shots []*bake.Shot) error {
	for _, shot := range shots {
		if err := r.Heed(shot.Effect.Warnings); err != nil {
			return err
		}
	}
	return ctx.Err()
}
