package render

import (
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A skin is a textured mesh: a surface or a model. Its faces are drawn from far to near, with no depth buffer,
// so that it may be translucent. They meet exactly, and a fringe of one pixel antialiases their outline.
type skin struct {
	points    [][3]float32
	vertices  []skinVertex
	faces     []skinFace
	low, high [3]float32
}

type skinVertex struct {
	point         int32
	normal, color [3]float32
	u, v          float32
}

// A skinFace has its vertices counter-clockwise from outside, and the face beyond the edge after each, or -1.
type skinFace struct{ vertices, points, neighbors [3]int32 }

// addFace leaves out a face that has no area.
func (k *skin) addFace(a, b, c int32) {
	p := [3]int32{k.vertices[a].point, k.vertices[b].point, k.vertices[c].point}
	if p[0] != p[1] && p[1] != p[2] && p[2] != p[0] {
		k.faces = append(k.faces, skinFace{vertices: [3]int32{a, b, c}, points: p})
	}
}

// finished finds the bounds and the neighbours.
func (k *skin) finished() *skin {
	for i, p := range k.points {
		if i == 0 {
			k.low, k.high = p, p
		}
		for n := range p {
			k.low[n], k.high[n] = min(k.low[n], p[n]), max(k.high[n], p[n])
		}
	}
	owners := make(map[[2]int32]int32, 3*len(k.faces)) // counted from 1
	for i, f := range k.faces {
		for n := range 3 {
			owners[[2]int32{f.points[n], f.points[(n+1)%3]}] = int32(i) + 1
		}
	}
	for i, f := range k.faces {
		for n := range 3 {
			k.faces[i].neighbors[n] = owners[[2]int32{f.points[(n+1)%3], f.points[n]}] - 1
		}
	}
	return k
}

// A pose is a skin's place and shading for one particle.
type pose struct {
	center  spot
	axes    [3]spot
	tint    raster.RGBA
	light   spot // points at it
	ambient float32
	rim     *[rimSteps + 2]float32
}

func (p *pose) place(point [3]float32) spot {
	return p.center.plus(p.axes[0], point[0]).plus(p.axes[1], point[1]).plus(p.axes[2], point[2])
}

// inset takes half a pixel off every side of a skin, which its fringe gives back. A speck is dimmed instead.
func (p *pose) inset(k *skin, l *lens) {
	zoom, longest := l.zoom(max(p.center.depth, l.near)), float32(0)
	for n, axis := range p.axes {
		pixels := float32(l.inSpace(axis).length() * zoom * (k.high[n] - k.low[n]))
		lost := 1 / max(pixels, 2)
		p.center = p.center.plus(axis, (k.low[n]+k.high[n])*lost/2)
		p.axes[n], longest = spot{}.plus(axis, 1-lost), max(longest, pixels)
	}
	if longest < 2 {
		share := longest / fmath.MulAdd(longest, 0.5, 1)
		p.tint = faded(p.tint, share*share)
	}
}

func faded(c raster.RGBA, share float32) raster.RGBA {
	return raster.RGBA{R: float32(c.R * share), G: float32(c.G * share), B: float32(c.B * share), A: float32(c.A * share)}
}

// inSpace returns a step with its depth in pixels, like its x and y.
func (l *lens) inSpace(s spot) spot { return spot{s.x, s.y, float32(s.depth * l.scale)} }

func (s spot) dot(t spot) float32 { return fmath.Dot2(s.x, t.x, s.y, t.y) + float32(s.depth*t.depth) }
func (s spot) length() float32    { return fmath.Sqrt(s.dot(s)) }
func (s spot) unit() spot         { return spot{}.plus(s, 1/max(s.length(), 1e-20)) }

func (s spot) cross(t spot) spot {
	return spot{fmath.Dot2(s.y, t.depth, -s.depth, t.y), fmath.Dot2(s.depth, t.x, -s.x, t.depth), fmath.Dot2(s.x, t.y, -s.y, t.x)}
}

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
			e = e.union(extent{p.x, p.y, p.x, p.y})
		}
	}
	if e != emptyExtent {
		g.add(e, s.tint, (e.right-e.left)*(e.bottom-e.top)/2)
	}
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
		if s.shades[i] = (posedShade{opacity: 1}); s.rim == nil && s.ambient == 1 {
			continue
		}
		normal, sight := normals.place(v.normal).unit(), spot{depth: 1}
		if s.shades[i].lit = normal.dot(light); s.rim == nil {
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
			if shows = frontSide; area > 0 {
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
		tint := raster.RGBA{R: s.tint.R * v.color[0] * light, G: s.tint.G * v.color[1] * light, B: s.tint.B * v.color[2] * light, A: s.tint.A * shade.opacity}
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
