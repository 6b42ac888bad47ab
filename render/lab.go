package render

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// A lab makes the images that need a whole frame of floats: passes, deeper pixels, supersampling, wrapping and distortion.
// The renderer then draws a larger frame than the images are, which has an apron where bloom must wrap.
type lab struct {
	size     image.Point // of the images
	times    int         // that the frame is as large, without its apron
	apron    image.Point
	wrap     [2]bool
	linear   bool
	finishes []Finish
	outputs  []raster.Output
	plates   []Pass // that the finishes need, in the order of drawing
}

// labMemory is what a job keeps for its lab.
type labMemory struct {
	large, largeLight plate // the frame, and that before the tone map
	shown, light      plate // those, reduced
	plates            [len(passNames)]plate
	canvas            raster.Canvas
	spare             *FloatImage
	witnessed         [3]plate
	isWitnessed       bool
}

// needs reports whether a finish is made from a plate.
func (f *Finish) needs(plate Pass, s *Scene) bool {
	switch {
	case plate == PassDistort && f.Pass == PassColor:
		return f.Background.Image != nil && s.Distorts()
	case plate == PassEmissive && f.Pass == PassSixWayB:
		return true
	}
	return plate == f.Pass
}

// Distorts reports whether some material displaces what is behind it.
func (s *Scene) Distorts() bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool {
		return slices.ContainsFunc(l.Materials, func(m Material) bool { return m.Distort != 0 })
	})
}

// planLab gives the renderer a lab if it needs one, and then the size and the view of the larger frame.
func (r *Renderer) planLab() error {
	o, s := &r.options, &r.scene
	l := &lab{size: image.Pt(o.Width, o.Height), times: max(o.Supersample, 1), wrap: s.Camera.Wrap, linear: s.LinearBlend, finishes: o.Finishes}
	if slices.ContainsFunc(o.Finishes, func(f Finish) bool { return f.Pass > PassDistort || f.Depth > DepthFloat || !(f.Scale >= 0) }) {
		return errors.New("render: a finish has an unknown pass or depth, or a negative scale")
	}
	for plate := PassEmissive; plate <= PassDistort; plate++ {
		if slices.ContainsFunc(o.Finishes, func(f Finish) bool { return f.needs(plate, s) }) {
			l.plates = append(l.plates, plate)
		}
	}
	if l.times == 1 && l.wrap == [2]bool{} && l.plates == nil && !slices.ContainsFunc(o.Finishes, func(f Finish) bool { return f.Depth != Depth8 }) {
		return nil
	}
	if l.times > limit.Supersample {
		return limit.Exceeded("times of supersampling", float64(l.times), limit.Supersample)
	}
	large := l.large()
	reach := int(math.Ceil(s.Post.Bloom.reach() * float64(min(large.X, large.Y))))
	for axis, side := range []*int{&l.apron.X, &l.apron.Y} {
		if l.wrap[axis] {
			*side = reach
		}
	}
	o.Width, o.Height = large.X+2*l.apron.X, large.Y+2*l.apron.Y
	if side := max(o.Width, o.Height); side > limit.FrameSide {
		return limit.Exceeded("pixels on a frame's side, with its supersampling and wrapped bloom,", float64(side), limit.FrameSide)
	}
	v, times := o.View, float64(l.times)
	o.View = View{v.Scale * times, fmath.MulAdd(v.OriginX, times, float64(l.apron.X)), fmath.MulAdd(v.OriginY, times, float64(l.apron.Y)), v.Distance}
	if b := s.Post.Bloom; b != nil && l.apron != (image.Point{}) {
		s.Post.Bloom = &Bloom{b.Strength, min(b.Radius, mostRadius) * float64(min(large.X, large.Y)) / float64(min(o.Width, o.Height)), b.Threshold}
	}
	r.lab = l
	return nil
}

// large returns the size of the frame that is drawn, without its apron.
func (l *lab) large() image.Point { return l.size.Mul(l.times) }

func (l *lab) has(plate Pass) bool { return slices.Contains(l.plates, plate) }

// bytes returns the memory that the lab takes for a frame. l may be nil.
func (l *lab) bytes() int64 {
	if l == nil {
		return 0
	}
	plates := 2*l.times*l.times + len(l.plates) + len(l.finishes) + 5
	return plateBytes * int64(plates) * int64(l.size.X) * int64(l.size.Y)
}

// adopt keeps the output of a finish for the images, and returns it as the larger frame sees it. l may be nil.
func (l *lab) adopt(o raster.Output) raster.Output {
	if l == nil {
		return o
	}
	l.outputs = append(l.outputs, o)
	if backdrop, large := o.Backdrop, l.large(); backdrop != nil {
		o.Backdrop = func(x, y int) raster.RGBA {
			return backdrop((x-l.apron.X+large.X)%large.X/l.times, (y-l.apron.Y+large.Y)%large.Y/l.times)
		}
	}
	return o
}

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
	r.drawFrame(ctx, j, output, func(tile *raster.Canvas) {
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
			c = store(added(c, behind, 1-c.A))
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
