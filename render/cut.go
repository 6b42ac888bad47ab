package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A Clip keeps one side of the upright plane through the origin that faces the camera. It cuts planes, ribbons
// and surfaces; a billboard or a model goes by its middle. What lies in the plane is in front.
type Clip uint8

// The clips.
const (
	ClipNone Clip = iota
	ClipBack
	ClipFront
)

// lens returns the one that draws an instant. Unlike a survey's, it clips and wraps.
func (r *Renderer) lens(t particles.Time) lens {
	c := &r.scene.Camera
	l := c.lens(r.options.View, t)
	if c.Clip != ClipNone {
		l.kept = c.keptSide(&l, t)
	}
	for axis := 0; r.lab != nil && axis < 2; axis++ {
		if large := r.lab.large(); c.Wrap[axis] {
			l.period[axis] = float32([2]int{large.X, large.Y}[axis])
		}
	}
	return l
}

// keptSide returns the row that takes a spot of a lens to its pixels inside the side that is kept.
func (c *Camera) keptSide(l *lens, t particles.Time) axis {
	const lean = 0.01 // pixels, so that rounding cannot scatter what is in the plane over both sides
	unturned := *c
	unturned.orientation = particles.Orientation{}
	right := unturned.lens(View{Scale: 1}, t).right
	front := c.orientation.Apply(right.direction(1).Cross(particles.Vec3{Y: 1}))
	x, y := float32(front.Dot(l.right.direction(1))), float32(front.Dot(l.down.direction(1)))
	depth := float32(float32(front.Dot(l.depth.direction(1))) * l.scale)
	side := axis{x: x, y: y, z: depth}
	side.offset = lean - side.along(l.right.offset, l.down.offset, l.depth.offset)
	if c.Clip == ClipBack {
		return axis{-side.x, -side.y, -side.z, -side.offset}
	}
	return side
}

func (l *lens) clips() bool { return l.kept != axis{} }

// side returns how far a spot is within the side that is kept. It is positive everywhere if there is no clip.
func (l *lens) side(s spot) float32 {
	if !l.clips() {
		return 1
	}
	return l.kept.at(s.x, s.y, s.depth)
}

// sideOnScreen is side, scaled so that it is linear across the frame.
func (l *lens) sideOnScreen(s spot) float32 { return l.side(s) * l.zoom(max(s.depth, l.near)) }

// cutsPlane reports that some of a plane is on the side that is dropped.
func (l *lens) cutsPlane(center, across, down spot) bool {
	middle := l.side(center)
	return middle < fmath.Abs(l.side(center.plus(across, 1))-middle)+fmath.Abs(l.side(center.plus(down, 1))-middle)
}

// matchSlanted gives a plane that is cut the size of texture that raster.Chunk.AddSlanted gives a whole one.
func (l *lens) matchSlanted(s *raster.Surface, across, down spot) {
	if twiceArea := 2 * fmath.Abs(fmath.Dot2(across.x, down.y, -across.y, down.x)); l.distance == 0 && twiceArea > 0 {
		s.Width, s.Height = min(s.Width, twiceArea/s.Height), min(s.Height, twiceArea/s.Width)
	}
}

// addCutQuadrilateral adds the part of a quadrilateral where a number that each corner has is positive.
func addCutQuadrilateral(chunk *raster.Chunk, v [4]*raster.Vertex, sides [4]float32, s *raster.Surface) {
	if min(sides[0], sides[1], sides[2], sides[3]) >= 0 {
		chunk.AddQuadrilateral(v[0], v[1], v[2], v[3], s)
		return
	}
	addCutTriangle(chunk, [3]*raster.Vertex{v[0], v[1], v[2]}, [3]float32{sides[0], sides[1], sides[2]}, s)
	addCutTriangle(chunk, [3]*raster.Vertex{v[0], v[2], v[3]}, [3]float32{sides[0], sides[2], sides[3]}, s)
}

// addCutTriangle does so for a triangle. The two sides of a cut find the same edge, so they meet exactly.
func addCutTriangle(chunk *raster.Chunk, v [3]*raster.Vertex, sides [3]float32, s *raster.Surface) {
	if min(sides[0], sides[1], sides[2]) >= 0 {
		chunk.AddTriangle(v[0], v[1], v[2], s)
		return
	}
	var room [4]raster.Vertex
	kept := room[:0]
	for i, here := range sides {
		next := (i + 1) % 3
		if here >= 0 {
			kept = append(kept, *v[i])
		}
		if there := sides[next]; (here >= 0) != (there >= 0) {
			kept = append(kept, crossing(v[i], v[next], fmath.Abs(here), fmath.Abs(there)))
		}
	}
	for n := 2; n < len(kept); n++ {
		chunk.AddTriangle(&kept[0], &kept[n-1], &kept[n], s)
	}
}

// crossing returns the vertex on an edge whose ends are some distances from it. Their order does not matter.
func crossing(a, b *raster.Vertex, fromA, fromB float32) raster.Vertex {
	ofA, ofB := fromB/(fromA+fromB), fromA/(fromA+fromB)
	v := raster.Vertex{X: fmath.Dot2(a.X, ofA, b.X, ofB), Y: fmath.Dot2(a.Y, ofA, b.Y, ofB), Nearness: fmath.Dot2(a.Nearness, ofA, b.Nearness, ofB)}
	ofA, ofB = ofA*a.Nearness/v.Nearness, ofB*b.Nearness/v.Nearness
	v.U, v.V, v.Tint = fmath.Dot2(a.U, ofA, b.U, ofB), fmath.Dot2(a.V, ofA, b.V, ofB), raster.RGBA{}.Plus(a.Tint, ofA).Plus(b.Tint, ofB)
	return v
}
