// Package solid makes the meshes that engines have built in. All are centred, with y as their axis.
package solid

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/particles"
)

// A UV is a place in a texture, from its top left.
type UV = [2]float64

// A Shape is textured triangles, in the effect's units.
type Shape struct {
	Points    []space.Vec
	UVs       []UV              // one for each point
	Triangles [][3]int          // counter-clockwise from the front
	Colors    []particles.Color // nil, or one for each triangle
}

// AddSheet adds a grid. Seen from its front, u runs from 0 to 1 to the right, and v downwards.
func (s *Shape) AddSheet(columns, rows int, at func(u, v float64) (space.Vec, UV)) {
	first := len(s.Points)
	for row := range rows + 1 {
		for column := range columns + 1 {
			point, uv := at(float64(column)/float64(columns), float64(row)/float64(rows))
			s.Points, s.UVs = append(s.Points, point), append(s.UVs, uv)
		}
	}
	for cell := range rows * columns {
		top := first + cell + cell/columns
		bottom := top + columns + 1
		s.addTriangle(top, bottom, bottom+1)
		s.addTriangle(top, bottom+1, top+1)
	}
}

// addTriangle leaves out those that a pole pinches to nothing.
func (s *Shape) addTriangle(a, b, c int) {
	if p := s.Points; p[a] != p[b] && p[b] != p[c] && p[a] != p[c] {
		s.Triangles = append(s.Triangles, [3]int{a, b, c})
	}
}

// AddLathe adds a surface of revolution, which starts at +z and turns towards +x.
// The profile goes from the top down the outside, and gives the texture's v with each point.
func (s *Shape) AddLathe(sides, rows int, profile func(down float64) (radius, y, v float64)) {
	s.AddSheet(sides, rows, func(u, down float64) (space.Vec, UV) {
		radius, y, v := profile(down)
		sin, cos := fmath.SinCos(float64(360 * u))
		return space.Vec{float64(sin * radius), y, float64(cos * radius)}, UV{u, v}
	})
}

// AddCap adds a disc at a height, which faces up or down. It shows a circle of the texture with half of its width.
func (s *Shape) AddCap(sides int, radius, y float64, up bool, center UV) {
	s.AddSheet(sides, 1, func(u, v float64) (space.Vec, UV) {
		if !up {
			v = 1 - v
		}
		sin, cos := fmath.SinCos(float64(360 * u))
		x, z := float64(sin*v), float64(cos*v)
		uv := UV{fmath.MulAdd(x, 0.25, center[0]), fmath.MulAdd(z, 0.25, center[1])}
		return space.Vec{float64(x * radius), y, float64(z * radius)}, uv
	})
}

// addQuad adds a parallelogram that shows a part of the texture. Its edges are to the right and up, from its front.
func (s *Shape) addQuad(center, right, up space.Vec, corner, size UV) {
	s.AddSheet(1, 1, func(u, v float64) (space.Vec, UV) {
		return center.Plus(right, u-0.5).Plus(up, 0.5-v), UV{fmath.MulAdd(u, size[0], corner[0]), fmath.MulAdd(v, size[1], corner[1])}
	})
}

// Place moves every point.
func (s *Shape) Place(t space.Transform) {
	for i, p := range s.Points {
		s.Points[i] = t.Apply(p)
	}
}

// Quad returns a unit square that faces +z.
func Quad() *Shape {
	s := new(Shape)
	s.addQuad(space.Vec{}, space.Vec{1, 0, 0}, space.Vec{0, 1, 0}, UV{}, UV{1, 1})
	return s
}

// Box returns one of some full sizes. Its faces share a grid of the texture, in the order +z, +x, -z, -x, +y, -y;
// with one cell, each shows all of it.
func Box(size space.Vec, columns, rows int) *Shape {
	x, y, z := space.Unturned[0], space.Unturned[1], space.Unturned[2]
	s, cell := new(Shape), UV{1 / float64(columns), 1 / float64(rows)}
	for i, edges := range [6][2]space.Vec{{x, y}, {z.Scaled(-1), y}, {x.Scaled(-1), y}, {z, y}, {x.Scaled(-1), z}, {x, z}} {
		corner := UV{float64(i%columns) / float64(columns), float64(i/columns%rows) / float64(rows)}
		s.addQuad(edges[0].Cross(edges[1]).Scaled(0.5), edges[0], edges[1], corner, cell)
	}
	s.Place(space.Transform{Basis: space.Unturned.Scaled(size)})
	return s
}

// Sphere returns one that may be squashed to a full height. The texture wraps it as a map does the world.
func Sphere(radius, height float64, sides, rows int) *Shape {
	s := new(Shape)
	s.AddLathe(sides, rows, func(down float64) (float64, float64, float64) {
		sin, cos := fmath.SinCos(float64(180 * down))
		return float64(sin * radius), float64(cos * height / 2), down
	})
	return s
}

// Cylinder returns one, or a cone. The top half of the texture wraps its side, and the two caps share the rest.
func Cylinder(top, bottom, height float64, sides int, caps [2]bool) *Shape {
	s := new(Shape)
	s.AddLathe(sides, 1, func(down float64) (float64, float64, float64) {
		return fmath.Lerp(top, bottom, down), float64((0.5 - down) * height), float64(down / 2)
	})
	if caps[0] {
		s.AddCap(sides, top, float64(height/2), true, UV{0.25, 0.75})
	}
	if caps[1] {
		s.AddCap(sides, bottom, float64(-height/2), false, UV{0.75, 0.75})
	}
	return s
}

// Capsule returns one of an overall height. Each end has some rows, and a third of the texture.
func Capsule(radius, height float64, sides, rows int) *Shape {
	s, straight := new(Shape), max(float64(height/2)-radius, 0)
	s.AddLathe(sides, 1, func(down float64) (float64, float64, float64) {
		return radius, fmath.Lerp(straight, -straight, down), (1 + down) / 3
	})
	for end, center := range [2]float64{straight, -straight} {
		s.AddLathe(sides, rows, func(down float64) (float64, float64, float64) {
			sin, cos := fmath.SinCos(float64(90 * (down + float64(end))))
			return float64(sin * radius), fmath.MulAdd(cos, radius, center), (down + float64(2*end)) / 3
		})
	}
	return s
}

// Torus returns one with the radii of its hole and its rim. The texture's v starts at the hole, and goes over the top.
func Torus(inner, outer float64, sides, rows int) *Shape {
	s, tube := new(Shape), float64((outer-inner)/2)
	s.AddLathe(sides, rows, func(round float64) (float64, float64, float64) {
		sin, cos := fmath.SinCos(float64(360 * round))
		return fmath.MulAdd(1-cos, tube, inner), float64(sin * tube), round
	})
	return s
}
