package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A gauge measures primitives instead of drawing them. Its pixels are units of the picture plane, y down.
type gauge struct {
	bounds extent
	// Every stride-th sprite is kept as a sample of where the light is.
	stride, skipped int
	samples         []lightSample
	faintest        float32 // that counts
}

type extent struct{ left, top, right, bottom float32 }

var emptyExtent = extent{farthest, farthest, -farthest, -farthest}

func (e extent) union(f extent) extent {
	return extent{min(e.left, f.left), min(e.top, f.top), max(e.right, f.right), max(e.bottom, f.bottom)}
}

// with returns the extent, grown to hold a point.
func (e extent) with(x, y float32) extent { return e.union(extent{x, y, x, y}) }

type lightSample struct {
	extent
	light float32
}

const (
	// faintestVisible is the strongest channel of a tint that cannot change a byte.
	faintestVisible = 0.5 / 255
	// farthest keeps particles that are flung to infinity out of the framing.
	farthest = 1e15
)

func (g *gauge) reset(stride int) {
	*g = gauge{bounds: emptyExtent, stride: stride, faintest: faintestVisible, samples: g.samples[:0]}
}

func (g *gauge) addSprite(s *raster.Sprite, o *raster.Outline) {
	if o.Radius == 0 || s.Width == 0 || s.Height == 0 || s.Erode >= 1 {
		return
	}
	// The box round the visible rectangle, cut down by the box round the visible ellipse.
	ux, uy, vx, vy := float32(s.Width*s.Cos), float32(s.Width*s.Sin), float32(-s.Height*s.Sin), float32(s.Height*s.Cos)
	reach := func(u, v float32) (low, high float32) {
		middle := fmath.Dot2(u, o.Left+o.Right, v, o.Top+o.Bottom)
		half := fmath.Dot2(fmath.Abs(u), o.Right-o.Left, fmath.Abs(v), o.Bottom-o.Top)
		round := float32(o.Radius * fmath.Hypot(u, v))
		return fmath.Clamp((middle-half)/2, -round, round), fmath.Clamp((middle+half)/2, -round, round)
	}
	left, right := reach(ux, vx)
	top, bottom := reach(uy, vy)
	g.add(extent{s.X + left, s.Y + top, s.X + right, s.Y + bottom}, s.Tint, fmath.Abs(s.Width*s.Height)*o.Light)
}

// addMesh counts a mesh, which is taken to fill half of its extent. That may be empty.
func (g *gauge) addMesh(e extent, tint raster.RGBA) {
	if e != emptyExtent {
		g.add(e, tint, (e.right-e.left)*(e.bottom-e.top)/2)
	}
}

// add counts a primitive with a tint, whose texture's alpha sums to some area.
func (g *gauge) add(e extent, tint raster.RGBA, area float32) {
	strength := max(tint.R, tint.G, tint.B, tint.A)
	if !(strength > g.faintest && e.left > -farthest && e.top > -farthest && e.right < farthest && e.bottom < farthest) {
		return
	}
	if b := &g.bounds; e.left < b.left || e.top < b.top || e.right > b.right || e.bottom > b.bottom {
		*b = b.union(e)
	}
	g.skipped--
	if g.skipped < 0 {
		g.samples, g.skipped = append(g.samples, lightSample{e, min(strength, 1) * area * float32(g.stride)}), g.stride-1
	}
}

func (e extent) rect() Rect {
	if e.left > e.right {
		return emptyRect
	}
	return Rect{float64(e.left), -float64(e.bottom), float64(e.right), -float64(e.top)}
}

// brightCore returns the longer side of the box that holds nearly all of the light, to a small part of the bounds.
func brightCore(samples []lightSample, bounds Rect) float64 {
	const (
		leftOut = 0.02 // on each side
		steps   = 512
	)
	width, height := bounds.Size()
	step := max(width, height) / steps
	// dimMargin returns how far the box lies within one side of the bounds.
	dimMargin := func(gap func(lightSample) float64) float64 {
		var lights [steps]float64
		total := 0.0
		for _, s := range samples {
			lights[int(fmath.Clamp(gap(s)/step, 0, steps-1))] += float64(s.light)
			total += float64(s.light)
		}
		passed := 0.0
		for i, light := range lights {
			passed += light
			if passed >= total*leftOut {
				return float64(float64(i) * step)
			}
		}
		return 0
	}
	width -= dimMargin(func(s lightSample) float64 { return float64(s.left) - bounds.Left })
	width -= dimMargin(func(s lightSample) float64 { return bounds.Right - float64(s.right) })
	height -= dimMargin(func(s lightSample) float64 { return bounds.Top + float64(s.top) })
	height -= dimMargin(func(s lightSample) float64 { return -bounds.Bottom - float64(s.bottom) })
	return max(width, height)
}
