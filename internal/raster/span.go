package raster

import "github.com/fxbake/fxbake/internal/fmath"

// narrowQuad is the width in pixels up to which finding spans costs more than it saves.
const narrowQuad = 10

// A walk steps down the rows of a quad within a canvas, skipping pixels outside its level's octagon.
type walk struct {
	quad                     *quad
	left, top, right, bottom int
	trimmed                  bool
	// Where each pair of the octagon's sides crosses the top row, from left, and how that moves a row.
	from, to, slope [4]float32
}

func (w *walk) start(target *Canvas, q *quad, l *level, trim bool) {
	r := &target.Rect
	w.quad = q
	w.left, w.top = max(int(q.left), r.Min.X), max(int(q.top), r.Min.Y)
	w.right, w.bottom = min(int(q.right), r.Max.X), min(int(q.bottom), r.Max.Y)
	if w.trimmed = trim && w.right-w.left > narrowQuad; !w.trimmed {
		return
	}
	directions := func(u, v uint32) [4]float32 {
		a, b := float32(int32(u)), float32(int32(v))
		return [4]float32{a, b, a + b, a - b}
	}
	at, perX, perY := directions(q.at(w.left, w.top)), directions(q.uPerX, q.vPerX), directions(q.uPerY, q.vPerY)
	for i := range at {
		inverse := 1 / (perX[i] + 0.25) // a whole number, so never zero after this
		middle, half := float32((l.middle[i]-at[i])*inverse), float32(l.half[i]*fmath.Abs(inverse))
		w.from[i], w.to[i], w.slope[i] = middle-half+0.9, middle+half+1.1, -perY[i]*inverse
	}
}

// span returns the pixels to draw in a row.
func (w *walk) span(y int) (left, right int) {
	if !w.trimmed {
		return w.left, w.right
	}
	from, to, down := float32(0), float32(w.right-w.left), float32(y-w.top)
	for i := range w.slope {
		shift := float32(w.slope[i] * down)
		from, to = larger(from, w.from[i]+shift), smaller(to, w.to[i]+shift)
	}
	if from >= to {
		return 0, 0
	}
	return w.left + int(from), w.left + int(to)
}

// at returns the word coordinates of a pixel.
func (q *quad) at(x, y int) (u, v uint32) {
	return q.u + uint32(x)*q.uPerX + uint32(y)*q.uPerY, q.v + uint32(x)*q.vPerX + uint32(y)*q.vPerY
}
