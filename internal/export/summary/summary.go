// Package summary describes effects, for list and info.
package summary

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A Heading is what is known of an effect without playing it.
type Heading struct {
	Name        string                 `json:"name"`
	Description string                 `json:"description"`
	Loop        bool                   `json:"loop"`
	Params      map[string]string      `json:"params"`
	Controls    map[string]controlJSON `json:"controls,omitempty"`

	params []presets.Param // in the file's order
}

type controlJSON struct {
	Min  *float64 `json:"min,omitempty"`
	Max  *float64 `json:"max,omitempty"`
	Step float64  `json:"step,omitempty"`
	Help string   `json:"help,omitempty"`
}

// HeadingOf returns an effect's.
func HeadingOf(e *presets.Effect) Heading {
	h := Heading{e.Name, e.Description, e.Scene.Loop, map[string]string{}, map[string]controlJSON{}, e.Params}
	for _, p := range e.Params {
		h.Params[p.Name] = p.Value
		if p.Min < p.Max {
			h.Controls[p.Name] = controlJSON{&p.Min, &p.Max, p.Step, p.Help}
		} else if p.Help != "" {
			h.Controls[p.Name] = controlJSON{Help: p.Help}
		}
	}
	return h
}

// A Summary is what playing a shot has shown.
type Summary struct {
	Heading
	Seed      uint64        `json:"seed"`
	Duration  float64       `json:"duration"` // seconds
	FPS       float64       `json:"fps"`
	Frames    int           `json:"frames"`
	Width     int           `json:"width"`
	Height    int           `json:"height"`
	Bounds    boundsJSON    `json:"bounds"` // in the effect's units
	Scale     float64       `json:"scale"`  // pixels for each unit
	Pivot     [2]float64    `json:"pivot"`  // fractions of the frame, from its top left
	Particles int           `json:"particles"`
	Emitters  []emitterJSON `json:"emitters"`
	Hash      string        `json:"hash"`
}

type boundsJSON struct {
	Left   float64 `json:"left"`
	Bottom float64 `json:"bottom"`
	Right  float64 `json:"right"`
	Top    float64 `json:"top"`
}

type emitterJSON struct {
	Name      string `json:"name"`
	Particles int    `json:"particles"` // the most that are alive in one frame
}

// Of renders a shot, and calls step after each frame.
func Of(ctx context.Context, shot *bake.Shot, step func()) (_ *Summary, err error) {
	s := &Summary{
		Heading: HeadingOf(shot.Effect.Effect), Seed: shot.Seed, Duration: shot.Duration.Seconds(), FPS: shot.FPS, Frames: len(shot.Times),
		Width: shot.Width, Height: shot.Height, Bounds: boundsJSON(shot.Survey.Bounds), Scale: shot.View.Scale,
		Pivot: [2]float64{shot.View.OriginX / float64(shot.Width), shot.View.OriginY / float64(shot.Height)},
	}
	if s.Emitters, err = countParticles(ctx, shot); err != nil {
		return nil, problem.About(shot.Effect.Argument, err)
	}
	hash, finish := sha256.New(), shot.Finish()
	finish.Alpha = render.AlphaPremultiplied
	for frame, err := range shot.Frames(ctx, finish) {
		if err != nil {
			return nil, err
		}
		s.Particles = max(s.Particles, frame.Alive)
		hash.Write(frame.Images[0].Pix)
		step()
	}
	s.Hash = hex.EncodeToString(hash.Sum(nil))
	return s, nil
}

func countParticles(ctx context.Context, shot *bake.Shot) ([]emitterJSON, error) {
	e := shot.Effect
	player, err := e.Scene.Play(ctx, shot.Seed, shot.Segment, e.Settings.Resources)
	if err != nil {
		return nil, err
	}
	emitters := make([]emitterJSON, len(e.Emitters))
	for _, t := range shot.Times {
		if err := player.Advance(shot.Start + t); err != nil {
			return nil, err
		}
		alive := map[string]int{}
		for layer := range e.Scene.Layers {
			for _, b := range player.Batches(layer) {
				if !b.Strips {
					alive[b.Emitter] += b.Len()
				}
			}
		}
		for i, name := range e.Emitters {
			emitters[i] = emitterJSON{name, max(emitters[i].Particles, alive[name])}
		}
	}
	return slices.DeleteFunc(emitters, func(emitter emitterJSON) bool { return !e.Shows(emitter.Name) }), nil
}

// Text returns the summary for people.
func (s *Summary) Text() string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		if value := fmt.Sprintf(format, args...); value != "" {
			fmt.Fprintf(&text, "%-12s %s\n", label+":", strings.ReplaceAll(strings.TrimSpace(value), "\n", " "))
		}
	}
	var params, emitters []string
	for _, p := range s.params {
		params = append(params, p.Name+"="+p.Value)
	}
	for _, emitter := range s.Emitters {
		emitters = append(emitters, fmt.Sprintf("%s %d", emitter.Name, emitter.Particles))
	}
	line("name", "%s", s.Name)
	line("description", "%s", s.Description)
	line("params", "%s", strings.Join(params, "  "))
	for _, p := range s.params {
		help := problem.Printable(p.Help)
		if p.Min < p.Max {
			help += fmt.Sprintf(" (%g to %g)", p.Min, p.Max)
		}
		line("  "+p.Name, "%s", help)
	}
	line("seed", "%d", s.Seed)
	line("duration", "%.6g s", s.Duration)
	line("loop", "%t", s.Loop)
	line("frames", "%d at %.6g fps", s.Frames, s.FPS)
	line("size", "%dx%d", s.Width, s.Height)
	line("bounds", "x %.5g to %.5g, y %.5g to %.5g", s.Bounds.Left, s.Bounds.Right, s.Bounds.Bottom, s.Bounds.Top)
	line("scale", "%.5g pixels a unit", s.Scale)
	line("pivot", "%.4g,%.4g", s.Pivot[0], s.Pivot[1])
	line("particles", "%d at most (%s)", s.Particles, strings.Join(emitters, ", "))
	line("hash", "%s", s.Hash)
	return text.String()
}
