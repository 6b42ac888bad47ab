package cli

import (
	"cmp"
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

type dumpOptions struct {
	options
	times []float64 // seconds
}

var dumpColumns = strings.Split("seed,t,emitter,id,x,y,z,age,life,width,height,rotation,r,g,b,a", ",")

func dumpCommand() command {
	o := new(dumpOptions)
	at := flag{name: "at", usage: "the `TIMES` to list, in seconds, with commas between", set: func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			t, err := number(0, limit.Seconds)(word)
			if err != nil {
				return err
			}
			o.times = append(o.times, t)
		}
		return nil
	}}
	return command{
		name: "dump", arguments: "EFFECT --at T,... [--seeds A..B]", least: 1, most: 1,
		usage:       "list the live particles as CSV",
		description: "The columns are " + strings.Join(dumpColumns, ",") + ".",
		options:     &o.options, flags: slices.Concat([]flag{at}, o.effectFlags(), o.runFlags()), run: o.run,
	}
}

func (o *dumpOptions) run(call *invocation) error {
	if len(o.times) == 0 {
		return errors.New("dump needs --at, such as --at 0.1,0.5")
	}
	slices.Sort(o.times)
	o.times = slices.Compact(o.times)
	e, err := bake.Load(call.args[0], o.Settings)
	if err != nil {
		return err
	}
	if err := call.warn(e.Warnings); err != nil {
		return err
	}
	if e.Scene.Loop && e.Scene.Duration == 0 {
		survey, err := e.Scene.Survey(call.ctx, render.SurveyOptions{Seeds: e.Seeds, Resources: o.Resources})
		if err != nil {
			return e.Errorf("%w", err)
		}
		e.Scene.Duration = survey.Duration
	}
	table := csv.NewWriter(call.stdout)
	if err := table.Write(dumpColumns); err != nil {
		return err
	}
	for _, seed := range e.Seeds {
		if err := o.dumpSeed(call, table, e, seed); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}

func (o *dumpOptions) dumpSeed(call *invocation, table *csv.Writer, e *bake.Effect, seed uint64) error {
	player, err := e.Scene.Play(call.ctx, seed, particles.SegmentLoop, o.Resources)
	if err != nil {
		return e.Errorf("%w", err)
	}
	for _, t := range o.times {
		if err := cmp.Or(call.ctx.Err(), player.Advance(particles.Seconds(t))); err != nil {
			return e.Errorf("%w", err)
		}
		for layer := range e.Scene.Layers {
			for _, b := range player.Batches(layer) {
				if b.Strips || !e.Shows(b.Emitter) {
					continue
				}
				if err := dumpBatch(table, &b, strconv.FormatUint(seed, 10), strconv.FormatFloat(t, 'f', -1, 64)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func dumpBatch(table *csv.Writer, b *particles.Batch, seed, t string) error {
	row := []string{seed, t, inertCell(b.Emitter)}
	for i := range b.Len() {
		row = append(row[:3], strconv.FormatUint(uint64(b.ID[i]), 10))
		for n, column := range [][]float32{b.X, b.Y, b.Z, b.Age, b.Life, b.Width, b.Height, b.Rotation, b.R, b.G, b.B, b.A} {
			var value float64
			if column != nil {
				value = float64(column[i]) + 0 // which turns -0 into 0
			}
			switch name := dumpColumns[4+n]; {
			case name == "width" || name == "height":
				value = math.Abs(value)
			case n >= 8:
				value = min(max(value, 0), 1)
			}
			row = append(row, strings.Replace(strconv.FormatFloat(value, 'g', -1, 32), "+Inf", "inf", 1))
		}
		if err := table.Write(row); err != nil {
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
