package cel

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A Bevel rounds a shape off towards its edge, and lights it. What faces the viewer keeps its colour.
type Bevel struct {
	Depth float64 // pixels
	// Relief is how far a level above the edge's raises the surface, which shows the lumps within a shape.
	Relief float32
	Light  [3]float32 // a unit vector with x right, y up and z at the viewer
	Bands  int        // 0 is smooth
	Shine  float32    // the size of the highlight, from 0 to 1
	// Shadow multiplies the colour of what faces away. The alpha of Highlight is its strength.
	Shadow, Highlight raster.RGBA
}

func (b *Bevel) sigma() float64 { return float64(b.Depth / 2) }

// eachNormal visits the unit normal of the bevel at each pixel, with x right, y up and z at the viewer.
// The surface is the blurred shape, so it has no creases, and it stands upright at a straight edge.
func (f *Field) eachNormal(s *Style, height plane, visit func(i int, x, y, z float32)) {
	edge, sigma := s.edge(), s.Bevel.sigma()
	for i, cover := range f.cover {
		height[i] = fmath.MulAdd(fmath.Clamp(f.level[i]-edge, 0, 1e3), s.Bevel.Relief, cover)
	}
	f.blur(height, sigma)
	// A blurred step is steepest at 1/(σ·√2π). Taking differences blurs it a little more.
	gain := float32(math.Sqrt(fmath.MulAdd(sigma, sigma, 0.4)*(2*math.Pi)) / 2)
	for row := 1; row < f.rect.Dy()-1; row++ {
		for i := row*f.width + 1; i < (row+1)*f.width-1; i++ {
			x, y := float32((height[i-1]-height[i+1])*gain), float32((height[i+f.width]-height[i-f.width])*gain)
			lean := fmath.Dot2(x, x, y, y)
			if lean > 1 {
				length := fmath.Sqrt(lean)
				x, y, lean = x/length, y/length, 1
			}
			visit(i, x, y, fmath.Sqrt(1-lean))
		}
	}
}

// light fills lit, which is 1 for what faces the viewer, and gloss, which is 0 there and 1 at the heart of the highlight.
func (f *Field) light(s *Style) {
	f.lit, f.gloss, f.height = resized(f.lit, f.size()), resized(f.gloss, f.size()), sized(f.height, f.size())
	l := s.Bevel.Light
	length := fmath.Larger(fmath.Hypot(fmath.Hypot(l[0], l[1]), l[2]+1), 1e-6)
	half := [3]float32{l[0] / length, l[1] / length, (l[2] + 1) / length}
	// With the light low or behind, what faces the viewer is in shadow too.
	perLit, perGloss := 1/fmath.Larger(l[2], 0.2), 1/fmath.Larger(1-half[2], 1e-3)
	f.eachNormal(s, f.height, func(i int, x, y, z float32) {
		f.lit[i] = (fmath.Dot2(x, l[0], y, l[1]) + float32(z*l[2])) * perLit
		f.gloss[i] = (fmath.Dot2(x, half[0], y, half[1]) + float32(z*half[2]) - half[2]) * perGloss
	})
}

// apply lights the colour of a pixel.
func (b *Bevel) apply(c raster.RGBA, f *Field, i int, hard bool) raster.RGBA {
	glossy := 1 - float32(b.Shine/2)
	var lit, shine float32
	if b.Bands == 0 {
		lit = fmath.Clamp(f.lit[i], 0, 1)
	}
	for band := 1; band < b.Bands; band++ {
		lit += f.shareAbove(f.lit, i, float32(band)/float32(b.Bands), hard) / float32(b.Bands-1)
	}
	switch {
	case b.Shine == 0:
	case b.Bands == 0:
		shine = fmath.Smoothstep(1-b.Shine, 1, f.gloss[i])
	default:
		shine = f.shareAbove(f.gloss, i, glossy, hard)
	}
	shine = float32(shine * b.Highlight.A)
	channel := func(v, shadow, highlight float32) float32 {
		return fmath.Lerp(float32(v*fmath.Lerp(shadow, 1, lit)), float32(highlight*c.A), shine)
	}
	return raster.RGBA{
		R: channel(c.R, b.Shadow.R, b.Highlight.R), G: channel(c.G, b.Shadow.G, b.Highlight.G), B: channel(c.B, b.Shadow.B, b.Highlight.B), A: c.A,
	}
}
