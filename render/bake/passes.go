package bake

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// PassNames returns the names that [Settings.Passes] takes.
func PassNames() []string {
	return []string{"color", "emissive", "normal", "motion", "sixway", "distort"}
}

// FurtherPasses returns the passes that the settings ask for beside colour, each once and in one order. "sixway" is two.
func (s *Settings) FurtherPasses() (passes []render.Pass) {
	for p := render.PassEmissive; p <= render.PassDistort; p++ {
		if name, _, _ := strings.Cut(p.String(), "_"); slices.Contains(s.Passes, name) {
			passes = append(passes, p)
		}
	}
	return passes
}

// DepthOf returns the depth to draw an image at, for a path that ends in .png or .exr.
func (s *Settings) DepthOf(path string) render.Depth {
	switch {
	case strings.EqualFold(filepath.Ext(path), ".exr"):
		return render.DepthFloat
	case s.Bits == 16:
		return render.Depth16
	}
	return render.Depth8
}

// checkPasses refuses those that the effect cannot give.
func (e *Effect) checkPasses() error {
	s := &e.Settings
	for _, name := range s.Passes {
		if !slices.Contains(PassNames(), name) {
			return fmt.Errorf("%s is not a pass%s", problem.Quote(name), problem.Suggest(name, PassNames()))
		}
	}
	if slices.Contains(s.Passes, "distort") && !e.Scene.Distorts() {
		return errors.New("there is no distort pass, as no emitter has the key distort")
	}
	hasDirections := func(p render.Pass) bool { return p == render.PassNormal || p.HasScale() }
	if s.FlipY && !slices.ContainsFunc(s.FurtherPasses(), hasDirections) {
		e.warn(problem.NoEffect, "--flip-y has no effect without --pass normal, motion or distort")
	}
	return nil
}

// PassFinishes returns a finish for each of [Settings.FurtherPasses]. Those that need a scale get the least that holds
// the frames at some times, which takes drawing them once more.
func (s *Shot) PassFinishes(ctx context.Context, times []particles.Time) ([]render.Finish, error) {
	var finishes, probes []render.Finish
	for _, p := range s.Effect.Settings.FurtherPasses() {
		finishes = append(finishes, render.Finish{Pass: p, FlipY: s.Effect.Settings.FlipY})
		if p.HasScale() {
			probes = append(probes, render.Finish{Pass: p, Depth: render.DepthFloat})
		}
	}
	if len(probes) == 0 {
		return finishes, nil
	}
	for frame, err := range s.FramesAt(ctx, times, probes...) {
		if err != nil {
			return nil, err
		}
		for i, probe := range probes {
			f := &finishes[slices.IndexFunc(finishes, func(f render.Finish) bool { return f.Pass == probe.Pass })]
			f.Scale = max(f.Scale, frame.Floats[i].FitScale())
		}
	}
	return finishes, nil
}
