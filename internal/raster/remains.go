package raster

import (
	"encoding/binary"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// remains say where erosion leaves anything of a level, so that blocks which are clear or wholly eaten need not be shaded.
//
// A cell is 4x4 texels, and speaks for the eight cells round it too. The first row and column lie
// before the texture. The last lie so far past it that they stand for all that is outside.
type remains struct {
	// lasts is one more than the latest order of erosion in each cell, or 0 if it is clear.
	lasts         []uint16
	columns, rows uint32
}

func newRemains(b *Bitmap, field []uint8) *remains {
	columns, rows := (b.Width+3)/4+3, (b.Height+3)/4+3
	latest, drawn := make([]uint16, columns*rows), make([]uint16, columns*rows)
	for y := range b.Height {
		first := (y/4+1)*columns + 1
		noteRow(latest[first:], drawn[first:], b.Pix[4*y*b.Width:][:4*b.Width], field[y*b.Width:][:b.Width])
	}
	for _, step := range [2]int{1, columns} {
		spreadMost(latest, step)
		spreadMost(drawn, step)
	}
	for i := range latest {
		latest[i] = (latest[i] + 1) * drawn[i]
	}
	return &remains{latest, uint32(columns), uint32(rows)}
}

// noteRow raises each cell's latest order to that of a row of texels, and sets drawn to 1 where they are not clear.
func noteRow(latest, drawn []uint16, pix, orders []uint8) {
	i := 0
	for ; len(orders) >= 4 && len(pix) >= 16; i, orders, pix = i+1, orders[4:], pix[16:] {
		latest[i] = max(latest[i], uint16(orders[0]), uint16(orders[1]), uint16(orders[2]), uint16(orders[3]))
		if binary.LittleEndian.Uint64(pix)|binary.LittleEndian.Uint64(pix[8:]) != 0 {
			drawn[i] = 1
		}
	}
	for x, order := range orders {
		latest[i] = max(latest[i], uint16(order))
		if binary.LittleEndian.Uint32(pix[4*x:]) != 0 {
			drawn[i] = 1
		}
	}
}

// spreadMost raises each value to those a step before and after it.
func spreadMost(values []uint16, step int) {
	for i := range len(values) - step {
		values[i] = max(values[i], values[i+step])
	}
	for i := len(values) - 1; i >= step; i-- {
		values[i] = max(values[i], values[i-step])
	}
}

// serves reports that each pixel of a quad's blocks is within three texels of the block's middle. r may be nil.
func (r *remains) serves(q *quad) bool {
	size := func(step uint32) int64 { return max(int64(int32(step)), -int64(int32(step))) }
	return r != nil && max(3*size(q.uPerX)+size(q.uPerY), 3*size(q.vPerX)+size(q.vPerY)) < 2*3*texelOne
}

// addRemains is addRow for those blocks of a quad of which something may remain.
func (p *pipeline) addRemains(s *shape, y, left, right int32) {
	r, q := s.level.remains, &s.steps
	eaten := uint16(fmath.Clamp(float64(s.threshold)/(fullSample/255)+1, 0, 256))
	// From a word's coordinates at a block's first pixel to a cell's at its middle.
	middle := func(at, perX, perY uint32) uint32 {
		return at + uint32(left&^3)*perX + uint32(y)*perY + uint32(int32(3*perX+perY)>>1) + (4-before)*texelOne
	}
	u, v := middle(q.u, q.uPerX, q.uPerY), middle(q.v, q.vPerX, q.vPerY)
	start := left &^ 3 // of the blocks that are waiting
	for x := start; x < right; x += 4 {
		if r.lasts[min(v>>18, r.rows-1)*r.columns+min(u>>18, r.columns-1)] <= eaten {
			if start < x {
				p.addRow(s, y, start, x, nil)
			}
			start = x + 4
		}
		u, v = u+4*q.uPerX, v+4*q.vPerX
	}
	if start < right {
		p.addRow(s, y, start, right, nil)
	}
}
