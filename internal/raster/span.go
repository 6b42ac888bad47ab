package raster

import (
	"math"

	"github.com/fxbake/fxbake/internal/fmath"
)

// A walk steps down the rows of a quad within a canvas, skipping pixels outside its level's octagon.
type walk struct {
	quad                     *quad
	left, top, right, bottom int
	sides                    []sidePair
	room                     [4]sidePair
	run                      run
}

// A sidePair is where two opposite sides of an octagon cross a walk's top row, from its left, and how that moves a row.
type sidePair struct{ from, to, slope float32 }

// narrowQuad is the width in pixels up to which the octagon's diagonal sides cost more than they save.
const narrowQuad = 12

func (w *walk) start(target *Canvas, q *quad, l *level, trim bool) {
	r := &target.Rect
	w.quad = q
	w.left, w.top = max(int(q.left), r.Min.X), max(int(q.top), r.Min.Y)
	w.right, w.bottom = min(int(q.right), r.Max.X), min(int(q.bottom), r.Max.Y)
	if w.sides = w.room[:0]; !trim {
		return
	}
	add := func(at, perX, perY float32) {
		i := len(w.sides)
		inverse := 1 / (perX + 0.25) // a whole number, so never zero after this
		middle, half := float32((l.middle[i]-at)*inverse), float32(l.half[i]*fmath.Abs(inverse))
		w.sides = append(w.sides, sidePair{middle - half + 0.99, middle + half + 1.01, -perY * inverse})
	}
	signed := func(u, v uint32) (float32, float32) { return float32(int32(u)), float32(int32(v)) }
	u, v := signed(q.at(w.left, w.top))
	uPerX, vPerX := signed(q.uPerX, q.vPerX)
	uPerY, vPerY := signed(q.uPerY, q.vPerY)
	add(u, uPerX, uPerY)
	add(v, vPerX, vPerY)
	if w.right-w.left > narrowQuad {
		add(u+v, uPerX+vPerX, uPerY+vPerY)
		add(u-v, uPerX-vPerX, uPerY-vPerY)
	}
}

// span returns the pixels to draw in a row. As signed integers, floats compare rightly
// with any that is not negative, and need no branch for it.
func (w *walk) span(y int) (left, right int) {
	bits := func(x float32) int32 { return int32(math.Float32bits(x)) }
	from, to, down := int32(0), bits(float32(w.right-w.left)), float32(y-w.top)
	for i := range w.sides {
		s := &w.sides[i]
		shift := float32(s.slope * down)
		from, to = max(from, bits(s.from+shift)), min(to, bits(s.to+shift))
	}
	to = max(to, 0)
	pixel := func(bits int32) int { return w.left + int(math.Float32frombits(uint32(bits))) }
	return pixel(min(from, to)), pixel(to)
}

// at returns the word coordinates of a pixel.
func (q *quad) at(x, y int) (u, v uint32) {
	return q.u + uint32(x)*q.uPerX + uint32(y)*q.uPerY, q.v + uint32(x)*q.vPerX + uint32(y)*q.vPerY
}
