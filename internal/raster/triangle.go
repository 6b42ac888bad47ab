package raster

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// A Vertex is a corner of a triangle.
type Vertex struct {
	X, Y     float32 // pixels, y down
	Nearness float32 // one over the depth, or any multiple of it; equal values mean no perspective
	U, V     float32 // in the texture: 0 is its left or top edge, and 1 the other
	Tint     RGBA
}

// A Surface is what the triangles of one textured shape share.
type Surface struct {
	Frame         int
	Width, Height float32 // about how many pixels the whole texture covers
	Heat, Erode   float32
}

// A triangle is set up for drawing. Its corners are in subpixels, and wind so that the inside is positive.
type triangle struct {
	x, y  [3]int64
	level *level
	// Each corner's attributes times its nearness: nearness, u, v, then the tint.
	attributes [3][7]float32
	// perWeight holds how each corner's weight changes a pixel to the right, and a pixel down.
	perWeight [3][2]float32
}

const (
	subpixels = 256
	// GuardBand is how far from the frame's corner, in pixels, a vertex may lie. It keeps products within 64 bits.
	GuardBand = 1 << 21
)

// AddTriangle adds a triangle with the current paint. A pixel on an edge that two
// triangles share belongs to exactly one of them, by the top-left rule.
func (c *Chunk) AddTriangle(a, b, d *Vertex, s *Surface) {
	c.flush()
	var t triangle
	corners := [3]*Vertex{a, b, d}
	for i, v := range corners {
		if !(fmath.Abs(v.X) < GuardBand && fmath.Abs(v.Y) < GuardBand && v.Nearness > 0) {
			return
		}
		t.x[i], t.y[i] = toSubpixels(v.X), toSubpixels(v.Y)
	}
	area := t.area()
	if area < 0 {
		t.x[1], t.x[2], t.y[1], t.y[2], corners[1], corners[2] = t.x[2], t.x[1], t.y[2], t.y[1], d, b
	}
	left, right := centersWithin(&t.x, 0, c.grid.Width)
	top, bottom := centersWithin(&t.y, 0, c.grid.Height)
	box := quad{
		left: int16(left), top: int16(top), right: int16(right), bottom: int16(bottom),
		level: uint32(len(c.triangles)), paint: c.paintID | isTriangle,
		heat: rampScale(s.Heat), threshold: c.paint.threshold(s.Erode),
	}
	if area == 0 || box.left >= box.right || box.top >= box.bottom {
		return
	}
	t.level, _ = c.paint.level(s.Frame, fmath.Clamp(s.Width, 1, mostSide), fmath.Clamp(s.Height, 1, mostSide))
	for i, v := range corners {
		tint := v.Tint.times(v.Nearness / fullSample)
		t.attributes[i] = [7]float32{v.Nearness, v.U * v.Nearness, v.V * v.Nearness, tint.R, tint.G, tint.B, tint.A}
		from, to := (i+1)%3, (i+2)%3
		t.perWeight[i] = [2]float32{float32((t.y[from] - t.y[to]) * subpixels), float32((t.x[to] - t.x[from]) * subpixels)}
	}
	c.quads, c.triangles = append(c.quads, box), append(c.triangles, t)
}

// area is twice the area, in square subpixels. It is negative if the corners wind the other way.
func (t *triangle) area() int64 {
	return (t.x[1]-t.x[0])*(t.y[2]-t.y[0]) - (t.y[1]-t.y[0])*(t.x[2]-t.x[0])
}

// centersWithin returns the pixels of [low, high) whose centres lie between the corners on one axis.
func centersWithin(corners *[3]int64, low, high int) (from, to int) {
	first := func(at int64) int { return int(min(max((at+subpixels/2-1)>>8, int64(low)), int64(high))) }
	return first(min(corners[0], corners[1], corners[2])), first(max(corners[0], corners[1], corners[2]) + 1)
}

func toSubpixels(pixels float32) int64 {
	return int64(math.Floor(fmath.MulAdd(float64(pixels), subpixels, 0.5)))
}

func (c *Chunk) drawTriangles(target *Canvas, p *Paint, order []uint32) {
	for _, index := range order {
		q := &c.quads[index]
		t := &c.triangles[q.level]
		f := fragment{heat: q.heat, threshold: q.threshold}
		left, right := max(int(q.left), target.Rect.Min.X), min(int(q.right), target.Rect.Max.X)
		for y := max(int(q.top), target.Rect.Min.Y); y < min(int(q.bottom), target.Rect.Max.Y); y++ {
			weights, steps, from, to := t.span(left, right, y)
			for x := from; x < to; x++ {
				if t.interpolate(&f, &weights, p.has(withEdge)) {
					block, lane := target.Pixel(x, y)
					p.shade(block, lane, t.level, &f)
				}
				weights = [3]int64{weights[0] + steps[0], weights[1] + steps[1], weights[2] + steps[2]}
			}
		}
	}
}

// span returns the pixels of a row, within [left, right), that are inside the
// triangle; the corners' weights at the first of them; and their steps.
func (t *triangle) span(left, right, y int) (weights, steps [3]int64, from, to int) {
	first, end := int64(0), int64(right-left)
	for i := range weights {
		a, b := (i+1)%3, (i+2)%3
		dx, dy := t.x[b]-t.x[a], t.y[b]-t.y[a]
		weights[i] = dx*(int64(y)*subpixels+subpixels/2-t.y[a]) - dy*(int64(left)*subpixels+subpixels/2-t.x[a])
		steps[i] = -dy * subpixels
		inside := weights[i]
		if dy > 0 || (dy == 0 && dx < 0) {
			inside-- // not a top or left edge, so it does not own the pixels on it
		}
		switch {
		case inside < 0 && steps[i] <= 0:
			return weights, steps, 0, 0
		case inside < 0:
			first = max(first, (-inside+steps[i]-1)/steps[i])
		case steps[i] < 0:
			end = min(end, inside/-steps[i]+1)
		}
	}
	if first >= end {
		return weights, steps, 0, 0
	}
	for i := range weights {
		weights[i] += first * steps[i]
	}
	return weights, steps, left + int(first), left + int(end)
}

// interpolate fills in a fragment with correct perspective, and reports whether it covers anything.
func (t *triangle) interpolate(f *fragment, weights *[3]int64, crisp bool) bool {
	w0, w1, w2 := float32(weights[0]), float32(weights[1]), float32(weights[2])
	a := &t.attributes
	sum := func(i int) float32 { return fmath.Dot2(w0, a[0][i], w1, a[1][i]) + float32(w2*a[2][i]) }
	scale := 1 / sum(0)
	u, v := float32(sum(1)*scale), float32(sum(2)*scale)
	f.coverage = 1
	if crisp {
		if f.coverage = t.borderCoverage(1, u, scale) * t.borderCoverage(2, v, scale); !(f.coverage > 0) {
			return false
		}
	}
	word := func(at, size float32) uint32 {
		return uint32(int32(fmath.Clamp(fmath.MulAdd(at, size, texelOffset), 0, size+before) * texelOne))
	}
	f.u, f.v = word(u, t.level.width), word(v, t.level.height)
	f.tint = RGBA{sum(3), sum(4), sum(5), sum(6)}.times(scale)
	return true
}

// borderCoverage returns the share of a pixel that lies between 0 and 1 of a texture coordinate.
func (t *triangle) borderCoverage(attribute int, at, scale float32) float32 {
	var perX, perY float32
	for i := range t.attributes {
		pull := t.attributes[i][attribute] - float32(at*t.attributes[i][0])
		perX, perY = fmath.MulAdd(pull, t.perWeight[i][0], perX), fmath.MulAdd(pull, t.perWeight[i][1], perY)
	}
	pixel := float32(fmath.Hypot(perX*scale, perY*scale)) + 1e-6
	return fmath.Clamp(smaller(smaller(at, 1-at)/pixel+0.5, 1/pixel), 0, 1)
}
