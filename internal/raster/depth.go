package raster

import (
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// bandHeight is the rows of samples that are drawn at a time: few enough to stay in the second-level cache.
const bandHeight = 32 * samplesASide

// A depthBuffer holds the samples of a solid within one band of a tile.
type depthBuffer struct {
	left, top, right, bottom int // in samples
	colors                   []sampleColor
	nearness                 []float32 // where there is a colour

	points   []projected
	faces    []placedFace
	from, to [bandHeight]int // of the face in hand
}

// A sampleColor has red, green, blue and alpha as bytes in 16 bits each, so that a pixel's samples can be added up.
type sampleColor uint64

type projected struct {
	x, y     int64 // in subpixels of a sample
	nearness float32
	visible  bool
}

// A placedFace is a face that shows, set up for drawing.
type placedFace struct {
	triangle
	top, bottom   int
	nearness, lit [3]float32 // over the area, so that the weights need not be divided
	*Face
}

var depthBuffers = sync.Pool{New: func() any { return new(depthBuffer) }}

func (c *Chunk) drawSolids(p *pipeline, order []uint32) {
	d := depthBuffers.Get().(*depthBuffer)
	defer depthBuffers.Put(d)
	for _, index := range order {
		q := &c.quads[index]
		s := &c.solids[q.level]
		left, top, right, bottom := q.within(p.target)
		d.left, d.right = samplesASide*int(left), samplesASide*int(right)
		d.top, d.bottom = samplesASide*int(top&^1), samplesASide*int(bottom)
		d.place(s)
		for end := d.bottom; d.top < end; d.top += bandHeight {
			d.bottom = min(d.top+bandHeight, end)
			n := (d.right - d.left) * (d.bottom - d.top)
			d.colors, d.nearness = slices.Grow(d.colors[:0], n)[:n], slices.Grow(d.nearness[:0], n)[:n]
			clear(d.colors)
			for i := range d.faces {
				if f := &d.faces[i]; f.top < d.bottom && f.bottom > d.top {
					d.drawFace(f)
				}
			}
			d.blend(p, s.Tint)
		}
	}
}

// place lists the faces of a solid that reach into the buffer.
func (d *depthBuffer) place(s *Solid) {
	d.points, d.faces = d.points[:0], d.faces[:0]
	for _, point := range s.Mesh.Points {
		var at projected
		if x, y, nearness, visible := s.Project(point); visible {
			at = projected{toSubpixels(x * samplesASide), toSubpixels(y * samplesASide), nearness, true}
		}
		d.points = append(d.points, at)
	}
	for i := range s.Mesh.Faces {
		d.placeFace(s, &s.Mesh.Faces[i])
	}
}

// placeFace lists either side of a face, unless the mesh is closed.
func (d *depthBuffer) placeFace(s *Solid, face *Face) {
	a, b, c := &d.points[face.Points[0]], &d.points[face.Points[1]], &d.points[face.Points[2]]
	top, bottom := max(sampleFrom(min(a.y, b.y, c.y)), d.top), min(sampleFrom(max(a.y, b.y, c.y)), d.bottom)
	left, right := max(sampleFrom(min(a.x, b.x, c.x)), d.left), min(sampleFrom(max(a.x, b.x, c.x)), d.right)
	if top >= bottom || left >= right || !a.visible || !b.visible || !c.visible {
		return
	}
	t := triangle{[3]int64{a.x, b.x, c.x}, [3]int64{a.y, b.y, c.y}}
	area, order, outward := t.area(), [3]int{0, 1, 2}, float32(-1)
	if area < 0 { // counter-clockwise with y up, so this is its outside
		t.x[1], t.x[2], t.y[1], t.y[2] = t.x[2], t.x[1], t.y[2], t.y[1]
		area, order, outward = -area, [3]int{0, 2, 1}, 1
	}
	if s.Mirrored {
		outward = -outward
	}
	if area == 0 || (s.Mesh.Closed && outward < 0) {
		return
	}
	f := placedFace{triangle: t, top: top, bottom: bottom, Face: face}
	for i, corner := range order {
		n := &face.Normals[corner]
		facing := outward * (fmath.Dot2(n[0], s.Light[0], n[1], s.Light[1]) + float32(n[2]*s.Light[2]))
		f.lit[i] = fmath.Lerp(s.Ambient, 1, fmath.Clamp(facing, 0, 1)) / float32(area)
		f.nearness[i] = d.points[face.Points[corner]].nearness / float32(area)
	}
	d.faces = append(d.faces, f)
}

func (f *placedFace) shaded(light float32) sampleColor {
	red, green, blue := toByte(f.Color[0]*light), toByte(f.Color[1]*light), toByte(f.Color[2]*light)
	return sampleColor(red) | sampleColor(green)<<16 | sampleColor(blue)<<32 | 255<<48
}

func weighted(values *[3]float32, a, b, c float32) float32 {
	return fmath.Dot2(values[0], a, values[1], b) + float32(values[2]*c)
}

func (d *depthBuffer) drawFace(f *placedFace) {
	top, bottom := max(f.top, d.top), min(f.bottom, d.bottom)
	f.trace(top, d.from[:bottom-top], d.to[:bottom-top])
	a, b, c := f.weight(1, 2), f.weight(2, 0), f.weight(0, 1)
	nearStep := weighted(&f.nearness, float32(a.perX), float32(b.perX), float32(c.perX))
	lightStep := weighted(&f.lit, float32(a.perX), float32(b.perX), float32(c.perX))
	color, smooth := f.shaded(f.lit[0]*float32(f.area())), f.lit[0] != f.lit[1] || f.lit[0] != f.lit[2]
	for y := top; y < bottom; y++ {
		from, to := max(d.from[y-top], d.left), min(d.to[y-top], d.right)
		if from >= to {
			continue
		}
		ofA, ofB, ofC := a.of(from, y), b.of(from, y), c.of(from, y)
		first, near := (y-d.top)*(d.right-d.left)+from-d.left, weighted(&f.nearness, ofA, ofB, ofC)
		colors, nearness := d.colors[first:first+to-from], d.nearness[first:first+to-from]
		if !smooth {
			drawFlatSpan(colors, nearness, near, nearStep, color)
			continue
		}
		light := weighted(&f.lit, ofA, ofB, ofC)
		for i := range colors {
			at := fmath.MulAdd(nearStep, float32(i), near)
			if colors[i] == 0 || at > nearness[i] {
				colors[i], nearness[i] = f.shaded(fmath.MulAdd(lightStep, float32(i), light)), at
			}
		}
	}
}

// drawFlatSpan is a function of its own so that its loop has the registers to itself.
//
//go:noinline
func drawFlatSpan(colors []sampleColor, nearness []float32, near, nearStep float32, color sampleColor) {
	nearness = nearness[:len(colors)]
	steps := float32(0)
	for i := range colors {
		at := fmath.MulAdd(nearStep, steps, near)
		if colors[i] == 0 || at > nearness[i] {
			colors[i], nearness[i] = color, at
		}
		steps++
	}
}

// blend averages the samples of each pixel, and hands the blocks that have any to the stages.
func (d *depthBuffer) blend(p *pipeline, tint RGBA) {
	const perSum = 255.0 * 255 / (samplesASide * samplesASide)
	s := p.nextShape()
	s.tint = tint.Times(1.0 / fullSample)
	left, right := d.left/samplesASide, d.right/samplesASide
	for y := d.top / samplesASide; y < d.bottom/samplesASide; y += 2 {
		var sums [2][TileWidth]sampleColor // from the first block's left
		d.sum(sums[0][left&3:], y)
		d.sum(sums[1][left&3:], y+1)
		for x := left &^ 3; x < right; x += 4 {
			var block [8]sampleColor
			copy(block[:4], sums[0][x-left&^3:][:4])
			copy(block[4:], sums[1][x-left&^3:][:4])
			if block == [8]sampleColor{} {
				continue
			}
			f := p.next()
			for lane, sum := range &block {
				f.r[lane], f.g[lane] = float32(uint16(sum))*perSum, float32(uint16(sum>>16))*perSum
				f.b[lane], f.a[lane] = float32(uint16(sum>>32))*perSum, float32(uint16(sum>>48))*perSum
				f.shown[lane], f.coverage[lane] = 1, f.a[lane]*(1.0/fullSample)
			}
			p.addRow(s, int32(y), int32(x), int32(x+4), nil)
		}
	}
}

// sum adds up the samples of each pixel of a row.
func (d *depthBuffer) sum(sums []sampleColor, y int) {
	width := d.right - d.left
	for row := y * samplesASide; row < min((y+1)*samplesASide, d.bottom); row++ {
		colors := d.colors[(row-d.top)*width:][:width]
		for x := 0; len(colors) >= samplesASide; x, colors = x+1, colors[samplesASide:] {
			sums[x] += colors[0] + colors[1] + colors[2] + colors[3]
		}
	}
}
