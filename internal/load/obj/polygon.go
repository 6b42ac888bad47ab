package obj

import (
	"slices"

	"github.com/fxbake/fxbake/particles"
)

// A corner is a point of a face.
type corner struct {
	point      int
	at, normal particles.Vec3
	color      particles.Color
	uv         [2]float64
}

// A cutter cuts the faces of one model into triangles.
type cutter struct{ steps int }

// mostSteps bounds the search for ears, whose cost is the square of a face's corners, to about a second.
const mostSteps = 1 << 26

// cut gives add the triangles of a polygon, wound as it is, and reorders its corners. It cuts off
// ears until a fan covers the rest. It reports false if it ran out of steps before that.
func (c *cutter) cut(corners []corner, add func(a, b, c *corner)) bool {
	p := newPolygon(corners)
	exact := p.isFan()
	for i, misses := 0, 0; !exact && c.steps < mostSteps; i++ {
		n := len(p.corners)
		i %= n
		c.steps += n
		// A polygon that crosses itself may have no ear, and has no right answer.
		misses++
		if p.isEar(i) || misses > n {
			add(p.around(i))
			p.corners, misses = slices.Delete(p.corners, i, i+1), 0
			exact = len(p.corners) == 3
		}
	}
	for i := 2; i < len(p.corners); i++ {
		add(&p.corners[0], &p.corners[i-1], &p.corners[i])
	}
	return exact
}

// A polygon is seen from the side on which it runs counter-clockwise. It need not be quite flat.
type polygon struct {
	corners []corner
	normal  particles.Vec3
}

func newPolygon(corners []corner) polygon {
	p, first := polygon{corners: corners}, corners[0].at
	for i := 2; i < len(corners); i++ {
		p.normal = p.normal.Add(corners[i-1].at.Sub(first).Cross(corners[i].at.Sub(first)))
	}
	return p
}

// turn is positive if the way from a through b to c bends left.
func (p *polygon) turn(a, b, c *corner) float64 {
	return b.at.Sub(a.at).Cross(c.at.Sub(a.at)).Dot(p.normal)
}

// isFan reports that the first corner sees all the others, as in any convex polygon.
func (p *polygon) isFan() bool {
	for i := 2; i < len(p.corners); i++ {
		if p.turn(&p.corners[0], &p.corners[i-1], &p.corners[i]) < 0 {
			return false
		}
	}
	return true
}

func (p *polygon) around(i int) (before, at, after *corner) {
	n := len(p.corners)
	return &p.corners[(i+n-1)%n], &p.corners[i], &p.corners[(i+1)%n]
}

// isEar reports that a corner's triangle with its neighbours lies within the polygon.
func (p *polygon) isEar(i int) bool {
	a, b, c := p.around(i)
	if turn := p.turn(a, b, c); turn <= 0 {
		return turn == 0
	}
	for n := range p.corners {
		other := &p.corners[n]
		if other.at == a.at || other.at == b.at || other.at == c.at { // the way to a hole passes some points twice
			continue
		}
		if p.turn(c, a, other) >= 0 && p.turn(a, b, other) >= 0 && p.turn(b, c, other) >= 0 {
			return false
		}
	}
	return true
}
