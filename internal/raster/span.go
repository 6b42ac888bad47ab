package raster

import "github.com/fxbake/fxbake/internal/base/fmath"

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

func (w *walk) start(target *Canvas, q *quad, l *level) {
	r := &target.Rect
	left, right := max(int(q.left), r.Min.X), min(int(q.right), r.Max.X)
	w.top = max(int(q.top), r.Min.Y)
	w.rows = w.room[:min(int(q.bottom), r.Max.Y)-w.top]
	box := span{int32(left), int32(right)}
	for i := range w.rows {
		w.rows[i] = box
	}
	bands := q.bands(l, left, w.top)
	w.cut(int64(left), bands[0], bands[1])
	if right-left > narrowQuad {
		w.cut(int64(left), bands[2], bands[3])
	}
}

// bands returns the level's octagon, counted from a pixel.
func (q *quad) bands(l *level, x, y int) [4]band {
	signed := func(u, v uint32) (float32, float32) { return float32(int32(u)), float32(int32(v)) }
	u, v := signed(q.at(x, y))
	uPerX, vPerX := signed(q.uPerX, q.vPerX)
	uPerY, vPerY := signed(q.uPerY, q.vPerY)
	return [4]band{
		bandOf(l.middle[0]-u, l.half[0], uPerX, uPerY), bandOf(l.middle[1]-v, l.half[1], vPerX, vPerY),
		bandOf(l.middle[2]-(u+v), l.half[2], uPerX+vPerX, uPerY+vPerY), bandOf(l.middle[3]-(u-v), l.half[3], uPerX-vPerX, uPerY-vPerY),
	}
}

// A band is the pixels between two opposite sides of the octagon, counted from the left of the box's top row.
type band struct{ from, to, perRow float32 }

// bandOf returns where a coordinate that is 0 at the box's first pixel is within half of middle.
func bandOf(middle, half, perX, perY float32) band {
	inverse := 1 / (perX + 0.25) // a whole number, so never zero after this
	middle, half = float32(middle*inverse), float32(half*fmath.Abs(inverse))
	return band{middle - half + 0.99, middle + half + 1.01, float32(-perY * inverse)}
}

// cut keeps the pixels that are in both bands.
func (w *walk) cut(left int64, a, b band) {
	// These fit in 64 bits. Rounding towards zero differs from down only left of the box.
	rows, y := w.rows, float32(0)
	for i, row := range rows {
		shiftA, shiftB := float32(a.perRow*y), float32(b.perRow*y)
		from := min(max(int64(row.left), left+max(int64(a.from+shiftA), int64(b.from+shiftB))), int64(row.right))
		to := max(min(int64(row.right), left+min(int64(a.to+shiftA), int64(b.to+shiftB))), from)
		rows[i], y = span{int32(from), int32(to)}, y+1
	}
}

// at returns the word coordinates of a pixel.
func (q *quad) at(x, y int) (u, v uint32) {
	return q.u + uint32(x)*q.uPerX + uint32(y)*q.uPerY, q.v + uint32(x)*q.vPerX + uint32(y)*q.vPerY
}
