package sheet

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A strip is one animation of a sheet, before it is rendered. Its shot is a copy, which the sheet may change.
type strip struct {
	name  string
	loop  bool
	scale float64
	bake.Shot
}

var segmentSuffixes = [...]string{particles.SegmentIntro: "_intro", particles.SegmentLoop: "_loop", particles.SegmentOutro: "_outro"}

// strips returns the animations of one shot.
func (o *Options) strips(shot *bake.Shot) ([]*strip, error) {
	name, scene := problem.Printable(shot.Effect.Label()), shot.Effect.Scene
	if len(shot.Effect.Seeds) > 1 {
		name += "_s" + strconv.FormatUint(shot.Seed, 10)
	}
	wantsGrid := o.isGrid() || o.SheetSize != image.Point{}
	isPrepared := shot.Effect.Settings.Frames > 0 && len(shot.Times) <= o.Grid.X*o.Grid.Y
	if wantsGrid && !isPrepared {
		return nil, errors.New("sheet: for a grid, call Options.Prepare on the settings before loading the effect")
	}
	if !o.Segments {
		return []*strip{{name, scene.Loop, 1, *shot}}, nil
	}
	if !scene.Loop {
		return nil, errors.New("--segments is for effects that loop, and this one does not: add --loop, and --duration for its period")
	}
	if shot.Start > 0 {
		return nil, errors.New("--segments joins its parts where the period begins, so it cannot take a start")
	}
	var strips []*strip
	period, perPeriod := scene.Duration, len(shot.Times)
	for _, segment := range []particles.Segment{particles.SegmentIntro, particles.SegmentLoop, particles.SegmentOutro} {
		t := &strip{name + segmentSuffixes[segment], segment == particles.SegmentLoop, 1, *shot}
		periods := int64(1)
		if !t.loop {
			periods = max(int64(scene.Lead()/period), 1)
		}
		count := periods * int64(perPeriod)
		if o.isGrid() {
			count = int64(perPeriod)
		}
		if count > limit.Frames {
			return nil, limit.Exceeded("frames in an intro", float64(count), limit.Frames)
		}
		// The frames divide the period exactly, or each join would stumble.
		t.Segment, t.Duration = segment, particles.Time(periods)*period
		t.FPS, t.Times = float64(count)/t.Duration.Seconds(), make([]particles.Time, count)
		for i := range t.Times {
			t.Times[i] = t.Duration * particles.Time(i) / particles.Time(count)
		}
		if segment == particles.SegmentOutro && !o.isGrid() {
			t.Times = append(t.Times, t.Duration) // all is gone by then, and engines hold the last frame
		}
		strips = append(strips, t)
	}
	return strips, nil
}

func (t *strip) animation(frames []frame) Animation {
	cell, origin := t.cell(), t.origin()
	return Animation{
		Name: t.name, Effect: t.Effect.Name, Seed: t.Seed, Frames: len(frames), FPS: t.FPS, Loop: t.loop,
		Width: cell.X, Height: cell.Y, PixelsPerUnit: t.View.Scale,
		Origin:  [2]int{origin.X, origin.Y},
		Pivot:   [2]float64{float64(origin.X) / float64(cell.X), float64(origin.Y) / float64(cell.Y)},
		Offset:  [2]float64{float64(cell.X-2*origin.X) / 2, float64(cell.Y-2*origin.Y) / 2},
		Variant: t.Effect.Settings.Variant, frames: frames, pixelArt: t.isPixelArt(),
	}
}

// scaled returns a copy of the strip at another resolution.
func (t *strip) scaled(scale float64) (*strip, error) {
	if pixel := float64(t.Upscale()) * scale; t.isPixelArt() && pixel != math.Trunc(pixel) {
		return nil, fmt.Errorf("pixel art is scaled by whole pixels, and --scales %s would make each %s wide", decimal(scale), decimal(pixel))
	}
	width, height := math.Round(float64(t.Width)*scale), math.Round(float64(t.Height)*scale)
	if side := max(width, height); side > limit.FrameSide {
		return nil, limit.Exceeded("pixels on a frame's side", side, limit.FrameSide)
	}
	scaled, v := new(*t), t.View
	scaled.scale, scaled.Width, scaled.Height = scale, max(int(width), 1), max(int(height), 1)
	scaled.View = scaled.snapped(render.View{Scale: v.Scale * scale, OriginX: v.OriginX * scale, OriginY: v.OriginY * scale, Distance: v.Distance})
	return scaled, nil
}

func (t *strip) isPixelArt() bool { return t.Effect.Scene.Post.PixelArt != nil }

// cell returns the size of a frame before trimming.
func (t *strip) cell() image.Point { return image.Pt(t.Width, t.Height) }

// origin returns where the effect's origin is in a frame.
func (t *strip) origin() image.Point {
	const far = 1 << 24 // an effect may lie any distance from its origin
	whole := func(x float64) int { return int(min(max(x, -far), far)) }
	return image.Pt(whole(t.View.OriginX), whole(t.View.OriginY))
}
