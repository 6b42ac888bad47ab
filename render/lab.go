package render

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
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
