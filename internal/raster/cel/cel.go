// Package cel shades particles after they have been drawn together, which makes liquid and cel-shaded shapes.
//
// A [Field] takes the tiles that a group's particles were drawn on, and turns them into a [Picture]:
// blur, threshold, ramp, bevel, outline and opacity, in that order. Every edge is where some
// plane of numbers crosses a level, and is antialiased by that plane's slope.
package cel

import (
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
)

// Faint is the factor on the opacity of particles that are to be summed. So faint a particle hides
// nothing of those behind it, and the quick kernels' "over" then adds up alpha as well as colour.
const Faint = 1.0 / (1 << 24)

// PixelBytes is the most memory that a Field takes for each pixel, with the tiles that it is loaded from.
const PixelBytes = 96

// A Style says how to shade a group. Lengths are in pixels, and colours in the canvas's space.
type Style struct {
	// Summed says that the particles were drawn Faint, so that alpha is their density.
	Summed    bool
	Threshold float32 // 0 leaves the edge soft
	// Ramp, if set, gives colours: by density if Summed, and else by brightness.
	Ramp         *Ramp
	Blur         float64 // the standard deviation
	Bevel        *Bevel
	Outline      float32
	OutlineColor raster.RGBA
	Opacity      float32
	// Hard turns antialiasing off, for pixel art.
	Hard bool
	// Linear says that the canvas holds linear light.
	Linear bool
}

// Reach returns how far from a particle the style can make a difference, with room to find slopes there.
func (s *Style) Reach() float64 {
	reach := float64(s.Outline)
	if s.Bevel != nil {
		reach = max(reach, blurReach(s.Bevel.sigma()))
	}
	return math.Ceil(reach+blurReach(s.Blur)) + 3
}

// edge returns the level at which a shape ends.
func (s *Style) edge() float32 {
	if s.Threshold > 0 {
		return s.Threshold
	}
	return 0.5
}

// A Field is the memory in which a group is shaded. Its planes all cover rect, row by row.
type Field struct {
	rect   image.Rectangle
	width  int
	colors [4]plane // premultiplied. Under a ramp by density, only alpha is kept
	level  plane    // the density, or else the greater of coverage and light
	tone   plane    // the place on the ramp
	cover  plane    // how much of each pixel is within the edge
	// The bevel's: how its surface faces the light, how it reflects that at the viewer, and the surface itself.
	lit, gloss, height plane
	nearest            []offset
	squared            plane // the square of each of those lengths
	spare              [4]plane
	sums               []float64
}

type plane []float32

// sized returns a slice of some length, in the same memory if that is enough. A shape that grows gets room to spare.
func sized[S ~[]E, E any](s S, n int) S {
	if n > cap(s) {
		return make(S, n, max(n, cap(s)+cap(s)/2))
	}
	return s[:n]
}

// resized is sized, and clears the slice.
func resized[S ~[]E, E any](s S, n int) S {
	s = sized(s, n)
	clear(s)
	return s
}

func (f *Field) size() int { return f.width * f.rect.Dy() }

// Shade makes the picture of some tiles, within some bounds. The two outermost pixels of those are not right.
func (f *Field) Shade(into *Picture, tiles []*raster.Canvas, bounds image.Rectangle, s *Style, threads int) {
	f.load(tiles, bounds, s)
	into.Rect, into.Pix = f.rect, resized(into.Pix, f.size())
	if f.rect.Empty() {
		return
	}
	for _, p := range f.colors {
		f.blur(p, s.Blur)
	}
	f.findLevels(s)
	f.findCover(s)
	if s.Bevel != nil {
		f.light(s)
	}
	if s.Outline > 0 {
		f.findNearest(s)
	}
	const rowsAtOnce = 64
	reach := s.outlineReach()
	parallel.Spans(threads, f.rect.Dy()-2, rowsAtOnce, func(from, to int) {
		for y := from + 1; y <= to; y++ {
			for i := y*f.width + 1; i < (y+1)*f.width-1; i++ {
				if f.cover[i] > 0 || s.Threshold == 0 || (s.Outline > 0 && f.squared[i] < reach) {
					into.Pix[i] = f.pixel(i, s)
				}
			}
		}
	})
}

func (f *Field) findLevels(s *Style) {
	if s.Summed {
		f.level, f.tone = f.colors[3], f.colors[3]
		return
	}
	f.spare[2], f.spare[3] = sized(f.spare[2], f.size()), sized(f.spare[3], f.size())
	f.level, f.tone = f.spare[2], f.spare[3]
	r, g, b, unknown := f.colors[0], f.colors[1], f.colors[2], float32(math.NaN())
	for i, alpha := range f.colors[3] {
		level := fmath.Larger(fmath.Smaller(fmath.Larger(fmath.Larger(r[i], g[i]), b[i]), 1), alpha) // light above 1 covers no more
		// An empty pixel has no brightness, and is passed over by its neighbours' slopes.
		tone := unknown
		if level > 0 && s.Ramp != nil {
			tone = (fmath.Dot2(r[i], 0.2126, g[i], 0.7152) + float32(b[i]*0.0722)) / level
			if s.Linear {
				tone = srgb.Encoder().At(tone)
			}
		}
		f.level[i], f.tone[i] = level, tone
	}
}

func (f *Field) findCover(s *Style) {
	f.cover = resized(f.cover, f.size())
	edge := s.edge()
	for y := 1; y < f.rect.Dy()-1; y++ {
		for i := y*f.width + 1; i < (y+1)*f.width-1; i++ {
			switch level := f.level[i]; {
			case level == 0:
			case f.crosses(f.level, i, edge):
				// A slope says little where many hard edges pile up, and must not fill a pixel that is all but empty.
				f.cover[i] = fmath.Smaller(f.shareAbove(f.level, i, edge, s.Hard), level/edge)
			case level >= edge:
				f.cover[i] = 1
			}
		}
	}
}

// pixel returns the finished colour of a pixel.
func (f *Field) pixel(i int, s *Style) (c raster.RGBA) {
	cover := f.cover[i]
	if cover > 0 || (s.Threshold == 0 && f.level[i] > 0) {
		c = f.fill(i, s)
	}
	if cover > 0 && s.Bevel != nil {
		c = s.Bevel.apply(c, f, i, s.Hard)
	}
	if s.Outline > 0 && cover < 1 {
		c = c.Plus(s.OutlineColor, fmath.Clamp(f.outlineCover(i, s)-cover, 0, fmath.Larger(1-c.A, 0)))
	}
	return c.Times(s.Opacity)
}

// fill returns the colour within the shape.
func (f *Field) fill(i int, s *Style) raster.RGBA {
	alpha := f.cover[i]
	if s.Threshold == 0 {
		alpha = fmath.Smaller(f.level[i], 1)
	}
	if s.Ramp != nil {
		return f.rampColor(i, s).Times(alpha)
	}
	c := raster.RGBA{R: f.colors[0][i], G: f.colors[1][i], B: f.colors[2][i], A: f.colors[3][i]}
	if !s.Summed {
		return c
	}
	c = c.Times(alpha / c.A)
	c.A = alpha
	return c
}
