package cel

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// slope returns how steeply a plane rises from a pixel along x and along y, or with a sign of -1 how steeply it falls.
// Looking only one way keeps a cliff on one side from blurring a level that lies on the other.
func (f *Field) slope(p plane, i int, sign float32) (x, y float32) {
	here := p[i]
	x = larger((p[i-1]-here)*sign, larger((p[i+1]-here)*sign, 0))
	y = larger((p[i-f.width]-here)*sign, larger((p[i+f.width]-here)*sign, 0))
	return x, y
}

// towards returns the sign of the way from a value to a level. The level itself counts as above it.
func towards(value, level float32) float32 {
	if value >= level {
		return -1
	}
	return 1
}

// shareAbove returns how much of a pixel lies where a plane is at or above a level.
func (f *Field) shareAbove(p plane, i int, level float32, hard bool) float32 {
	sign, gap := towards(p[i], level), p[i]-level
	x, y := f.slope(p, i, sign)
	steepness := fmath.Dot2(x, x, y, y)
	if hard || !(4*gap*gap < steepness) {
		return (1 - sign) / 2
	}
	return 0.5 + gap/fmath.Sqrt(steepness)
}

// An edgePoint is the way from a pixel to the nearest point of the shape's edge that is known.
type edgePoint struct{ x, y, squared float32 }

// findNearest finds the edge from each pixel within the outline. Pixels beside the edge place it between
// themselves, and two sweeps pass those points on, so the time does not depend on the outline's width.
func (f *Field) findNearest(s *Style) {
	f.nearest = resized(f.nearest, f.size())
	reach := float32((s.Outline + 2) * (s.Outline + 2))
	for i := range f.nearest {
		f.nearest[i].squared = reach
	}
	edge, level, near, w := s.edge(), f.level, f.nearest, f.width
	take := func(i, from int, x, y float32) {
		if other := &near[from]; other.squared < reach {
			x, y = other.x+x, other.y+y
			if squared := fmath.Dot2(x, x, y, y); squared < near[i].squared {
				near[i] = edgePoint{x, y, squared}
			}
		}
	}
	for y := 1; y < f.rect.Dy()-1; y++ {
		for i := y*w + 1; i < (y+1)*w-1; i++ {
			inside := level[i] >= edge
			switch {
			case (level[i-1] >= edge) != inside, (level[i+1] >= edge) != inside, (level[i-w] >= edge) != inside, (level[i+w] >= edge) != inside:
				near[i] = f.crossing(i, edge)
			case !inside:
				take(i, i-1, -1, 0)
				take(i, i-w-1, -1, -1)
				take(i, i-w, 0, -1)
				take(i, i-w+1, 1, -1)
			}
		}
	}
	for y := f.rect.Dy() - 2; y > 0; y-- {
		for i := (y+1)*w - 2; i > y*w; i-- {
			if level[i] < edge && near[i].squared > 1 {
				take(i, i+1, 1, 0)
				take(i, i+w+1, 1, 1)
				take(i, i+w, 0, 1)
				take(i, i+w-1, -1, 1)
			}
		}
	}
}

// crossing returns the edge from a pixel that has a neighbour on its other side.
func (f *Field) crossing(i int, edge float32) edgePoint {
	p := f.level
	sign := towards(p[i], edge)
	x, y := f.slope(p, i, sign)
	along := fmath.Abs(p[i]-edge) / larger(fmath.Dot2(x, x, y, y), math.SmallestNonzeroFloat32)
	x, y = float32(x*along), float32(y*along)
	if (p[i-1]-p[i+1])*sign > 0 {
		x = -x
	}
	if (p[i-f.width]-p[i+f.width])*sign > 0 {
		y = -y
	}
	return edgePoint{x, y, fmath.Dot2(x, x, y, y)}
}

// outlineCover returns how much of a pixel is within the shape and its outline together.
func (f *Field) outlineCover(i int, s *Style) float32 {
	outside := float32(fmath.Sqrt(f.nearest[i].squared) * towards(f.level[i], s.edge()))
	if s.Hard {
		return (1 - towards(s.Outline, outside)) / 2
	}
	return fmath.Clamp(s.Outline-outside+0.5, 0, 1)
}
