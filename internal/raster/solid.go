package raster

import "github.com/fxbake/fxbake/internal/base/fmath"

// A Mesh is a model's triangles.
type Mesh struct {
	Points [][3]float32
	Faces  []Face
	// Closed says that the faces enclose a volume, so those that face away are hidden.
	Closed bool
}

// A Face is a triangle of a Mesh, counter-clockwise from outside.
type Face struct {
	Points  [3]int32
	Normals [3][3]float32 // of length 1
	Color   [3]float32
}

// A Solid is a Mesh placed in the frame. It is drawn through a depth buffer of its
// own, with 16 samples a pixel, and then blended as one picture.
type Solid struct {
	Mesh *Mesh
	// Rows take a point to x and y, in pixels from the origin before perspective, and to its depth.
	Rows             [3][4]float32
	OriginX, OriginY float32
	Distance, Near   float32 // 0 without perspective
	// Light points at the light, in the mesh's own axes. Ambient is the share of it that reaches every face.
	Light   [3]float32
	Ambient float32
	Tint    RGBA
	// Mirrored says that Rows turn the mesh inside out, so that its faces wind the other way.
	Mirrored bool
}

// Project returns a point's place in pixels, and a nearness that is linear across the frame.
func (s *Solid) Project(p [3]float32) (x, y, nearness float32, visible bool) {
	row := func(r *[4]float32) float32 { return fmath.Dot2(r[0], p[0], r[1], p[1]) + float32(r[2]*p[2]) + r[3] }
	x, y, depth := row(&s.Rows[0]), row(&s.Rows[1]), row(&s.Rows[2])
	zoom, nearness := float32(1), -depth
	if s.Distance > 0 {
		zoom = s.Distance / depth
		nearness = zoom
	}
	x, y = fmath.MulAdd(x, zoom, s.OriginX), fmath.MulAdd(y, zoom, s.OriginY)
	const reach = GuardBand / samplesASide
	return x, y, nearness, (s.Distance == 0 || depth >= s.Near) && fmath.Abs(x) < reach && fmath.Abs(y) < reach
}

const samplesASide = 4

// AddSolid adds a solid that lies within a box of pixels, with the current paint's blend.
func (c *Chunk) AddSolid(s *Solid, left, top, right, bottom float32) {
	c.flush()
	box := quad{
		left: int16(fmath.Clamp(left, 0, c.width)), right: int16(fmath.Clamp(right+1, 0, c.width)),
		top: int16(fmath.Clamp(top, 0, c.height)), bottom: int16(fmath.Clamp(bottom+1, 0, c.height)),
		level: uint32(len(c.solids)), paint: c.paintID | uint32(aSolid)<<primitiveShift,
	}
	if box.left < box.right && box.top < box.bottom {
		c.quads, c.solids = append(c.quads, box), append(c.solids, *s)
	}
}
