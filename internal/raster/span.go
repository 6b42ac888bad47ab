package raster

import "github.com/fxbake/fxbake/internal/fmath"

// A walk is the rows of a quad within a canvas, without the pixels outside its level's octagon.
type walk struct {
	top  int
	rows []span
	room [TileHeight]span
}

// A span is the pixels of a row to draw.
type span struct{ left, right int32 }

// narrowQuad is the width in pixels up to which the octagon's diagonal sides cost more than they save.
const narrowQuad = 12

func (w *walk) start(target *Canvas, q *quad, l *level, trim bool) {
	r := &target.Rect
	left, right := max(int(q.left), r.Min.X), min(int(q.right), r.Max.X)
	w.top = max(int(q.top), r.Min.Y)
	w.rows = w.room[:min(int(q.bottom), r.Max.Y)-w.top]
	for i := range w.rows {
		w.rows[i] = span{int32(left), int32(right)}
	}
	if !trim {
		return
	}
	signed := func(u, v uint32) (float32, float32) { return float32(int32(u)), float32(int32(v)) }
	u, v := signed(q.at(left, w.top))
	uPerX, vPerX := signed(q.uPerX, q.vPerX)
	uPerY, vPerY := signed(q.uPerY, q.vPerY)
	w.cut(int32(left), l.middle[0]-u, l.half[0], uPerX, uPerY)
	w.cut(int32(left), l.middle[1]-v, l.half[1], vPerX, vPerY)
	if right-left > narrowQuad {
		w.cut(int32(left), l.middle[2]-(u+v), l.half[2], uPerX+vPerX, uPerY+vPerY)
		w.cut(int32(left), l.middle[3]-(u-v), l.half[3], uPerX-vPerX, uPerY-vPerY)
	}
}

// cut keeps the pixels between two opposite sides of the octagon: where a coordinate
// that is 0 at the top row's pixel `left` is within half of middle.
func (w *walk) cut(left int32, middle, half, perX, perY float32) {
	inverse := 1 / (perX + 0.25) // a whole number, so never zero after this
	middle, half = float32(middle*inverse), float32(half*fmath.Abs(inverse))
	from, to, slope := middle-half+0.99, middle+half+1.01, float32(-perY*inverse)
	// These fit in 64 bits. Rounding towards zero differs from down only left of the box.
	for i := range w.rows {
		row, shift := &w.rows[i], float32(slope*float32(i))
		row.left = int32(min(max(int64(row.left), int64(left)+int64(from+shift)), int64(row.right)))
		row.right = int32(max(min(int64(row.right), int64(left)+int64(to+shift)), int64(row.left)))
	}
}

// at returns the word coordinates of a pixel.
func (q *quad) at(x, y int) (u, v uint32) {
	return q.u + uint32(x)*q.uPerX + uint32(y)*q.uPerY, q.v + uint32(x)*q.vPerX + uint32(y)*q.vPerY
}
