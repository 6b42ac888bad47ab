package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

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
				e = e.with(x, y)
			}
		}
		if to.gauge != nil {
			to.gauge.addMesh(e, s.Tint)
		} else if e != emptyExtent {
			to.chunk.AddSolid(&s, e.left, e.top, e.right, e.bottom)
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
