package raster

import "github.com/fxbake/fxbake/internal/fmath"

// drawQuads is the pure-Go twin of drawQuadsSIMD, and draws every paint.
func (c *Chunk) drawQuads(target *Canvas, p *Paint, order []uint32) {
	var w walk
	for _, index := range order {
		q := &c.quads[index]
		l := p.levels[q.level].Load()
		w.start(target, q, l, !p.has(withWholeQuad))
		switch {
		case p.features == 0 && p.Light:
			drawMonoLight(target, &w, l)
		case p.features == 0:
			drawMonoOver(target, &w, l)
		case p.features == withColor:
			drawColorOver(target, &w, l)
		case p.has(withEdge):
			drawShaded(target, &w, l, p, &c.edges[index])
		default:
			drawShaded(target, &w, l, p, nil)
		}
	}
}

func drawMonoLight(target *Canvas, w *walk, l *level) {
	q := w.quad
	r, g, b := q.tint.R, q.tint.G, q.tint.B
	for y := w.top; y < w.bottom; y++ {
		left, right := w.span(y)
		row, lanes := target.Row(y), y&1<<2
		u, v := q.at(left, y)
		for x, end := left-target.Rect.Min.X, right-target.Rect.Min.X; x < end; x++ {
			t := filter(l.words[l.index(u, v)], u, v)
			d, i := &row[x>>2], (x&3|lanes)&7
			d.R[i] += float32(t * r)
			d.G[i] += float32(t * g)
			d.B[i] += float32(t * b)
			u, v = u+q.uPerX, v+q.vPerX
		}
	}
}

func drawMonoOver(target *Canvas, w *walk, l *level) {
	q := w.quad
	tint := q.tint
	for y := w.top; y < w.bottom; y++ {
		left, right := w.span(y)
		row, lanes := target.Row(y), y&1<<2
		u, v := q.at(left, y)
		for x, end := left-target.Rect.Min.X, right-target.Rect.Min.X; x < end; x++ {
			t := filter(l.words[l.index(u, v)], u, v)
			d, i := &row[x>>2], (x&3|lanes)&7
			alpha := float32(t * tint.A)
			keep := 1 - alpha
			d.R[i] = float32(t*tint.R) + float32(d.R[i]*keep)
			d.G[i] = float32(t*tint.G) + float32(d.G[i]*keep)
			d.B[i] = float32(t*tint.B) + float32(d.B[i]*keep)
			d.A[i] = alpha + float32(d.A[i]*keep)
			u, v = u+q.uPerX, v+q.vPerX
		}
	}
}

func drawColorOver(target *Canvas, w *walk, l *level) {
	q := w.quad
	tint := q.tint
	for y := w.top; y < w.bottom; y++ {
		left, right := w.span(y)
		row, lanes := target.Row(y), y&1<<2
		u, v := q.at(left, y)
		for x, end := left-target.Rect.Min.X, right-target.Rect.Min.X; x < end; x++ {
			words := (*[4]uint32)(l.words[4*l.index(u, v):])
			d, i := &row[x>>2], (x&3|lanes)&7
			alpha := float32(filter(words[3], u, v) * tint.A)
			keep := 1 - alpha
			d.R[i] = float32(filter(words[0], u, v)*tint.R) + float32(d.R[i]*keep)
			d.G[i] = float32(filter(words[1], u, v)*tint.G) + float32(d.G[i]*keep)
			d.B[i] = float32(filter(words[2], u, v)*tint.B) + float32(d.B[i]*keep)
			d.A[i] = alpha + float32(d.A[i]*keep)
			u, v = u+q.uPerX, v+q.vPerX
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
