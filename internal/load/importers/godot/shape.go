package godot

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// The kinds of shape, as Godot 4 numbers them.
const (
	shapePoint = iota
	shapeSphere
	shapeSphereSurface
	shapeBox
	shapePoints
	shapeDirectedPoints
	shapeRing
)

type shape struct {
	kind                 int
	radius               float64
	extents              vec
	offset, scale        vec
	points, normals      []vec
	colors               []stepped.Color
	axis                 vec // of a ring
	inner, outer, height float64
	lean                 float64 // how much the ring's radius shrinks for each unit of height
}

func (n *node) readShape(c *config, s *section) shape {
	last := float64(shapeRing)
	if c.version == 3 {
		last--
	}
	h := shape{
		kind: s.get("emission_shape").whole(shapePoint, shapePoint, last), radius: s.get("emission_sphere_radius").number(1),
		extents: cmp.Or(s.get("emission_rect_extents"), s.get("emission_box_extents")).vector(c.axes(), vec{1, 1, 1}),
		offset:  s.get("emission_shape_offset").vector(3, vec{}), scale: s.get("emission_shape_scale").vector(3, vec{1, 1, 1}),
		axis:  cmp.Or(s.get("emission_ring_axis").vector(3, vec{}).Unit(), vec{0, 0, 1}),
		inner: s.get("emission_ring_inner_radius").number(0), outer: s.get("emission_ring_radius").number(1),
		height: s.get("emission_ring_height").number(1),
	}
	if c.version == 3 && h.kind != shapePoint {
		h.kind++ // its only sphere is the surface
	}
	sin, cos := fmath.SinCos(90 - s.get("emission_ring_cone_angle").within(90, 0, 90))
	h.lean = sin / max(cos, 1e-9)
	if h.kind != shapePoints && h.kind != shapeDirectedPoints {
		return h
	}
	if c.gpu {
		count := stepped.Whole(s.get("emission_point_count").number(0))
		h.points = asVectors(n.pointTexture(s.get("emission_point_texture"), count))
		h.normals = asVectors(n.pointTexture(s.get("emission_normal_texture"), count))
		h.colors = n.pointTexture(s.get("emission_color_texture"), count)
	} else {
		h.points, h.normals = vectorsOf(s.get("emission_points"), c.axes()), vectorsOf(s.get("emission_normals"), c.axes())
		h.colors = colorsOf(s.get("emission_colors"))
	}
	return h
}

func vectorsOf(v *value, axes int) (vectors []vec) {
	for numbers := range slices.Chunk(v.numbers(axes), axes) {
		var point vec
		copy(point[:], numbers)
		vectors = append(vectors, point)
	}
	return vectors
}

func asVectors(texels []stepped.Color) (vectors []vec) {
	for _, texel := range texels {
		vectors = append(vectors, vec(texel[:3]))
	}
	return vectors
}

// pointTexture returns the first texels of one of a material's textures of points.
func (n *node) pointTexture(v *value, count int) (values []stepped.Color) {
	s := v.resource()
	if s == nil {
		return nil
	}
	if s.isExternal() {
		n.unsupported(v.key + " from " + s.describe())
		return nil
	}
	t, err := readTexels(s)
	if err != nil {
		n.unsupported(v.key + ", as " + err.Error())
		return nil
	}
	count = min(count, t.size.X*t.size.Y)
	if v.file.spend(v, 8*max(count, 0)) {
		for i := range count {
			values = append(values, t.at(i%t.size.X, i/t.size.X))
		}
	}
	return values
}

// place gives a newborn its position, and may turn its velocity and tint it.
func (c *config) place(p *particle, d *stepped.Dice) {
	h := &c.shape
	switch around := heading(d.Between(0, 360)); h.kind {
	case shapeSphere, shapeSphereSurface:
		z := d.Around(0, 1)
		p.at = vec{2: z}.Plus(around, math.Sqrt(fmath.MulAdd(-z, z, 1))).Scaled(h.radius)
		if h.kind == shapeSphere && c.axes() == 3 {
			p.at = p.at.Scaled(d.Unit())
		} else if h.kind == shapeSphere {
			p.at = around.Scaled(h.radius * d.Unit())
		}
	case shapeBox:
		p.at = vec{d.Around(0, 1), d.Around(0, 1), d.Around(0, 1)}.Times(h.extents)
	case shapeRing:
		across := cmp.Or(h.axis.Cross(vec{1}).Unit(), vec{0, 0, 1})
		radius := math.Sqrt(d.Between(float64(h.inner*h.inner), float64(h.outer*h.outer)))
		rise := d.Around(0, 0.5)
		if h.lean > 0 { // a cone, with more particles near its base
			top := max(1-h.lean*h.height/max(h.outer, 0.001), 0)
			share := 1 - fmath.Pow(0.5-rise, max(top, 0.5))
			radius, rise = radius*fmath.Lerp(1, top, share), share-0.5
		}
		p.at = across.Scaled(around[0]).Plus(h.axis.Cross(across), around[1]).Scaled(radius).Plus(h.axis, rise*h.height)
	case shapePoints, shapeDirectedPoints:
		if len(h.points) == 0 {
			break
		}
		i := d.Index(len(h.points))
		p.at = h.points[i]
		if len(h.colors) == len(h.points) {
			p.tint = p.tint.Times(h.colors[i])
		}
		if h.kind == shapeDirectedPoints && len(h.normals) == len(h.points) {
			p.velocity = c.directed(p.velocity, h.normals[i])
		}
	}
	p.at = h.offset.Add(p.at.Times(h.scale))
}

// directed turns a velocity by a point's normal.
func (c *config) directed(v, normal vec) vec {
	switch {
	case !c.gpu && c.version == 3:
		return normal
	case c.flat:
		return space.Basis{normal, clockwise(normal).Scaled(-1), {2: 1}}.Turn(v)
	}
	up := vec{0, 0, 1}
	if math.Abs(normal[2]) >= 0.999 {
		up = vec{0, 1}
	}
	tangent := up.Cross(normal).Unit()
	return tangent.Scaled(v[0]).Plus(tangent.Cross(normal).Unit(), v[1]).Plus(normal, v[2])
}

// launch returns a unit vector within some degrees of the direction.
func (c *config) launch(spread float64, d *stepped.Dice) vec {
	yaw, pitch := d.Around(0, spread), d.Around(0, spread*(1-c.flatness))
	if c.flat {
		return heading(angleOf(c.direction) + yaw)
	}
	level, rise := heading(yaw), heading(pitch)
	if c.gpu {
		rise[0] /= max(math.Sqrt(math.Abs(rise[0])), 1e-4)
	}
	forward := cmp.Or(c.direction.Unit(), vec{0, 0, 1})
	side := vec{0, 0, 1}
	if fmath.Hypot(forward[0], forward[2]) >= 1e-4 {
		side = vec{0, 1}.Cross(forward).Unit()
	}
	return forward.Scaled(level[0]*rise[0]).Plus(side, level[1]*rise[0]).Plus(side.Cross(forward), rise[1]).Unit()
}
