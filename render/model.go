package render

import (
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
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

// A Model draws each particle as a lit mesh, tinted by its colour.
type Model struct {
	Mesh *Mesh
	// Angles turn the mesh about x, then y, then z, in degrees, before it tumbles and before the particle's rotation.
	Angles particles.Vec3
	// Tumble gives each particle a random attitude and axis, and turns it at from half to all of this many degrees a second.
	Tumble float64
	// Light points at the light. Ambient, from 0 to 1, is the share of it that reaches faces in shadow.
	Light   particles.Vec3
	Ambient float64
	// Textured draws the mesh with the Material's texture and shading, by its faces' UV. They are then drawn from
	// far to near, with no depth buffer, so that they may be translucent. The Material's Cull says which sides show.
	Textured bool
	// Offset moves the mesh's centre off the particle, in widths, before it is turned.
	Offset particles.Vec3
}

// attitude returns where the mesh's three axes point for a particle.
func (br *brush) attitude(i int) [3]particles.Vec3 {
	model := br.material.Model
	x, y, z := particles.Vec3{X: 1}, particles.Vec3{Y: 1}, particles.Vec3{Z: 1}
	axes := [3]particles.Vec3{x, y, z}
	turn := func(axis particles.Vec3, degrees float64) {
		for n := 0; n < len(axes) && degrees != 0; n++ {
			axes[n] = axes[n].Turn(axis, degrees)
		}
	}
	turn(x, model.Angles.X)
	turn(y, model.Angles.Y)
	turn(z, model.Angles.Z)
	if k := br.random(i, drawTumble); model.Tumble != 0 {
		anyAxis := func(n uint64) particles.Vec3 {
			axis, _ := particles.SphereShape{Radius: 1, Edge: true}.Point(uint64(k.With(n)))
			return axis
		}
		turn(anyAxis(0), float64(k.With(1).Unit()*360))
		turn(anyAxis(2), float64(fmath.Lerp(0.5, 1, k.With(3).Unit())*model.Tumble*float64(br.batch.Age[i])))
	}
	turn(z, float64(optional(br.batch.Rotation, i, 0)))
	return axes
}

// models adds a solid for each particle.
func (br *brush) models(to sink, from, end int) {
	l, model := br.lens, br.material.Model
	light := model.Light.Unit()
	s := raster.Solid{
		Mesh: &model.Mesh.raster, OriginX: l.originX, OriginY: l.originY, Distance: l.distance, Near: l.near, Ambient: float32(model.Ambient),
	}
	s.Mirrored = br.batch.Orientation.Mirrored
	for i := from; i < end; i++ {
		center, size := br.spot(i), fmath.Abs(br.batch.Width[i])
		if l.side(center) < 0 || !br.tint(&s.Tint, i, center.depth) || size == 0 {
			continue
		}
		offset := floats(model.Offset)
		for n, axis := range br.attitude(i) {
			step := br.step(axis.Scale(float64(size)))
			if br.oriented() {
				step = br.orientedStep(i, n, axis)
			}
			center = center.plus(step, offset[n])
			s.Rows[0][n], s.Rows[1][n], s.Rows[2][n], s.Light[n] = step.x, step.y, step.depth, float32(axis.Dot(light))
		}
		s.Rows[0][3], s.Rows[1][3], s.Rows[2][3] = center.x, center.y, center.depth
		if to.posed != nil {
			*to.posed = poseOfSolid(&s)
			continue
		}
		if model.Textured {
			br.addTextured(to, i, &s)
			continue
		}
		e := emptyExtent
		for _, point := range s.Mesh.Points {
			if x, y, _, visible := s.Project(point); visible {
				e = e.union(extent{x, y, x, y})
			}
		}
		switch {
		case e == emptyExtent:
		case to.chunk != nil:
			to.chunk.AddSolid(&s, e.left, e.top, e.right, e.bottom)
		default:
			to.gauge.add(e, s.Tint, (e.right-e.left)*(e.bottom-e.top)/2)
		}
	}
}

// addTextured adds a particle's model as a skin, where it would be as a solid.
func (br *brush) addTextured(to sink, i int, s *raster.Solid) {
	l := br.lens
	p := poseOfSolid(s)
	p.light = br.step(br.material.Model.Light)
	// An unwrapped texture is about twice as large as its mesh.
	pixels := 2 * l.inSpace(p.axes[0]).length() * l.zoom(max(p.center.depth, l.near))
	br.addSkin(to, i, br.material.skin(), &p, new(br.surface(i, pixels, pixels)))
}

func poseOfSolid(s *raster.Solid) pose {
	column := func(n int) spot { return spot{s.Rows[0][n], s.Rows[1][n], s.Rows[2][n]} }
	return pose{center: column(3), axes: [3]spot{column(0), column(1), column(2)}, tint: s.Tint, ambient: s.Ambient}
}
