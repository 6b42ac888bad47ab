package render

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
)

// develop turns a job's chunks and plates into its images.
func (r *Renderer) develop(ctx context.Context, j *job) {
	l, exposed := r.lab, false
	if j.spare == nil {
		j.spare, j.Floats = NewFloatImage(j.Images[0].Rect), make([]*FloatImage, len(l.finishes))
	}
	parallel.For(r.options.Threads, len(l.plates), func(i int) { l.settle(&j.plates[l.plates[i]], l.plates[i]) })
	if j.isWitnessed {
		fitMotion(&j.plates[PassMotion], &j.witnessed)
	}
	for i, f := range l.finishes {
		if f.Depth != Depth8 && j.Floats[i] == nil {
			j.Floats[i] = NewFloatImage(j.Images[i].Rect)
		}
		if (f.Pass == PassColor || f.Pass.hasCoverage()) && (!exposed || r.onBackground) {
			r.exposeWhole(ctx, j, &r.outputs[i])
			exposed = true
		}
		switch f.Pass {
		case PassColor:
			l.print(j, i, &j.shown, &j.light)
		case PassEmissive:
			l.print(j, i, &j.plates[PassEmissive], &j.plates[PassEmissive])
		default:
			floats := cmp.Or(j.Floats[i], j.spare)
			l.encode(floats, &j.labMemory, f)
			floats.Quantize(j.Images[i])
		}
	}
}

// exposeWhole leaves the effect's colour in j.shown, and in j.light that before the tone map if a finish needs it.
func (r *Renderer) exposeWhole(ctx context.Context, j *job, output *raster.Output) {
	l := r.lab
	keepsLight := slices.ContainsFunc(l.finishes, func(f Finish) bool { return f.Pass == PassColor && f.Depth == DepthFloat })
	j.large.reset(l.large())
	if keepsLight {
		j.largeLight.reset(l.large())
	}
	r.drawFrame(ctx, j, output, func(tile *raster.Canvas, _ image.Rectangle) {
		if keepsLight {
			j.largeLight.copyTile(tile, l.apron)
		}
		r.scene.Post.Tonemap.apply(tile, l.linear)
		if l.times > 1 { // or an edge that is brighter than white would be as jagged as ever
			tile.UpdateLight(func(v float32) float32 { return min(v, 1) })
		}
		j.large.copyTile(tile, l.apron)
	})
	j.shown.reset(l.size)
	j.shown.addReduced(&j.large, 1)
	if keepsLight {
		j.light.reset(l.size)
		j.light.addReduced(&j.largeLight, 1)
	}
}

// print makes the images of a finish that holds colour.
func (l *lab) print(j *job, finish int, shown, light *plate) {
	output := l.outputs[finish]
	if output.Backdrop != nil && l.has(PassDistort) {
		output.Backdrop = l.displaced(output.Backdrop, &j.plates[PassDistort])
	}
	j.canvas.Reset(image.Rectangle{Max: l.size})
	j.canvas.Update(func(x, y int, _ raster.RGBA) raster.RGBA { return shown.row(y)[x] })
	j.canvas.Resolve(j.Images[finish], &output)
	floats, source, store := j.Floats[finish], shown, func(c raster.RGBA) raster.RGBA { return inForm(c.Clamped(), &output) }
	if floats == nil {
		return
	}
	if l.finishes[finish].Depth == DepthFloat {
		source, store = light, func(c raster.RGBA) raster.RGBA { return linearLight(c, l.linear) }
	}
	for y := range l.size.Y {
		out, behind := floats.Row(y), output.Behind
		for x, c := range source.row(y) {
			if output.Backdrop != nil {
				behind = output.Backdrop(x, y)
			}
			c = store(c.Plus(behind, 1-c.A))
			out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = c.R, c.G, c.B, c.A
		}
	}
}

// displaced returns a backdrop as it is seen through a plate of displacements.
func (l *lab) displaced(backdrop func(x, y int) raster.RGBA, by *plate) func(x, y int) raster.RGBA {
	// around returns the pixels on either side of a place along an axis, and the weight of the second.
	around := func(at float32, size int, wraps bool) (int, int, float32) {
		floor := float32(math.Floor(float64(at)))
		if i := int(floor); wraps {
			return (i + 2*size) % size, (i + 1 + 2*size) % size, at - floor
		}
		return min(max(int(floor), 0), size-1), min(max(int(floor)+1, 0), size-1), at - floor
	}
	return func(x, y int) raster.RGBA {
		d := by.row(y)[x]
		if d.R == 0 && d.G == 0 {
			return backdrop(x, y)
		}
		left, right, across := around(fmath.MulAdd(d.R, -float32(l.size.X), float32(x)), l.size.X, l.wrap[0])
		top, bottom, down := around(fmath.MulAdd(d.G, float32(l.size.Y), float32(y)), l.size.Y, l.wrap[1])
		return mixed(mixed(backdrop(left, top), backdrop(right, top), across), mixed(backdrop(left, bottom), backdrop(right, bottom), across), down)
	}
}

// inForm is what raster.Canvas.Resolve does to a clamped pixel, without its rounding to bytes and its tables.
func inForm(c raster.RGBA, o *raster.Output) raster.RGBA {
	if o.Form == raster.Straight {
		c.A = max(c.R, c.G, c.B, c.A)
	}
	for _, v := range []*float32{&c.R, &c.G, &c.B} {
		switch {
		case o.Form == raster.SplitLight:
			*v = max(*v-c.A, 0)
		case o.Form != raster.Premultiplied:
			*v = fmath.Clamp(*v/c.A, 0, 1)
		}
		if o.Linear {
			*v = float32(srgb.FromLinear(float64(*v)))
		}
	}
	if o.Form == raster.SplitLight {
		c.A = 1
	}
	return c
}

// linearLight returns a premultiplied pixel as linear light. Of one that was blended on sRGB values, the part
// that its coverage can carry is decoded as a straight colour, and the rest as the light that it adds over black.
func linearLight(c raster.RGBA, isLinear bool) raster.RGBA {
	c.A = fmath.Clamp(c.A, 0, 1)
	decode := func(v float32) float32 { return float32(srgb.ToLinear(float64(v))) }
	for _, v := range []*float32{&c.R, &c.G, &c.B} {
		switch {
		case !(*v > leastLight):
			*v = 0
		case isLinear:
		case *v <= c.A:
			*v = decode(*v/c.A) * c.A
		default:
			*v = c.A + (decode(*v) - decode(c.A))
		}
	}
	return c
}

// leastLight is above what the rasterizer adds to every tint.
const leastLight = 1e-9
