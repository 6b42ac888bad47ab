package volume

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lanes"
)

// A Field has four numbers in each cell, as 16-bit multiples of a unit. So it is small, one
// load brings two cells, and nothing that passes through it can be a slow denormal number.
type Field struct {
	Grid
	Values [][4]int16
	Unit   float32
	// Tiles makes the field repeat. Each side must be the same power of two, and one more cell that is like the first.
	Tiles bool
}

// CellBytes is the memory of a cell of a Field.
const CellBytes = 8

// Most is the largest number of units in a value.
const Most = 32767

// NewField returns a field of zeros.
func NewField(g Grid, unit float32) *Field {
	return &Field{Grid: g, Values: make([][4]int16, g.Cells()), Unit: unit}
}

// Store writes four rows of one length to the cells from an index on. It rounds towards zero, so that what decays gets there.
func (f *Field) Store(at int, rows [4][]float32) {
	cells, scale := f.Values[at:][:len(rows[0])], 1/f.Unit
	done := storeVector(cells, &rows, scale)
	for c, row := range rows {
		for i := done; i < len(cells); i++ {
			cells[i][c] = int16(lanes.Limit(row[i]*scale, -Most, Most))
		}
	}
}

// BlockLength is how many points are read at once: few enough to stay in the nearest cache.
const BlockLength = 256

// A Row is a number for each point of a block.
type Row = [BlockLength]float32

// A Placement takes a point p to p·Scale + Offset, in cells.
type Placement struct {
	Scale  float32
	Offset [3]float32
}

// InCells is the placement of points that are in cells already.
var InCells = Placement{Scale: 1}

// A reading is all that Sample needs of a field.
type reading struct {
	Placement
	values    *[4]int16
	low       float32
	high      [3]float32
	mask      int32 // of a cell's coordinates
	row, slab int32 // cells
	unit      float32
}

// Sample reads the field at the first n points, trilinearly. Past its edges a field is as it is at them.
// The rest of each row of the result is left undefined.
func (f *Field) Sample(into *[4]Row, points *[3]Row, n int, p Placement) {
	const inside, far = 1.0 / 1024, 1 << 20
	r := reading{
		Placement: p, values: &f.Values[:f.Cells()][0], mask: -1, row: int32(f.X), slab: int32(f.SlabCells()), unit: f.Unit,
		high: [3]float32{float32(f.X-1) - inside, float32(f.Y-1) - inside, float32(f.Z-1) - inside},
	}
	if f.Tiles {
		r.low, r.high, r.mask = -far, [3]float32{far, far, far}, int32(f.X-2)
	}
	if sampleVector(into, points, n, &r) {
		return
	}
	for i := range n {
		x, alongX := r.locate(0, points[0][i])
		y, alongY := r.locate(1, points[1][i])
		z, alongZ := r.locate(2, points[2][i])
		cells := f.Values[y*r.slab+z*r.row+x:]
		a, b := (*[2][4]int16)(cells), (*[2][4]int16)(cells[r.row:])
		c, d := (*[2][4]int16)(cells[r.slab:]), (*[2][4]int16)(cells[r.slab+r.row:])
		for v := range into {
			left := fmath.Lerp(between(a[0][v], b[0][v], alongZ), between(c[0][v], d[0][v], alongZ), alongY)
			right := fmath.Lerp(between(a[1][v], b[1][v], alongZ), between(c[1][v], d[1][v], alongZ), alongY)
			into[v][i] = fmath.Lerp(left, right, alongX) * r.unit
		}
	}
}

func between(a, b int16, share float32) float32 { return fmath.Lerp(float32(a), float32(b), share) }

// locate returns the cell before a coordinate, and how far that is towards the next.
func (r *reading) locate(axis int, coordinate float32) (int32, float32) {
	at := lanes.Limit(fmath.MulAdd(coordinate, r.Scale, r.Offset[axis]), r.low, r.high[axis])
	cell := int32(at)
	if float32(cell) > at {
		cell--
	}
	return cell & r.mask, at - float32(cell)
}
