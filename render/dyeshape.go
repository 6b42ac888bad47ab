package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// This file dyes the shapes whose values vary from vertex to vertex.

// pixel returns where a spot is in the frame, from the origin.
func (l *lens) pixel(s spot) [2]float32 {
	zoom := l.zoom(max(s.depth, l.near))
	return [2]float32{float32(s.x * zoom), float32(s.y * zoom)}
}

func (l *lens) directionOf(step spot) direction {
	return direction{step.x, -step.y, float32(-step.depth * l.scale)}.unit()
}

func minus(a, b [2]float32) [2]float32 { return [2]float32{a[0] - b[0], a[1] - b[1]} }

// away returns the way from one pixel to another, of length 1, or less within some pixels.
func away(from, to [2]float32, within float32) [2]float32 {
	way := minus(to, from)
	length := max(fmath.Hypot(way[0], way[1]), within, 1e-6)
	return [2]float32{way[0] / length, way[1] / length}
}

// poseOf returns a billboard as a pose whose first two axes are its texture's width and height.
func (l *lens) poseOf(s *raster.Sprite, depth float32) pose {
	back := 1 / max(l.zoom(depth), 1e-9)
	width, height := float32(s.Width*back), float32(s.Height*back)
	return pose{
		center: spot{float32((s.X - l.originX) * back), float32((s.Y - l.originY) * back), depth},
		axes:   [3]spot{{x: width * s.Cos, y: width * s.Sin}, {x: -height * s.Sin, y: height * s.Cos}},
		tint:   s.Tint,
	}
}

// varies reports whether a particle's values differ over it.
func (d *dye) varies(br *brush, i int) bool {
	switch d.pass {
	case PassEmissive:
		return false
	case PassNormal:
		return d.matter == nil || d.matter.ownShare(i) > 0
	case PassSixWayA, PassSixWayB:
		return d.matter == nil
	default:
		return br.material.Lit == nil || (!br.material.Lit.Soften && br.batch.Len() < crowdLength)
	}
}

// addDyedSprite adds a billboard as a mesh, unless one value will do for it.
func (br *brush) addDyedSprite(chunk *raster.Chunk, i int, s *raster.Sprite, depth float32) bool {
	const leastSide = 3 // pixels; the rasterizer widens what is thinner
	width, height := fmath.Abs(s.Width), fmath.Abs(s.Height)
	if !(min(width, height) >= leastSide) || !br.material.dye.varies(br, i) {
		return false
	}
	br.addDyedFlat(chunk, i, new(br.lens.poseOf(s, depth)), new(br.surface(i, width, height)), false)
	return true
}

// mostCells is how finely a flat particle is cut for its shape, along a side.
const mostCells = 24

// cellsAlong returns how many cells a side of some pixels is cut into.
func (d *dye) cellsAlong(br *brush, pixels float32) int {
	const cellPixels, cellsInBatch = 2.5, 1 << 17
	most := fmath.Clamp(fmath.Sqrt(cellsInBatch/float32(br.batch.Len())), 2, mostCells)
	if d.pass == PassMotion && !br.material.Sampling.Polar && (br.lens.distance == 0 || br.isBillboards()) {
		return 1
	}
	return int(fmath.Clamp(pixels/cellPixels, 2, most))
}

// addDyedFlat adds a billboard or a plane as a grid of quadrilaterals.
func (br *brush) addDyedFlat(chunk *raster.Chunk, i int, p *pose, surface *raster.Surface, cut bool) {
	l, d := br.lens, br.material.dye
	columns, rows := d.cellsAlong(br, surface.Width), d.cellsAlong(br, surface.Height)
	halfU, halfV := 0.5+min(1.5/surface.Width, 4), 0.5+min(1.5/surface.Height, 4) // with a margin for the antialiased edge
	pointAt, weight := br.flatPoints(i, p, surface), d.weight(p.tint)
	var (
		vertices [2][mostCells + 1]raster.Vertex
		sides    [2][mostCells + 1]float32
	)
	for row := range rows + 1 {
		above, here := &vertices[(row+1)%2], &vertices[row%2]
		sidesAbove, sidesHere := &sides[(row+1)%2], &sides[row%2]
		for column := range columns + 1 {
			u, v := fmath.Lerp(-halfU, halfU, float32(column)/float32(columns)), fmath.Lerp(-halfV, halfV, float32(row)/float32(rows))
			at, place := p.place([3]float32{u, v}), pointAt(u, v)
			here[column], sidesHere[column] = l.vertex(corner{at, u + 0.5, v + 0.5}, d.stain(br, i, weight, &place)), 1
			here[column].Nearness = l.zoom(at.depth) // so nothing is drawn of a cell that reaches behind the eye
			if cut {
				sidesHere[column] = l.sideOnScreen(at)
			}
			if left := column - 1; row > 0 && column > 0 {
				addCutQuadrilateral(chunk, [4]*raster.Vertex{&above[left], &above[column], &here[column], &here[left]},
					[4]float32{sidesAbove[left], sidesAbove[column], sidesHere[column], sidesHere[left]}, surface)
			}
		}
	}
}

// flatPoints returns the points of a billboard or a plane, by their fractions of its sides from its middle.
func (br *brush) flatPoints(i int, p *pose, surface *raster.Surface) func(u, v float32) point {
	l, m := br.lens, br.material
	switch m.dye.pass {
	case PassMotion:
		t := m.dye.track
		moved := t.mover(i)
		return func(u, v float32) point {
			laterU, laterV := t.scrolled(&m.Sampling, u, v)
			return point{moved: moved([3]float32{u, v}, [3]float32{laterU, laterV})}
		}
	case PassDistort:
		middle, core := l.pixel(p.center), min(surface.Width, surface.Height)/5
		return func(u, v float32) point {
			return point{outward: away(middle, l.pixel(p.place([3]float32{u, v})), core)}
		}
	default:
	}
	right, down := l.directionOf(p.axes[0]), l.directionOf(p.axes[1])
	across := l.inSpace(p.axes[0]).unit().cross(l.inSpace(p.axes[1]).unit())
	out := direction{across.x, -across.y, -across.depth}.unit()
	if out[2] < 0 {
		out = direction{}.plus(out, -1)
	}
	if m.Normal != nil { // it lies flat in the scene
		return func(_, _ float32) point { return point{normal: out} }
	}
	shape := m.reliefs[surface.Frame]()
	return func(u, v float32) point {
		n := shape.normal(u+0.5, v+0.5)
		return point{normal: direction{}.plus(right, n[0]).plus(down, -n[1]).plus(out, n[2])}
	}
}

// dyeJoint dyes the two corners of a ribbon at a joint, which lie in a direction from it and against that.
func (br *brush) dyeJoint(corners *[2]raster.Vertex, j *joint, x, y float32) {
	d := br.material.dye
	if d.pass == PassEmissive || d.pass == PassMotion {
		return
	}
	// It is round like a tube, as far as two vertices can say.
	across, weight := away([2]float32{}, [2]float32{x, y}, 0), d.weight(j.tint)
	for n, sign := range [2]float32{1, -1} {
		x, y := float32(across[0]*sign), float32(across[1]*sign)
		corners[n].Tint = d.stain(br, j.row, weight, &point{normal: direction{x * 0.85, -y * 0.85, 0.5}, outward: [2]float32{x, y}})
	}
}

// skinDye returns what gives the corners of a particle's skin their tints, or nil if they have them already.
func (br *brush) skinDye(i int, s *posedSkin) func(corners *[3]raster.Vertex, f *skinFace, shows side) {
	l, m := br.lens, br.material
	d := m.dye
	if d == nil || d.pass == PassEmissive {
		return nil
	}
	var (
		axes  [3]spot
		moved func(from, to [3]float32) [2]float32
	)
	for n, axis := range s.axes {
		axes[n] = spot{}.plus(l.inSpace(axis), 1/max(l.inSpace(s.axes[0]).length(), 1e-20))
	}
	normals := pose{axes: [3]spot{axes[1].cross(axes[2]), axes[2].cross(axes[0]), axes[0].cross(axes[1])}}
	middle, core := l.pixel(s.center), l.length(s.center, s.axes[0])/5
	if d.track != nil {
		moved = d.track.mover(i)
	}
	return func(corners *[3]raster.Vertex, f *skinFace, shows side) {
		var flow [2]float32
		if moved != nil {
			flow = flowOver(corners, d.track.scroll(&m.Sampling))
		}
		for n, index := range f.vertices {
			v := &s.vertices[index]
			normal := normals.place(v.normal)
			p := point{
				normal:  direction{}.plus(direction{normal.x, -normal.y, -normal.depth}.unit(), float32(1-2*shows)),
				outward: away(middle, l.pixel(s.places[v.point].spot), core),
			}
			if moved != nil {
				p.moved = moved(s.points[v.point], s.points[v.point])
				p.moved = [2]float32{p.moved[0] + flow[0], p.moved[1] + flow[1]}
			}
			corners[n].Tint = d.stain(br, i, d.weight(s.tint)*s.shades[index].opacity, &p)
		}
	}
}

// flowOver returns how many pixels a step of u and v is, on a triangle.
func flowOver(c *[3]raster.Vertex, step [2]float32) [2]float32 {
	u1, v1, u2, v2 := c[1].U-c[0].U, c[1].V-c[0].V, c[2].U-c[0].U, c[2].V-c[0].V
	area := fmath.Dot2(u1, v2, -u2, v1)
	if step == [2]float32{} || fmath.Abs(area) < 1e-12 {
		return [2]float32{}
	}
	first, second := fmath.Dot2(step[0], v2, -step[1], u2)/area, fmath.Dot2(step[1], u1, -step[0], v1)/area
	return [2]float32{fmath.Dot2(first, c[1].X-c[0].X, second, c[2].X-c[0].X), fmath.Dot2(first, c[1].Y-c[0].Y, second, c[2].Y-c[0].Y)}
}
