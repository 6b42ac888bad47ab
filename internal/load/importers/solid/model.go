package solid

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/obj"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

var white = particles.Color{R: 1, G: 1, B: 1, A: 1}

// triangleBytes covers a triangle as a shape's, as a mesh's and while it is drawn.
const triangleBytes = 600

// Model returns the shape for a material to draw with its texture, unlit. An oriented particle
// shows it at its own place and size if its Width, Height and Depth are all the size that is returned.
func (s *Shape) Model() (model *render.Model, size float64, err error) {
	if err := limit.Reserve("a mesh", triangleBytes*int64(len(s.Triangles))); err != nil {
		return nil, 0, err
	}
	var points []particles.Vec3
	welded, faces := map[space.Vec]int{}, make([]render.Face, len(s.Triangles))
	for i, triangle := range s.Triangles {
		faces[i].Color = white
		if s.Colors != nil {
			faces[i].Color = s.Colors[i]
		}
		for corner, index := range triangle {
			// Faces must share their points, or each would get an outline of its own.
			p := s.Points[index]
			if _, known := welded[p]; !known {
				welded[p], points = len(points), append(points, vec3(p))
			}
			faces[i].Points[corner], faces[i].UV[corner] = welded[p], s.UVs[index]
		}
	}
	mesh, err := render.NewMesh(points, faces)
	center, sides := s.Bounds()
	size = slices.Max(sides[:])
	return &render.Model{Mesh: mesh, Ambient: 1, Textured: true, Offset: vec3(center.Scaled(1 / size))}, size, err
}

// Bounds returns the middle and the sides of the box round the triangles.
func (s *Shape) Bounds() (center, sides space.Vec) {
	far := math.Inf(1)
	low, high := space.Vec{far, far, far}, space.Vec{-far, -far, -far}
	for _, triangle := range s.Triangles {
		for _, index := range triangle {
			for axis, x := range s.Points[index] {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
	}
	return low.Mix(high, 0.5), high.Sub(low)
}

// Dots returns a small tetrahedron for each point, or for every few of very many. Their size is a share of the shape's.
func (s *Shape) Dots(share float64) *Shape {
	const mostDots = 4096
	dots := new(Shape)
	_, sides := s.Bounds()
	size := slices.Max(sides[:])
	for i := 0; i < len(s.Points); i += 1 + len(s.Points)/mostDots {
		n := len(dots.Points)
		for _, corner := range [4]space.Vec{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}} {
			dots.Points, dots.UVs = append(dots.Points, s.Points[i].Plus(corner, size*share/2)), append(dots.UVs, s.UVs[i])
		}
		dots.Triangles = append(dots.Triangles, [][3]int{{n, n + 1, n + 2}, {n, n + 3, n + 1}, {n, n + 2, n + 3}, {n + 1, n + 3, n + 2}}...)
	}
	return dots
}

func vec3(v space.Vec) particles.Vec3 { return particles.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// ReadOBJ reads a Wavefront file. Unless it is to be colored, its materials are not read.
func ReadOBJ(files *input.Files, path string, colored bool) (*Shape, error) {
	points, faces, err := obj.ReadFaces(files, path, colored)
	if err == nil {
		err = files.Heed(limit.Reserve("a mesh", triangleBytes*int64(len(faces))))
	}
	if err != nil {
		return nil, err
	}
	s := new(Shape)
	for i, f := range faces {
		for corner, index := range f.Points {
			p := points[index]
			s.Points, s.UVs = append(s.Points, space.Vec{p.X, p.Y, p.Z}), append(s.UVs, f.UV[corner])
		}
		s.Triangles = append(s.Triangles, [3]int{3 * i, 3*i + 1, 3*i + 2})
		if colored {
			s.Colors = append(s.Colors, f.Color)
		}
	}
	return s, nil
}
