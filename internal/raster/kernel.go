package raster

import (
	"unsafe"

	"github.com/fxbake/fxbake/internal/fmath"
)

// drawQuads is the pure-Go twin of drawQuadsSIMD, and draws every paint.
func (c *Chunk) drawQuads(target *Canvas, p *Paint, order []uint32) {
	var (
		w      walk
		kernel func(r *run, l *level, tint *RGBA)
	)
	switch {
	case p.features == 0 && p.Light:
		kernel = monoLight
	case p.features == 0:
		kernel = monoOver
	case p.features == withColor:
		kernel = colorOver
	}
	for _, index := range order {
		q := &c.quads[index]
		l := p.levels[q.level].Load()
		w.start(target, q, l, !p.has(withWholeQuad))
		switch {
		case kernel != nil:
			if p.features == 0 {
				l.expanded.Do(l.expand)
			}
			for y := w.top; y < w.bottom; y++ {
				w.next(target, y)
				kernel(&w.run, l, &q.tint)
			}
		case p.has(withEdge):
			drawShaded(target, &w, l, p, &c.edges[index])
		default:
			drawShaded(target, &w, l, p, nil)
		}
	}
}

// A run is a row's pixels within a level's octagon. Its coordinates stay inside the level's
// words, so they need no clamp, and step together as one number with v in the high half.
type run struct {
	uv, step uint64
	blocks   unsafe.Pointer // the row's first lane
	from, to uintptr        // bytes from there
}

// next sets the walk's run to a row.
func (w *walk) next(target *Canvas, y int) {
	q := w.quad
	left, right := w.span(y)
	u, v := q.at(left, y)
	offset := func(x int) uintptr {
		x -= target.Rect.Min.X
		return uintptr(x&^3)*(unsafe.Sizeof(Block{})/4) + uintptr(x&3)*4
	}
	r := &w.run
	r.uv, r.step = uint64(u)|uint64(v)<<32, uint64(int64(int32(q.uPerX))+int64(q.vPerX)<<32)
	r.blocks = unsafe.Pointer(&target.blocks[(y-target.Rect.Min.Y)>>1*target.stride].R[y&1<<2])
	r.from, r.to = offset(left), offset(right)
}

// A pixel is a view of a Block from one of its lanes.
type pixel struct {
	r float32
	_ [7]float32
	g float32
	_ [7]float32
	b float32
	_ [7]float32
	a float32
}

// nextPixel steps an offset along a row: through four lanes, and on to the next block.
func nextPixel(offset uintptr) uintptr {
	const gap = unsafe.Sizeof(Block{}) - 16
	return (offset | gap + 4) &^ gap
}

// A cell is a mono word multiplied out, which is quicker to filter without vectors.
type cell struct{ corner, perAcross, perDown, perBoth int32 }

func (l *level) expand() {
	l.cells = make([]cell, len(l.words))
	for i, word := range l.words {
		word ^= signBits
		a, b, c, d := int32(word&255), int32(word>>8&255), int32(word>>16&255), int32(word>>24)
		l.cells[i] = cell{a * 255 * 255, (b - a) * 255, (c - a) * 255, a - b - c + d}
	}
}

func (c *cell) filter(uv uint64) float32 {
	across, down := int32(uint8(uv>>8)), int32(uint8(uv>>40))
	return float32(c.corner + across*c.perAcross + down*(c.perDown+across*c.perBoth))
}

func wordIndex(uv uint64, stride int) uint { return uint(uv>>48)*uint(stride) + uint(uint32(uv)>>16) }

func monoLight(r *run, l *level, tint *RGBA) {
	cells, stride := l.cells, l.stride
	red, green, blue := tint.R, tint.G, tint.B
	for uv, step, at, to, blocks := r.uv, r.step, r.from, r.to, r.blocks; at < to; uv, at = uv+step, nextPixel(at) {
		if i := wordIndex(uv, stride); i < uint(len(cells)) {
			t, d := cells[i].filter(uv), (*pixel)(unsafe.Add(blocks, at))
			d.r += float32(t * red)
			d.g += float32(t * green)
			d.b += float32(t * blue)
		}
	}
}

func monoOver(r *run, l *level, tint *RGBA) {
	cells, stride := l.cells, l.stride
	red, green, blue, opacity := tint.R, tint.G, tint.B, tint.A
	for uv, step, at, to, blocks := r.uv, r.step, r.from, r.to, r.blocks; at < to; uv, at = uv+step, nextPixel(at) {
		if i := wordIndex(uv, stride); i < uint(len(cells)) {
			t, d := cells[i].filter(uv), (*pixel)(unsafe.Add(blocks, at))
			alpha := float32(t * opacity)
			keep := 1 - alpha
			d.r = float32(t*red) + float32(d.r*keep)
			d.g = float32(t*green) + float32(d.g*keep)
			d.b = float32(t*blue) + float32(d.b*keep)
			d.a = alpha + float32(d.a*keep)
		}
	}
}

func colorOver(r *run, l *level, tint *RGBA) {
	words, stride := l.words, l.stride
	for uv, at := r.uv, r.from; at < r.to; uv, at = uv+r.step, nextPixel(at) {
		if i := wordIndex(uv, stride); i < uint(len(words)/4) {
			u, v, texel, d := uint32(uv), uint32(uv>>32), (*[4]uint32)(words[4*i:]), (*pixel)(unsafe.Add(r.blocks, at))
			alpha := float32(filter(texel[3], u, v) * tint.A)
			keep := 1 - alpha
			d.r = float32(filter(texel[0], u, v)*tint.R) + float32(d.r*keep)
			d.g = float32(filter(texel[1], u, v)*tint.G) + float32(d.g*keep)
			d.b = float32(filter(texel[2], u, v)*tint.B) + float32(d.b*keep)
			d.a = alpha + float32(d.a*keep)
		}
	}
}

func drawShaded(target *Canvas, w *walk, l *level, p *Paint, e *edge) {
	q := w.quad
	f := fragment{tint: q.tint, heat: q.heat, threshold: q.threshold, coverage: 1}
	for y := w.top; y < w.bottom; y++ {
		left, right := w.span(y)
		f.u, f.v = q.at(left, y)
		for x := left; x < right; x++ {
			if e != nil {
				f.coverage = e.coverage(x, y)
			}
			if f.coverage > 0 {
				block, lane := target.Pixel(x, y)
				p.shade(block, lane, l, &f)
			}
			f.u, f.v = f.u+q.uPerX, f.v+q.vPerX
		}
	}
}

// coverage returns the share of a pixel that is inside the edge.
func (e *edge) coverage(x, y int) float32 {
	dx, dy := float32(x)-e.x, float32(y)-e.y
	alongU, alongV := fmath.Dot2(dx, e.cos, dy, e.sin), float32(dy*e.cos)-float32(dx*e.sin)
	return float32(fmath.Clamp(e.reachU-fmath.Abs(alongU), 0, 1) * fmath.Clamp(e.reachV-fmath.Abs(alongV), 0, 1))
}
