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
	Placings      Placings // for a paint with a Mapping
}

// A facet is a flat, convex polygon that is set up for drawing. Its corners are in subpixels, and run clockwise.
// A triangle has its last corner twice.
type facet struct {
	corners [4]subpixel
	shape
}

type subpixel struct{ x, y int32 }

const (
	subpixels = 256
	// GuardBand is how far from the frame's corner, in pixels, a vertex may lie. It keeps products within 64 bits.
	GuardBand = 1 << 21
)

func toSubpixels(pixels float32) int64 {
	return int64(math.Floor(fmath.MulAdd(float64(pixels), subpixels, 0.5)))
}

// firstCenter returns the first pixel whose centre is not before a subpixel.
func firstCenter(at int32) int32 { return (at + subpixels/2 - 1) >> 8 }

// snap reports false for a vertex that cannot be drawn.
func (v *Vertex) snap() (subpixel, bool) {
	if !(fmath.Abs(v.X) < GuardBand && fmath.Abs(v.Y) < GuardBand && v.Nearness > 0 && v.Nearness+fmath.Abs(v.U)+fmath.Abs(v.V) < mostSide) {
		return subpixel{}, false
	}
	return subpixel{int32(toSubpixels(v.X)), int32(toSubpixels(v.Y))}, true
}

// turn is twice a triangle's area. It is positive if the corners run clockwise.
func turn(a, b, c subpixel) int64 {
	return int64(b.x-a.x)*int64(c.y-a.y) - int64(b.y-a.y)*int64(c.x-a.x)
}

// AddTriangle adds a triangle with the current paint. A pixel on an edge that two
// triangles share belongs to exactly one of them, by the top-left rule.
func (c *Chunk) AddTriangle(a, b, d *Vertex, s *Surface) {
	first, fits1 := a.snap()
	second, fits2 := b.snap()
	third, fits3 := d.snap()
	if fits1 && fits2 && fits3 {
		c.addFacet(a, b, d, [4]subpixel{first, second, third, third}, s)
	}
}

// AddQuadrilateral adds the triangles a, b, d and a, d, e. Where they make one flat, convex
// polygon they are drawn as that, which spares the blocks along the diagonal a second visit.
func (c *Chunk) AddQuadrilateral(a, b, d, e *Vertex, s *Surface) {
	var corners [4]subpixel
	whole := coplanar(a, b, d, e)
	for i, v := range [4]*Vertex{a, b, d, e} {
		if whole {
			corners[i], whole = v.snap()
		}
	}
	clockwise := turn(corners[0], corners[1], corners[2]) > 0
	for i := 0; i < 4 && whole; i++ {
		area := turn(corners[i], corners[(i+1)&3], corners[(i+2)&3])
		whole = area != 0 && area > 0 == clockwise
	}
	if whole {
		c.addFacet(a, b, d, corners, s)
		return
	}
	c.AddTriangle(a, b, d, s)
	c.AddTriangle(a, d, e, s)
}

// coplanar reports that e has the attributes that a, b and d would give it, to a thousandth of their ranges.
func coplanar(a, b, d, e *Vertex) bool {
	cross := func(p, q *Vertex) float32 { return float32((p.X-a.X)*(q.Y-a.Y)) - float32((p.Y-a.Y)*(q.X-a.X)) }
	toB, toD := cross(e, d)/cross(b, d), cross(b, e)/cross(b, d)
	fits := func(atA, atB, atD, atE float32) bool {
		atA = float32(atA * a.Nearness)
		atB, atD, atE = float32(atB*b.Nearness)-atA, float32(atD*d.Nearness)-atA, float32(atE*e.Nearness)-atA
		return fmath.Abs(fmath.Dot2(atB, toB, atD, toD)-atE) <= fmath.Dot2(fmath.Abs(atB)+fmath.Abs(atD), 2e-4, fmath.Abs(atA), 1e-5)
	}
	// Much beyond its three corners, a plane would magnify their rounding.
	return fmath.Abs(toB)+fmath.Abs(toD) < 4 && fits(1, 1, 1, 1) && fits(a.U, b.U, d.U, e.U) && fits(a.V, b.V, d.V, e.V) &&
		(a.Tint == b.Tint && b.Tint == d.Tint && d.Tint == e.Tint ||
			fits(a.Tint.R, b.Tint.R, d.Tint.R, e.Tint.R) && fits(a.Tint.G, b.Tint.G, d.Tint.G, e.Tint.G) &&
				fits(a.Tint.B, b.Tint.B, d.Tint.B, e.Tint.B) && fits(a.Tint.A, b.Tint.A, d.Tint.A, e.Tint.A))
}

// addFacet adds a polygon whose first three corners are these vertices.
func (c *Chunk) addFacet(a, b, d *Vertex, p [4]subpixel, s *Surface) {
	left, right := max(firstCenter(min(p[0].x, p[1].x, p[2].x, p[3].x)), 0), min(firstCenter(max(p[0].x, p[1].x, p[2].x, p[3].x)), int32(c.grid.Width))
	top, bottom := max(firstCenter(min(p[0].y, p[1].y, p[2].y, p[3].y)), 0), min(firstCenter(max(p[0].y, p[1].y, p[2].y, p[3].y)), int32(c.grid.Height))
	area := turn(p[0], p[1], p[2])
	if area == 0 || left >= right || top >= bottom {
		return
	}
	if c.run.count > 0 {
		c.flush()
	}
	if len(c.facets) == cap(c.facets) && !c.growFacets() {
		return
	}
	c.facets = c.facets[:len(c.facets)+1]
	f, kind := &c.facets[len(c.facets)-1], aFacet
	f.corners = p
	if area < 0 {
		f.corners = [4]subpixel{p[3], p[2], p[1], p[0]}
	}
	f.heat, f.threshold = rampScale(s.Heat), c.paint.threshold(s.Erode)
	if c.paint.has(withMapping) {
		f.layers = c.layersOf(s)
	} else {
		f.level, _ = c.paint.staged.level(s.Frame, fmath.Clamp(s.Width, 1, mostSide), fmath.Clamp(s.Height, 1, mostSide))
	}

	// The planes are counted from the middle of the box, so that far corners cost no precision.
	f.x, f.y = (left+right)>>1, (top+bottom)>>1
	middle, perArea := subpixel{f.x*subpixels + subpixels/2, f.y*subpixels + subpixels/2}, 1/float64(area)
	w := weights{
		nearness: [3]float64{float64(a.Nearness), float64(b.Nearness), float64(d.Nearness)},
		at:       [2]float64{float64(turn(p[0], middle, p[2])) * perArea, float64(turn(p[0], p[1], middle)) * perArea},
		perX:     [2]float64{float64(p[2].y-p[0].y) * subpixels * perArea, float64(p[0].y-p[1].y) * subpixels * perArea},
		perY:     [2]float64{float64(p[0].x-p[2].x) * subpixels * perArea, float64(p[1].x-p[0].x) * subpixels * perArea},
	}
	f.leastNearness = fmath.Larger(least(least(a.Nearness, b.Nearness), d.Nearness)/1024, leastSide)
	w.fit(&f.nearness, 1, 1, 1)
	w.fit(&f.u, a.U, b.U, d.U)
	w.fit(&f.v, a.V, b.V, d.V)
	f.tint = a.Tint.Times(1.0 / fullSample)
	if a.Tint != b.Tint || a.Tint != d.Tint {
		kind, w.nearness = aShadedFacet, [3]float64{w.nearness[0] / fullSample, w.nearness[1] / fullSample, w.nearness[2] / fullSample}
		w.fit(&f.r, a.Tint.R, b.Tint.R, d.Tint.R)
		w.fit(&f.g, a.Tint.G, b.Tint.G, d.Tint.G)
		w.fit(&f.b, a.Tint.B, b.Tint.B, d.Tint.B)
		w.fit(&f.a, a.Tint.A, b.Tint.A, d.Tint.A)
	}
	c.quads = append(c.quads, quad{
		left: int16(left), top: int16(top), right: int16(right), bottom: int16(bottom),
		level: uint32(len(c.facets) - 1), paint: c.paintID | uint32(kind)<<primitiveShift,
	})
}

// weights are the planes of the shares of a triangle's second and third corners.
type weights struct {
	nearness       [3]float64
	at, perX, perY [2]float64
}

// fit finds the plane through the values of an attribute at the corners.
func (w *weights) fit(p *plane, a, b, c float32) {
	first := float64(float64(a) * w.nearness[0])
	toB, toC := float64(float64(b)*w.nearness[1])-first, float64(float64(c)*w.nearness[2])-first
	p.at = float32(fmath.Dot2(toB, w.at[0], toC, w.at[1]) + first)
	p.perX, p.perY = float32(fmath.Dot2(toB, w.perX[0], toC, w.perX[1])), float32(fmath.Dot2(toB, w.perY[0], toC, w.perY[1]))
}
