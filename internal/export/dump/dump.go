// Package dump lists an effect's live particles as CSV.
package dump

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// Columns are the table's.
var Columns = strings.Split("seed,t,emitter,id,x,y,z,age,life,width,height,rotation,r,g,b,a", ",")

// A table counts its particles.
type table struct {
	*csv.Writer
	rows int
}

// Write lists every seed of an effect at ascending times, in seconds. If there is no particle, the effect gets a warning.
func Write(ctx context.Context, w io.Writer, e *bake.Effect, times []float64) error {
	if e.Start == presets.StartAuto {
		if _, err := e.Shots(ctx); err != nil {
			return err
		}
	}
	if e.Scene.Loop && e.Scene.Duration == 0 {
		survey, err := e.Scene.Survey(ctx, render.SurveyOptions{Seeds: e.Seeds, Resources: e.Settings.Resources})
		if err != nil {
			return problem.About(e.Argument, err)
		}
		e.Scene.Duration = survey.Duration
	}
	out := &table{Writer: csv.NewWriter(w)}
	if err := out.Write(Columns); err != nil {
		return err
	}
	for _, seed := range e.Seeds {
		if err := out.addSeed(ctx, e, seed, times); err != nil {
			return err
		}
	}
	if out.rows == 0 {
		problem.Warn(&e.Warnings, problem.Blank, e.Argument, "the table is empty: no particle is alive at those times")
	}
	out.Flush()
	return out.Error()
}

func (out *table) addSeed(ctx context.Context, e *bake.Effect, seed uint64, times []float64) error {
	player, err := e.Scene.Play(ctx, seed, particles.SegmentLoop, e.Settings.Resources)
	if err != nil {
		return problem.About(e.Argument, err)
	}
	for _, t := range times {
		if err := cmp.Or(ctx.Err(), player.Advance(e.Start+particles.Seconds(t))); err != nil {
			return problem.About(e.Argument, err)
		}
		for layer := range e.Scene.Layers {
			for _, b := range player.Batches(layer) {
				if b.Strips || !e.Shows(b.Emitter) {
					continue
				}
				if err := out.addBatch(&b, strconv.FormatUint(seed, 10), strconv.FormatFloat(t, 'f', -1, 64)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (out *table) addBatch(b *particles.Batch, seed, t string) error {
	row := []string{seed, t, inertCell(b.Emitter)}
	out.rows += b.Len()
	for i := range b.Len() {
		row = append(row[:3], strconv.FormatUint(uint64(b.ID[i]), 10))
		for n, column := range [][]float32{b.X, b.Y, b.Z, b.Age, b.Life, b.Width, b.Height, b.Rotation, b.R, b.G, b.B, b.A} {
			var value float64
			if column != nil {
				value = float64(column[i]) + 0 // which turns -0 into 0
			}
			switch name := Columns[4+n]; {
			case name == "width" || name == "height":
				value = math.Abs(value)
			case name == "rotation":
				value = particles.Orientation{Degrees: value}.Then(b.Orientation).Degrees
			case slices.Contains([]string{"r", "g", "b", "a"}, name):
				value = min(max(value, 0), 1)
			}
			row = append(row, strings.Replace(strconv.FormatFloat(value, 'g', -1, 32), "+Inf", "inf", 1))
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	return nil
}

// inertCell keeps a spreadsheet from running a name as a formula, and a terminal from obeying it.
func inertCell(text string) string {
	text = problem.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
