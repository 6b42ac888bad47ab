package raster

import (
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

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

// A depthBuffer holds the samples of a solid within one tile.
type depthBuffer struct {
	left, top, right, bottom int // in samples
	samples                  []sample
	points                   []projected
}

type sample struct {
	nearness float32
	color    [3]uint8
	covered  bool
}

type projected struct {
	x, y     int64 // in subpixels of a sample
	nearness float32
	visible  bool
}

var depthBuffers = sync.Pool{New: func() any { return new(depthBuffer) }}

func (c *Chunk) drawSolids(p *pipeline, order []uint32) {
	d := depthBuffers.Get().(*depthBuffer)
	defer depthBuffers.Put(d)
	for _, index := range order {
		q, r := &c.quads[index], p.target.Rect
		s := &c.solids[q.level]
		d.left, d.right = samplesASide*max(int(q.left), r.Min.X), samplesASide*min(int(q.right), r.Max.X)
		d.top, d.bottom = samplesASide*max(int(q.top), r.Min.Y), samplesASide*min(int(q.bottom), r.Max.Y)
		n := (d.right - d.left) * (d.bottom - d.top)
		d.samples, d.points = slices.Grow(d.samples[:0], n)[:n], d.points[:0]
		clear(d.samples)
		for _, point := range s.Mesh.Points {
			var at projected
			if x, y, nearness, visible := s.Project(point); visible {
				at = projected{toSubpixels(x * samplesASide), toSubpixels(y * samplesASide), nearness, true}
			}
			d.points = append(d.points, at)
		}
		for i := range s.Mesh.Faces {
			d.drawFace(s, &s.Mesh.Faces[i])
		}
		d.blend(p, s.Tint)
	}
}

// drawFace draws both sides of a face, unless the mesh is closed.
func (d *depthBuffer) drawFace(s *Solid, f *Face) {
	var t triangle
	for i, point := range f.Points {
		if !d.points[point].visible {
			return
		}
		t.x[i], t.y[i] = d.points[point].x, d.points[point].y
	}
	top, bottom := centersWithin(&t.y, d.top, d.bottom)
	area, order, outward := t.area(), [3]int{0, 1, 2}, float32(-1)
	if area < 0 { // counter-clockwise with y up, so this is its outside
		t.x[1], t.x[2], t.y[1], t.y[2], area, order, outward = t.x[2], t.x[1], t.y[2], t.y[1], -area, [3]int{0, 2, 1}, 1
	}
	if s.Mirrored {
		outward = -outward
	}
	if area == 0 || top >= bottom || (s.Mesh.Closed && outward < 0) {
		return
	}
	var nearness, lit [3]float32 // over the area, so that the weights need not be divided
	for i, corner := range order {
		n := &f.Normals[corner]
		facing := outward * (fmath.Dot2(n[0], s.Light[0], n[1], s.Light[1]) + float32(n[2]*s.Light[2]))
		lit[i] = fmath.Lerp(s.Ambient, 1, fmath.Clamp(facing, 0, 1)) / float32(area)
		nearness[i] = d.points[f.Points[corner]].nearness / float32(area)
	}
	mix := func(values *[3]float32, weights *[3]int64) float32 {
		return fmath.Dot2(values[0], float32(weights[0]), values[1], float32(weights[1])) + float32(values[2]*float32(weights[2]))
	}
	shaded := func(light float32) [3]uint8 {
		return [3]uint8{toByte(f.Color[0] * light), toByte(f.Color[1] * light), toByte(f.Color[2] * light)}
	}
	color, smooth := shaded(lit[0]*float32(area)), lit[0] != lit[1] || lit[0] != lit[2]
	left, right := centersWithin(&t.x, d.left, d.right)
	for y := top; y < bottom; y++ {
		weights, steps, from, to := t.span(left, right, y)
		if from == to {
			continue
		}
		near, nearStep, light, lightStep := mix(&nearness, &weights), mix(&nearness, &steps), mix(&lit, &weights), mix(&lit, &steps)
		row := d.samples[(y-d.top)*(d.right-d.left)+from-d.left:][:to-from]
		for i := range row {
			if at, old := fmath.MulAdd(nearStep, float32(i), near), &row[i]; !old.covered || at > old.nearness {
				if smooth {
					color = shaded(fmath.MulAdd(lightStep, float32(i), light))
				}
				old.nearness, old.color, old.covered = at, color, true
			}
		}
	}
}

// blend averages the samples of each pixel, and hands the blocks that have any to the stages.
func (d *depthBuffer) blend(p *pipeline, tint RGBA) {
	s := p.nextShape()
	s.tint = tint.times(1.0 / fullSample)
	for y := d.top / samplesASide &^ 1; y < d.bottom/samplesASide; y += 2 {
		for x := d.left / samplesASide &^ 3; x < d.right/samplesASide; x += 4 {
			f, covered := p.next(), false
			for lane := range 8 {
				c := d.mean(x+lane&3, y+lane>>2)
				f.r[lane], f.g[lane], f.b[lane], f.a[lane] = c.R, c.G, c.B, c.A
				f.shown[lane], f.coverage[lane], covered = 1, c.A*(1.0/fullSample), covered || c.A > 0
			}
			if covered {
				p.addRow(s, int32(y), int32(x), int32(x+4), nil)
			}
		}
	}
}

// mean returns a pixel as a texel.
func (d *depthBuffer) mean(x, y int) RGBA {
	x, y = x*samplesASide, y*samplesASide
	if x < d.left || x >= d.right || y < d.top || y >= d.bottom {
		return RGBA{}
	}
	var red, green, blue, covered int32
	for row := range samplesASide {
		for _, s := range d.samples[(y-d.top+row)*(d.right-d.left)+x-d.left:][:samplesASide] {
			if s.covered {
				red, green, blue, covered = red+int32(s.color[0]), green+int32(s.color[1]), blue+int32(s.color[2]), covered+1
			}
		}
	}
	return RGBA{float32(red), float32(green), float32(blue), float32(covered * 255)}.times(255.0 * 255 / (samplesASide * samplesASide))
}
