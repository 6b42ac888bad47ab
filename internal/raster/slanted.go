package raster

import "github.com/fxbake/fxbake/internal/base/fmath"

// A Slanted is a textured parallelogram, in pixels with y down.
type Slanted struct {
	X, Y             float32 // the centre
	AcrossX, AcrossY float32 // from the texture's left edge to its right
	DownX, DownY     float32 // from its top to its bottom
	Frame            int
	Tint             RGBA
	Heat, Erode      float32
}

// AddSlanted adds a parallelogram as a quad, which is several times quicker than two triangles.
// It reports false, having added nothing, for one that is very thin or large, or whose paint needs an edge.
func (c *Chunk) AddSlanted(s *Slanted) bool {
	p := c.paint
	across, down := fmath.Hypot(s.AcrossX, s.AcrossY), fmath.Hypot(s.DownX, s.DownY)
	area := float32(s.AcrossX*s.DownY) - float32(s.AcrossY*s.DownX)
	width, height := fmath.Abs(area)/down, fmath.Abs(area)/across // between opposite edges
	if p.has(withEdge) || !(width >= 3 && height >= 3 && across+down < giantSide) {
		return false
	}
	c.flush()
	// A slanted texture is sharp along one diagonal only if it is undersampled along the other: allow that up to twice.
	l, slot := p.level(s.Frame, min(across, 2*width), min(down, 2*height))
	margin := fmath.MulAdd((across+down)*(across+down), l.drift, 0.01)
	pixels := func(center, u, v, size float32) (first, end int32) {
		reach := fmath.Dot2(fmath.Abs(u), l.reachU, fmath.Abs(v), l.reachV) + margin
		return int32(fmath.Clamp(center+0.5-reach, 0, size)), int32(fmath.Clamp(center+0.5+reach, 0, size))
	}
	x0, x1 := pixels(s.X, s.AcrossX, s.DownX, c.width)
	y0, y1 := pixels(s.Y, s.AcrossY, s.DownY, c.height)
	if x0 >= x1 || y0 >= y1 {
		return true
	}
	midX, midY := (x0+x1)>>1, (y0+y1)>>1
	coordinate := func(perX, perY, middle float32) (origin, stepX, stepY uint32) {
		at := int32(int64(fmath.Dot2(float32(midX)+0.5-s.X, perX, float32(midY)+0.5-s.Y, perY) + middle))
		return uint32(at - midX*int32(perX) - midY*int32(perY)), uint32(int32(perX)), uint32(int32(perY))
	}
	q := quad{
		left: int16(x0), top: int16(y0), right: int16(x1), bottom: int16(y1), level: uint32(slot), paint: c.paintID,
		tint: quadTint(s.Tint, 1.0/fullSample), heat: rampScale(s.Heat), threshold: p.threshold(s.Erode),
	}
	q.u, q.uPerX, q.uPerY = coordinate(s.DownY*l.spanU/area, -s.DownX*l.spanU/area, l.middleU)
	q.v, q.vPerX, q.vPerY = coordinate(-s.AcrossY*l.spanV/area, s.AcrossX*l.spanV/area, l.middleV)
	if p.layout == inStrips && !q.fitsPatches() {
		c.Use(p.staged)
		defer c.Use(p)
		return c.AddSlanted(s)
	}
	c.quads = append(c.quads, q)
	return true
}
