package cel

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// slope returns how steeply a plane rises from a pixel along x and along y, or with a sign of -1 how steeply it falls.
// Looking only one way keeps a cliff on one side from blurring a level that lies on the other.
func (f *Field) slope(p plane, i int, sign float32) (x, y float32) {
	here := p[i]
	x = fmath.Larger((p[i-1]-here)*sign, fmath.Larger((p[i+1]-here)*sign, 0))
	y = fmath.Larger((p[i-f.width]-here)*sign, fmath.Larger((p[i+f.width]-here)*sign, 0))
	return x, y
}

// towards returns the sign of the way from a value to a level. The level itself counts as above it.
func towards(value, level float32) float32 {
	if value >= level {
		return -1
	}
	return 1
}

// crosses reports whether a pixel has a neighbour on the other side of a level.
func (f *Field) crosses(p plane, i int, level float32) bool {
	above := p[i] >= level
	return (p[i-1] >= level) != above || (p[i+1] >= level) != above || (p[i-f.width] >= level) != above || (p[i+f.width] >= level) != above
}

// shareAbove returns how much of a pixel lies where a plane is at or above a level.
func (f *Field) shareAbove(p plane, i int, level float32, hard bool) float32 {
	sign, gap := towards(p[i], level), p[i]-level
	if hard || !f.crosses(p, i, level) {
		return float32((1 - sign) / 2)
	}
	return fmath.Clamp(0.5+gap/fmath.Hypot(f.slope(p, i, sign)), 0, 1)
}

// An offset is the way from a pixel to a point of the shape's edge.
type offset struct{ x, y float32 }

// outlineReach is the square of the distance from the edge past which no pixel needs to know it.
func (s *Style) outlineReach() float32 { return float32((s.Outline + 2) * (s.Outline + 2)) }

// findNearest finds the edge from each pixel within the outline. Pixels beside the edge place it between
// themselves, and two sweeps pass those points on, so the time does not depend on the outline's width.
func (f *Field) findNearest(s *Style) {
	f.nearest, f.squared = sized(f.nearest, f.size()), sized(f.squared, f.size())
	reach, edge, w := s.outlineReach(), s.edge(), f.width
	for i := range f.squared {
		f.squared[i] = reach
	}
	// pass offers pixel i's point to the four neighbours that come after it, or with a sign of -1 before it.
	pass := func(i, sign int) {
		for _, step := range [4][2]int{{1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			dx, dy := sign*step[0], sign*step[1]
			to, way := i+dy*w+dx, offset{f.nearest[i].x - float32(dx), f.nearest[i].y - float32(dy)}
			if squared := fmath.Dot2(way.x, way.x, way.y, way.y); squared < f.squared[to] && f.level[to] < edge {
				f.nearest[to], f.squared[to] = way, squared
			}
		}
	}
	for y := 1; y < f.rect.Dy()-1; y++ {
		for i := y*w + 1; i < (y+1)*w-1; i++ {
			if f.crosses(f.level, i, edge) {
				way := f.crossing(i, edge)
				f.nearest[i], f.squared[i] = way, fmath.Dot2(way.x, way.x, way.y, way.y)
			}
			if f.squared[i] < reach {
				pass(i, 1)
			}
		}
	}
	for y := f.rect.Dy() - 2; y > 0; y-- {
		for i := (y+1)*w - 2; i > y*w; i-- {
			if f.squared[i] < reach {
				pass(i, -1)
			}
		}
	}
}

// crossing returns the edge from a pixel that has a neighbour on its other side.
func (f *Field) crossing(i int, edge float32) offset {
	p := f.level
	sign := towards(p[i], edge)
	x, y := f.slope(p, i, sign)
	along := fmath.Abs(p[i]-edge) / fmath.Larger(fmath.Dot2(x, x, y, y), math.SmallestNonzeroFloat32)
	x, y = float32(x*along), float32(y*along)
	if (p[i-1]-p[i+1])*sign > 0 {
		x = -x
	}
	if (p[i-f.width]-p[i+f.width])*sign > 0 {
		y = -y
	}
	return offset{x, y}
}

// outlineCover returns how much of a pixel is within the shape and its outline together.
func (f *Field) outlineCover(i int, s *Style) float32 {
	outside := float32(fmath.Sqrt(f.squared[i]) * towards(f.level[i], s.edge()))
	if s.Hard {
		return float32((1 - towards(s.Outline, outside)) / 2)
	}
	return fmath.Clamp(s.Outline-outside+0.5, 0, 1)
}
