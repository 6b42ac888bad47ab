package raster

import "unsafe"

// drawQuads is the pure-Go twin of drawQuadsSIMD: it draws plain quads, which need no stages.
func (c *Chunk) drawQuads(target *Canvas, p *Paint, order []uint32) {
	var w walk
	for _, index := range order {
		q := &c.quads[index]
		l := p.levels[q.level].Load()
		w.start(target, q, l)
		switch {
		case p.features == 0 && p.Light:
			monoLight(target, &w, q, l)
		case p.features == 0:
			monoOver(target, &w, q, l)
		default:
			colorOver(target, &w, q, l)
		}
	}
}

// packedAt returns u and v as one number, with v in the high half. Within a walk's spans they
// stay inside the level's words, so they need no clamp and can step together.
func (q *quad) packedAt(x int32, y int) uint64 {
	u, v := q.at(int(x), y)
	return uint64(u) | uint64(v)<<32
}

func (q *quad) packedStep() uint64 { return uint64(int64(int32(q.uPerX)) + int64(q.vPerX)<<32) }

// lanes returns the address of a row's first lane.
func (c *Canvas) lanes(y int) unsafe.Pointer {
	return unsafe.Pointer(&c.blocks[(y-c.Rect.Min.Y)>>1*c.stride].R[y&1<<2])
}

// offset returns the bytes from a row's first lane to a pixel's.
func (c *Canvas) offset(x int32) uintptr {
	at := uintptr(int(x) - c.Rect.Min.X)
	return at&^3*(unsafe.Sizeof(Block{})/4) + at&3*4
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
// Each field has the upper row's value in its low half, and the change for each step down in its high half.
type cell struct{ left, perAcross int64 }

func (l *level) expand() {
	l.cells = make([]cell, len(l.words))
	for i, word := range l.words {
		word ^= signBits
		a, b, c, d := int64(word&255), int64(word>>8&255), int64(word>>16&255), int64(word>>24)
		l.cells[i] = cell{a*255*255 + (c-a)*255<<32, (b-a)*255 + (a-b-c+d)<<32}
	}
}

func (c *cell) filter(uv uint64) float32 {
	column := c.left + int64(uint8(uv>>8))*c.perAcross
	return float32(int32(column + int64(uint8(uv>>40))*(column>>32)))
}

func wordIndex(uv uint64, stride int) uint { return uint(uv>>48)*uint(stride) + uint(uint32(uv)>>16) }

// monoLight and monoOver each have their own loop: choosing the blend per
// pixel costs large sprites 5 to 10%.
func monoLight(target *Canvas, w *walk, q *quad, l *level) {
	l.expanded.Do(l.expand)
	cells, stride, step, tint := l.cells, l.stride, q.packedStep(), q.tint
	for n, row := range w.rows {
		uv, lanes, end := q.packedAt(row.left, w.top+n), target.lanes(w.top+n), target.offset(row.right)
		for at := target.offset(row.left); at < end; uv, at = uv+step, nextPixel(at) {
			if i := wordIndex(uv, stride); i < uint(len(cells)) {
				t, d := cells[i].filter(uv), (*pixel)(unsafe.Add(lanes, at))
				d.r += float32(t * tint.R)
				d.g += float32(t * tint.G)
				d.b += float32(t * tint.B)
			}
		}
	}
}

func monoOver(target *Canvas, w *walk, q *quad, l *level) {
	l.expanded.Do(l.expand)
	cells, stride, step, tint := l.cells, l.stride, q.packedStep(), q.tint
	for n, row := range w.rows {
		uv, lanes, end := q.packedAt(row.left, w.top+n), target.lanes(w.top+n), target.offset(row.right)
		for at := target.offset(row.left); at < end; uv, at = uv+step, nextPixel(at) {
			if i := wordIndex(uv, stride); i < uint(len(cells)) {
				t, d := cells[i].filter(uv), (*pixel)(unsafe.Add(lanes, at))
				alpha := float32(t * tint.A)
				keep := 1 - alpha
				d.r = float32(t*tint.R) + float32(d.r*keep)
				d.g = float32(t*tint.G) + float32(d.g*keep)
				d.b = float32(t*tint.B) + float32(d.b*keep)
				d.a = alpha + float32(d.a*keep)
			}
		}
	}
}

func colorOver(target *Canvas, w *walk, q *quad, l *level) {
	words, stride, step, tint := l.words, l.stride, q.packedStep(), q.tint
	for n, row := range w.rows {
		uv, lanes, end := q.packedAt(row.left, w.top+n), target.lanes(w.top+n), target.offset(row.right)
		for at := target.offset(row.left); at < end; uv, at = uv+step, nextPixel(at) {
			if i := wordIndex(uv, stride); i < uint(len(words)/4) {
				u, v, texel, d := uint32(uv), uint32(uv>>32), (*[4]uint32)(words[4*i:]), (*pixel)(unsafe.Add(lanes, at))
				alpha := float32(filter(texel[3], u, v) * tint.A)
				keep := 1 - alpha
				d.r = float32(filter(texel[0], u, v)*tint.R) + float32(d.r*keep)
				d.g = float32(filter(texel[1], u, v)*tint.G) + float32(d.g*keep)
				d.b = float32(filter(texel[2], u, v)*tint.B) + float32(d.b*keep)
				d.a = alpha + float32(d.a*keep)
			}
		}
	}
}
