package render

import (
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A Mesh is the shape of a model particle. It is centred and scaled so that a particle's width is its longest side.
type Mesh struct {
	raster raster.Mesh
	uvs    [][3][2]float32 // by face, or nil
	tiles  [2]bool         // some u, or some v, is outside the texture
}

// HasUV reports whether the mesh has texture coordinates.
func (m *Mesh) HasUV() bool { return m.uvs != nil }

// Closed reports whether the faces enclose a volume, so that their insides never show.
func (m *Mesh) Closed() bool { return m.raster.Closed }

// Faces returns the number of triangles.
func (m *Mesh) Faces() int { return len(m.raster.Faces) }

// A Face is a triangle of a mesh.
type Face struct {
	Points [3]int // indices, counter-clockwise from outside
	// Normals smooth the shading. Where one is zero, the face's own is used.
	Normals [3]particles.Vec3
	Color   particles.Color // its alpha is not used
	// UV places the corners in a texture: (0, 0) is its top left, and (1, 1) its bottom right. Beyond those it repeats.
	UV [3][2]float64
}

// NewMesh returns a mesh of faces between points.
func NewMesh(points []particles.Vec3, faces []Face) (*Mesh, error) {
	if len(faces) == 0 {
		return nil, errors.New("the model has no faces")
	}
	var low, high particles.Vec3
	for n, f := range faces {
		for corner, i := range f.Points {
			if i < 0 || i >= len(points) {
				return nil, errors.New("a face of the model refers to a point that it does not have")
			}
			p := points[i]
			if n+corner == 0 {
				low, high = p, p
			}
			low = particles.Vec3{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
			high = particles.Vec3{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
		}
	}
	size := high.Sub(low)
	longest := max(size.X, size.Y, size.Z)
	if !(longest > 1e-30 && longest < 1e30) {
		return nil, errors.New("the model has no size, or no finite one")
	}
	m := new(Mesh)
	places := make([]int32, len(points)) // of the points that are used, counted from 1
	place := func(i int) particles.Vec3 { return points[i].Sub(low).Sub(size.Scale(0.5)).Scale(1 / longest) }
	for _, f := range faces {
		face := raster.Face{Color: [3]float32{f.Color.R, f.Color.G, f.Color.B}}
		flat := place(f.Points[1]).Sub(place(f.Points[0])).Cross(place(f.Points[2]).Sub(place(f.Points[0]))).Unit()
		for corner, i := range f.Points {
			if places[i] == 0 {
				m.raster.Points = append(m.raster.Points, floats(place(i)))
				places[i] = int32(len(m.raster.Points))
			}
			normal := f.Normals[corner].Unit()
			if normal == (particles.Vec3{}) {
				normal = flat
			} else if normal.Dot(flat) < 0 {
				normal = normal.Scale(-1) // the face is wound the other way
			}
			face.Points[corner], face.Normals[corner] = places[i]-1, floats(normal)
		}
		m.raster.Faces = append(m.raster.Faces, face)
	}
	m.raster.Closed = encloses(&m.raster)
	if slices.ContainsFunc(faces, func(f Face) bool { return f.UV != [3][2]float64{} }) {
		m.keepUV(faces)
	}
	return m, nil
}

func (m *Mesh) keepUV(faces []Face) {
	m.uvs = make([][3][2]float32, len(faces))
	for i, f := range faces {
		for corner, uv := range f.UV {
			for axis, at := range uv {
				m.uvs[i][corner][axis], m.tiles[axis] = float32(at), m.tiles[axis] || at < -0.001 || at > 1.001
			}
		}
	}
}

func (m *Mesh) skin() *skin {
	k := &skin{points: m.raster.Points}
	for i, f := range m.raster.Faces {
		for corner, point := range f.Points {
			v := skinVertex{point: point, normal: f.Normals[corner], color: f.Color}
			if m.HasUV() {
				v.u, v.v = m.uvs[i][corner][0], m.uvs[i][corner][1]
			}
			k.vertices = append(k.vertices, v)
		}
		k.addFace(int32(3*i), int32(3*i+1), int32(3*i+2))
	}
	return k.finished()
}

// encloses reports that every edge is run once in each direction, and that the faces are wound outward.
func encloses(m *raster.Mesh) bool {
	var (
		forward, backward []uint64
		volume            float64
	)
	for _, f := range m.Faces {
		var corners [3]particles.Vec3
		for i, from := range f.Points {
			to, p := f.Points[(i+1)%3], m.Points[from]
			forward, backward = append(forward, uint64(from)<<32|uint64(to)), append(backward, uint64(to)<<32|uint64(from))
			corners[i] = particles.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
		}
		volume += corners[0].Dot(corners[1].Cross(corners[2]))
	}
	slices.Sort(forward)
	slices.Sort(backward)
	return volume > 0 && slices.Equal(forward, backward)
}

func floats(v particles.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }
