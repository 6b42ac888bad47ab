package render

import "github.com/fxbake/fxbake/internal/base/fmath"

// A spot is a point as the lens sees it.
type spot struct {
	x, y  float32 // pixels from the origin, before perspective
	depth float32
}

func (s spot) plus(step spot, times float32) spot {
	return spot{fmath.MulAdd(step.x, times, s.x), fmath.MulAdd(step.y, times, s.y), fmath.MulAdd(step.depth, times, s.depth)}
}

func (s spot) dot(t spot) float32 { return fmath.Dot2(s.x, t.x, s.y, t.y) + float32(s.depth*t.depth) }

func (s spot) length() float32 { return fmath.Sqrt(s.dot(s)) }

func (s spot) unit() spot { return spot{}.plus(s, 1/max(s.length(), 1e-20)) }

func (s spot) cross(t spot) spot {
	return spot{fmath.Dot2(s.y, t.depth, -s.depth, t.y), fmath.Dot2(s.depth, t.x, -s.x, t.depth), fmath.Dot2(s.x, t.y, -s.y, t.x)}
}

func (l *lens) see(x, y, z float32) spot {
	return spot{l.right.at(x, y, z), l.down.at(x, y, z), l.depth.at(x, y, z)}
}

// zoom returns how much perspective magnifies things at a depth, or 0 if they are behind the near plane.
func (l *lens) zoom(depth float32) float32 {
	switch {
	case l.distance == 0:
		return 1
	case depth >= l.near:
		return l.distance / depth
	}
	return 0
}

// inSpace returns a step with its depth in pixels, like its x and y.
func (l *lens) inSpace(s spot) spot { return spot{s.x, s.y, float32(s.depth * l.scale)} }

// onScreen returns about how far a step moves a spot, in pixels.
func (l *lens) onScreen(near, step spot) [2]float32 {
	if l.distance == 0 {
		return [2]float32{step.x, step.y}
	}
	depth := max(near.depth, l.near)
	receding, zoom := step.depth/depth, l.distance/depth
	return [2]float32{float32((step.x - float32(near.x*receding)) * zoom), float32((step.y - float32(near.y*receding)) * zoom)}
}

// length returns about how many pixels a step covers, near a spot.
func (l *lens) length(near, step spot) float32 {
	if l.distance == 0 {
		return fmath.Hypot(step.x, step.y)
	}
	depth := max(near.depth, l.near)
	receding := step.depth / depth
	return float32(fmath.Hypot(step.x-float32(near.x*receding), step.y-float32(near.y*receding)) * (l.distance / depth))
}

// thicknesses returns the pixels between the opposite edges of a plane, which are fewer than its sides' lengths if it is seen aslant.
func (l *lens) thicknesses(center, across, down spot) (width, height float32) {
	a, d := l.onScreen(center, across), l.onScreen(center, down)
	area := fmath.Abs(fmath.Dot2(a[0], d[1], -a[1], d[0]))
	return area / max(fmath.Hypot(d[0], d[1]), 1e-12), area / max(fmath.Hypot(a[0], a[1]), 1e-12)
}

// showsFront reports whether a texture with these edges is seen as it is stored, and not mirrored.
func (l *lens) showsFront(center, across, down spot) bool {
	a, d := l.onScreen(center, across), l.onScreen(center, down)
	return fmath.Dot2(a[0], d[1], -a[1], d[0]) > 0
}
