package raster

import (
	"math"
	"slices"
	"structs"

	"github.com/fxbake/fxbake/internal/base/fmath"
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
	level     uint32  // a slot of the paint's table; for a facet or a solid, its index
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
	// Under this width plus height, coordinates stay far from overflow.
	giantSide = 4096
	// speck is the width plus height of a sprite of one pixel, which is not turned.
	speck = 2.002
	// mostDirection bounds the sum of a cosine and a sine.
	mostDirection = 1.42
	// candidatesSize is the bytes of that type.
	candidatesSize = 160
	// faintest keeps tints, and what they leave behind, out of the slow denormal numbers.
	faintest = 1e-12
)

func (q *quad) tiles() (left, top, right, bottom int) {
	return int(q.left) >> tileShiftX, int(q.top) >> tileShiftY, int(q.right-1) >> tileShiftX, int(q.bottom-1) >> tileShiftY
}

// widen returns the size at which to draw a side. One that is too small to filter evenly
// becomes a whole number of pixels, up to most, and is dimmed to match. At one texel
// to a pixel, bilinear weights add up to 1 wherever the sprite is, so it cannot flicker.
// No side stays under a pixel, where the steps of its coordinates could overflow.
func widen(side, most float32) float32 {
	return greatest(side, least(float32(max(int32(side+0.999), 1)), most))
}

// A spriteRun holds sprites as columns, until there are enough to set up eight at a time.
type spriteRun struct {
	x, y, width, height, cos, sin, r, g, b, a, heat, threshold [runLength]float32
	frame                                                      [runLength]int32
	count                                                      int
}

const runLength = 64

// waiting is what the assembly has no registers for, while it sets up eight sprites.
type waiting struct {
	_ structs.HostLayout

	cos, sin, share, perU, perV, middleU, middleV, reachX, reachY lanes
	slot, firstX, firstY, endX, endY                              [8]int32
}

// AddSprite adds a sprite with the current paint, unless it is out of sight or not a number.
func (c *Chunk) AddSprite(s *Sprite) {
	if c.paint.has(withMapping) {
		c.AddMappedSprite(s, &Placings{})
		return
	}
	run := &c.run
	i := run.count & (runLength - 1)
	run.x[i], run.y[i], run.width[i], run.height[i], run.cos[i], run.sin[i] = s.X, s.Y, s.Width, s.Height, s.Cos, s.Sin
	run.r[i], run.g[i], run.b[i], run.a[i], run.frame[i] = s.Tint.R, s.Tint.G, s.Tint.B, s.Tint.A, int32(s.Frame)
	if c.paint.has(withRamp | withErosion) {
		run.heat[i], run.threshold[i] = rampScale(s.Heat), c.paint.threshold(s.Erode)
	}
	if run.count++; run.count == runLength {
		c.flush()
	}
}

// flush sets up the sprites that are waiting. The assembly stops at any group of eight that is out of the ordinary.
func (c *Chunk) flush() {
	c.quads = slices.Grow(c.quads, c.run.count)
	for i := 0; i < c.run.count; {
		i = c.setUpSIMD(i)
		for end := min(i+8, c.run.count); i < end; i++ {
			c.setUp(i)
		}
	}
	c.run.count = 0
}

// setUp turns a waiting sprite into a quad.
func (c *Chunk) setUp(i int) {
	p, s := c.paint, &c.run
	i &= runLength - 1
	width, height, cos, sin := fmath.Abs(s.width[i]), fmath.Abs(s.height[i]), s.cos[i], s.sin[i]
	if !(width > leastSide && height > leastSide && width+height < mostSide) {
		return
	}
	area, giant := width*height, width+height >= giantSide
	width, height = widen(width, p.widens), widen(height, p.widens)
	if width+height <= speck {
		cos, sin = 1, 0
	}
	perArea := 1 / (width * height)
	share := area * perArea * (1.0 / fullSample)
	slot := p.Texture.slot(int(s.frame[i]), width, height)
	l := p.levels[slot].Load()
	if l == nil {
		l, _ = p.level(int(s.frame[i]), width, height)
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
	x, y := s.x[i]+0.5, s.y[i]+0.5
	left, top, right, bottom := x-reachX, y-reachY, x+reachX, y+reachY
	if !(right >= 1 && bottom >= 1 && left < c.width && top < c.height && absCos+absSin < mostDirection) {
		return
	}
	x0, y0 := max(int32(left), 0), max(int32(top), 0)
	x1, y1 := min(int32(right), int32(c.grid.Width)), min(int32(bottom), int32(c.grid.Height))
	if x0 >= x1 || y0 >= y1 {
		return
	}

	// Coordinates are exact in the middle of the box, and stepped from there.
	perU, perV := withSign(l.spanU*height*perArea, s.width[i]), withSign(l.spanV*width*perArea, s.height[i])
	midX, midY := (x0+x1)>>1, (y0+y1)>>1
	dx, dy := float32(midX)+0.5-s.x[i], float32(midY)+0.5-s.y[i]
	alongU, alongV := fmath.Dot2(dx, cos, dy, sin), float32(dy*cos)-float32(dx*sin)
	if span := float32(x1 - x0 + y1 - y0); giant && (fmath.Abs(alongU) > reachU+span || fmath.Abs(alongV) > reachV+span) {
		return // only its box is in sight, and its coordinates could wrap into the texture
	}
	uPerX, uPerY, vPerX, vPerY := int32(cos*perU), int32(sin*perU), -int32(sin*perV), int32(cos*perV)
	u, v := int32(int64(fmath.MulAdd(alongU, perU, l.middleU))), int32(int64(fmath.MulAdd(alongV, perV, l.middleV)))

	c.quads = c.quads[:len(c.quads)+1]
	q := &c.quads[len(c.quads)-1]
	q.left, q.top, q.right, q.bottom = int16(x0), int16(y0), int16(x1), int16(y1)
	q.u, q.v = uint32(u-midX*uPerX-midY*uPerY), uint32(v-midX*vPerX-midY*vPerY)
	q.uPerX, q.vPerX, q.uPerY, q.vPerY = uint32(uPerX), uint32(vPerX), uint32(uPerY), uint32(vPerY)
	q.tint = quadTint(RGBA{s.r[i], s.g[i], s.b[i], s.a[i]}, share)
	q.level, q.paint, q.heat, q.threshold = uint32(slot), c.paintID, s.heat[i], s.threshold[i]
	if p.has(withEdge) {
		c.edges = slices.Grow(c.edges, len(c.quads)-len(c.edges))[:len(c.quads)]
		c.edges[len(c.quads)-1] = edge{s.x[i] - 0.5, s.y[i] - 0.5, cos, sin, reachU, reachV}
	}
}

func quadTint(c RGBA, share float32) RGBA {
	const floor = faintest / fullSample
	return RGBA{float32(c.R*share) + floor, float32(c.G*share) + floor, float32(c.B*share) + floor, c.A * share}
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
