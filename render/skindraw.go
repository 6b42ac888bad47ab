package render

import (
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A side is the side of a face that shows.
type side int8

const (
	frontSide side = iota
	backSide
	noSide // it is seen edge on, or is behind the eye
)

// A posedSkin is the memory in which a skin is drawn.
type posedSkin struct {
	*skin
	*pose
	places []posedPoint
	shades []posedShade // by vertex
	sides  []side
	order  []depthEntry
	dye    func(corners *[3]raster.Vertex, f *skinFace, shows side) // for a pass, or nil
	cut    *lens                                                    // that clips it, or nil
}

type posedPoint struct {
	spot
	x, y, zoom float32
	outward    [2][2]float32 // by side: the sum of the normals of its edges that are on the outline
}

type posedShade struct{ opacity, lit float32 }

var posedSkins = sync.Pool{New: func() any { return new(posedSkin) }}

// addSkin adds a particle's skin to a sink.
func (br *brush) addSkin(to sink, row int, k *skin, p *pose, surface *raster.Surface) {
	if surface.Erode >= 1 || len(k.faces) == 0 || (to.chunk != nil && to.chunk.Full()) {
		return
	}
	if to.posed != nil {
		*to.posed = *p
		return
	}
	s := posedSkins.Get().(*posedSkin)
	defer posedSkins.Put(s)
	s.skin, s.pose = k, p
	if to.gauge != nil {
		s.project(br.lens)
		s.measure(to.gauge)
		return
	}
	p.inset(k, br.lens)
	s.project(br.lens)
	s.shade(br.lens)
	s.findSides(br.cull())
	s.dye, s.cut = br.skinDye(row, s), nil
	if br.lens.clips() && br.material.Surface != nil {
		s.cut = br.lens
	}
	if !br.material.paintFor(br.batch).Light { // light adds up in any order
		slices.Sort(s.order)
	}
	for _, entry := range s.order {
		s.addFace(to.chunk, int(uint32(entry)), surface)
	}
}

func (s *posedSkin) project(l *lens) {
	s.places = s.places[:0]
	for _, point := range s.points {
		at := s.place(point)
		zoom := l.zoom(at.depth)
		s.places = append(s.places, posedPoint{spot: at, x: fmath.MulAdd(at.x, zoom, l.originX), y: fmath.MulAdd(at.y, zoom, l.originY), zoom: zoom})
	}
}

func (s *posedSkin) measure(g *gauge) {
	e := emptyExtent
	for i := range s.places {
		if p := &s.places[i]; p.zoom > 0 {
			e = e.with(p.x, p.y)
		}
	}
	g.addMesh(e, s.tint)
}

// shade finds how each vertex faces the eye and the light.
func (s *posedSkin) shade(l *lens) {
	s.shades = slices.Grow(s.shades[:0], len(s.vertices))[:len(s.vertices)]
	var axes [3]spot
	for n, axis := range s.axes {
		axes[n] = spot{}.plus(l.inSpace(axis), 1/max(l.inSpace(s.axes[0]).length(), 1e-20))
	}
	// Stretching a shape stretches its normals across.
	normals := pose{axes: [3]spot{axes[1].cross(axes[2]), axes[2].cross(axes[0]), axes[0].cross(axes[1])}}
	light := l.inSpace(s.light).unit()
	for i := range s.shades {
		v := &s.vertices[i]
		s.shades[i] = posedShade{opacity: 1}
		if s.rim == nil && s.ambient == 1 {
			continue
		}
		normal, sight := normals.place(v.normal).unit(), spot{depth: 1}
		s.shades[i].lit = normal.dot(light)
		if s.rim == nil {
			continue
		}
		if l.distance > 0 {
			sight = l.inSpace(s.places[v.point].spot).unit()
		}
		at := float32(fmath.Clamp(fmath.Abs(normal.dot(sight)), 0, 1) * rimSteps)
		s.shades[i].opacity = fmath.Lerp(s.rim[int(at)], s.rim[int(at)+1], at-float32(int(at)))
	}
}

// findSides lists the faces that show, and finds the outline of each side.
func (s *posedSkin) findSides(cull Cull) {
	const leastArea = 1e-4 // rounding decides the side of less
	s.sides, s.order = s.sides[:0], s.order[:0]
	for i := range s.faces {
		f, shows := &s.faces[i], noSide
		a, b, c := &s.places[f.points[0]], &s.places[f.points[1]], &s.places[f.points[2]]
		area := fmath.Dot2(b.x-a.x, c.y-a.y, a.y-b.y, c.x-a.x)
		if fmath.Abs(area) > leastArea && a.zoom > 0 && b.zoom > 0 && c.zoom > 0 && !cull.hides(area < 0) {
			shows = frontSide
			if area > 0 {
				shows = backSide
			}
			s.order = append(s.order, depthEntry(farFirst(a.depth+b.depth+c.depth))<<32|depthEntry(i))
		}
		s.sides = append(s.sides, shows)
	}
	for _, entry := range s.order {
		face := int(uint32(entry))
		for n, points := 0, &s.faces[face].points; n < 3; n++ {
			if !s.onOutline(face, n) {
				continue
			}
			from, to, shows := &s.places[points[n]], &s.places[points[(n+1)%3]], s.sides[face]
			scale := float32(2*shows-1) / max(fmath.Hypot(to.x-from.x, to.y-from.y), 1e-12)
			for _, sum := range [2]*[2]float32{&from.outward[shows], &to.outward[shows]} {
				sum[0], sum[1] = fmath.MulAdd(to.y-from.y, scale, sum[0]), fmath.MulAdd(from.x-to.x, scale, sum[1])
			}
		}
	}
}

func (s *posedSkin) onOutline(face, edge int) bool {
	beyond := s.faces[face].neighbors[edge]
	return beyond < 0 || s.sides[beyond] != s.sides[face]
}

// addFace adds a face, and the fringes of its edges that are on the outline.
func (s *posedSkin) addFace(chunk *raster.Chunk, face int, surface *raster.Surface) {
	f, shows := &s.faces[face], s.sides[face]
	var corners [3]raster.Vertex
	for n, i := range f.vertices {
		v, at, shade := &s.vertices[i], &s.places[f.points[n]], s.shades[i]
		light := fmath.Lerp(s.ambient, 1, fmath.Clamp(shade.lit*float32(1-2*shows), 0, 1)) * shade.opacity
		tint := raster.RGBA{
			R: s.tint.R * v.color[0] * light, G: s.tint.G * v.color[1] * light, B: s.tint.B * v.color[2] * light, A: s.tint.A * shade.opacity,
		}
		corners[n] = raster.Vertex{X: at.x, Y: at.y, Nearness: at.zoom, U: v.u, V: v.v, Tint: tint}
	}
	if s.dye != nil {
		s.dye(&corners, f, shows)
	}
	var kept [3]float32
	for n := 0; n < 3 && s.cut != nil; n++ {
		kept[n] = s.cut.sideOnScreen(s.places[f.points[n]].spot)
	}
	addCutTriangle(chunk, [3]*raster.Vertex{&corners[0], &corners[1], &corners[2]}, kept, surface)
	outside := func(n int) raster.Vertex {
		v, sum := corners[n], s.places[f.points[n]].outward[shows]
		length := max(fmath.Hypot(sum[0], sum[1]), 1e-6)
		mitre := fmath.Clamp(2/length, 1, 2) / length
		v.X, v.Y, v.Tint = fmath.MulAdd(sum[0], mitre, v.X), fmath.MulAdd(sum[1], mitre, v.Y), raster.RGBA{}
		return v
	}
	for n := range 3 {
		if next := (n + 1) % 3; s.onOutline(face, n) {
			from, to := outside(n), outside(next)
			fringe := [4]*raster.Vertex{&corners[next], &corners[n], &from, &to}
			addCutQuadrilateral(chunk, fringe, [4]float32{kept[next], kept[n], kept[n], kept[next]}, surface)
		}
	}
}
