package raster

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/fmath"
)

// A Sprite is a textured rectangle, in pixels with y down.
type Sprite struct {
	X, Y          float32 // the centre
	Width, Height float32 // a negative one mirrors the texture
	Cos, Sin      float32 // the direction of the texture's x axis
	Frame         int
	Tint          RGBA
	Heat          float32 // multiplies the position on the ramp
	Erode         float32 // 0..1
}

// A quad is a Sprite that is set up for the kernels. It fills one cache line.
type quad struct {
	left, top, right, bottom int16 // pixels; right and bottom are past the end
	// Word coordinates in 16.16 at the centre of pixel (0, 0), and their steps. They may wrap.
	u, v, uPerX, vPerX, uPerY, vPerY uint32

	tint      RGBA    // divided by fullSample
	level     uint32  // a slot of the paint's table; for a triangle, its index
	paint     uint32  // an index into the chunk's paints
	heat      float32 // takes a filtered value to an index of the ramp
	threshold float32 // of erosion
}

// An edge is the outline of a quad whose texture does not fade out by itself.
type edge struct {
	x, y, cos, sin float32 // the centre, less half a pixel, and the direction
	reachU, reachV float32 // half the sizes, plus half a pixel
}

const (
	// Sprites outside these sizes, in pixels, are dropped.
	leastSide, mostSide = 1e-6, 1e8
	// faintest keeps tints, and what they leave behind, out of the slow denormal numbers.
	faintest = 1e-12
)

func (q *quad) tiles() (left, top, right, bottom int) {
	return int(q.left) >> tileShiftX, int(q.top) >> tileShiftY, int(q.right-1) >> tileShiftX, int(q.bottom-1) >> tileShiftY
}

// widen returns the size at which to draw a side. One that is too small to filter evenly
// becomes a whole number of pixels, up to most, and is dimmed to match. At one texel
// to a pixel, bilinear weights add up to 1 wherever the sprite is, so it cannot flicker.
func widen(side, most float32) float32 {
	return greatest(side, least(float32(int32(side+0.999)), most))
}

// AddSprite adds a sprite with the current paint, unless it is out of sight or not a number.
func (c *Chunk) AddSprite(s *Sprite) {
	p := c.paint
	width, height, cos, sin := fmath.Abs(s.Width), fmath.Abs(s.Height), s.Cos, s.Sin
	if !(width > leastSide && height > leastSide && width+height < mostSide) {
		return
	}
	area := width * height
	width, height = widen(width, p.widens), widen(height, p.widens)
	if width+height <= 2.002 {
		cos, sin = 1, 0
	}
	perArea := 1 / (width * height)
	share := area * perArea * (1.0 / fullSample)
	slot := p.Texture.slot(s.Frame, width, height)
	l := p.levels[slot].Load()
	if l == nil {
		l, _ = p.level(s.Frame, width, height)
	}

	// The box round the texture's trimmed rectangle, or round its circle if that is smaller.
	reachU, reachV, reach := float32(l.reachU*width), float32(l.reachV*height), l.reach*greatest(width, height)
	if p.has(withEdge) {
		reachU, reachV, reach = fmath.MulAdd(width, 0.5, 0.5), fmath.MulAdd(height, 0.5, 0.5), mostSide
	}
	absCos, absSin := fmath.Abs(cos), fmath.Abs(sin)
	margin := least(fmath.MulAdd((reachU+reachV)*(width+height), l.drift, 0.01), mostSide)
	reachX := least(fmath.Dot2(absCos, reachU, absSin, reachV), reach) + margin
	reachY := least(fmath.Dot2(absSin, reachU, absCos, reachV), reach) + margin
	x, y := s.X+0.5, s.Y+0.5
	left, top, right, bottom := x-reachX, y-reachY, x+reachX, y+reachY
	if !(right >= 1 && bottom >= 1 && left < c.width && top < c.height && absCos+absSin < 2) {
		return
	}
	x0, y0 := max(int32(left), 0), max(int32(top), 0)
	x1, y1 := min(int32(right), int32(c.grid.Width)), min(int32(bottom), int32(c.grid.Height))
	if x0 >= x1 || y0 >= y1 {
		return
	}

	// Coordinates are exact in the middle of the box, and stepped from there.
	perU, perV := withSign(l.spanU*height*perArea, s.Width), withSign(l.spanV*width*perArea, s.Height)
	midX, midY := (x0+x1)>>1, (y0+y1)>>1
	dx, dy := float32(midX)+0.5-s.X, float32(midY)+0.5-s.Y
	alongU, alongV := fmath.Dot2(dx, cos, dy, sin), float32(dy*cos)-float32(dx*sin)
	if span := float32(x1 - x0 + y1 - y0); reachU+reachV > span && (fmath.Abs(alongU) > reachU+span || fmath.Abs(alongV) > reachV+span) {
		return // only its box is in sight, and its coordinates could wrap into the texture
	}
	uPerX, uPerY, vPerX, vPerY := int32(cos*perU), int32(sin*perU), -int32(sin*perV), int32(cos*perV)
	u, v := int32(int64(fmath.MulAdd(alongU, perU, l.middleU))), int32(int64(fmath.MulAdd(alongV, perV, l.middleV)))

	if len(c.quads) == cap(c.quads) {
		c.quads = slices.Grow(c.quads, 1)
	}
	c.quads = c.quads[:len(c.quads)+1]
	q := &c.quads[len(c.quads)-1]
	q.left, q.top, q.right, q.bottom = int16(x0), int16(y0), int16(x1), int16(y1)
	q.u, q.v = uint32(u-midX*uPerX-midY*uPerY), uint32(v-midX*vPerX-midY*vPerY)
	q.uPerX, q.vPerX, q.uPerY, q.vPerY = uint32(uPerX), uint32(vPerX), uint32(uPerY), uint32(vPerY)
	q.tint = RGBA{
		fmath.MulAdd(s.Tint.R, share, faintest/fullSample), fmath.MulAdd(s.Tint.G, share, faintest/fullSample),
		fmath.MulAdd(s.Tint.B, share, faintest/fullSample), s.Tint.A * share,
	}
	q.level, q.paint = uint32(slot), c.paintID
	if p.has(withRamp | withErosion | withEdge) {
		q.heat, q.threshold = rampScale(s.Heat), p.threshold(s.Erode)
		if p.has(withEdge) {
			c.edges = slices.Grow(c.edges, len(c.quads)-len(c.edges))[:len(c.quads)]
			c.edges[len(c.quads)-1] = edge{s.X - 0.5, s.Y - 0.5, cos, sin, reachU, reachV}
		}
	}
}

func rampScale(heat float32) float32 {
	return float32(fmath.Clamp(heat, 0, 1e6) * ((RampSize - 1.0) / fullSample))
}

// least and greatest are min and max of numbers that are not negative. They compare the
// bits, which needs no branch: among particles of random sizes, one would often be mispredicted.
func least(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}

func greatest(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

// withSign returns a positive number with the sign of another.
func withSign(x, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(x) | math.Float32bits(sign)&(1<<31))
}

// smaller and larger are min and max without their slow care for NaN and signed zeros.
func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
