package raster

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// This file has the two steps of bloom that visit every pixel. Package render does the rest, on a coarser grid of cells.

// A Glare is the light above a threshold, in one row of a tile's blocks.
type Glare struct {
	Threshold, Most float32
	Lanes           [TileWidth / 4]uint  // a bit for each pixel that has any
	Light           [TileWidth / 4]Block // of those pixels, with their hues

	blocks []Block
}

// Find measures a row.
func (g *Glare) Find(row []Block) {
	g.blocks, _ = row, g.Lanes[:len(row)] // the assembly checks no bounds
	if g.findSIMD() {
		return
	}
	for i := range row {
		b, lanes := &row[i], uint(0)
		for lane := range 8 {
			peak := math.Float32frombits(uint32(max(ordinal(b.R[lane]), ordinal(b.G[lane]), ordinal(b.B[lane]))))
			if peak > g.Threshold {
				g.Light[i].Set(lane, b.At(lane).Times(fmath.Smaller(peak-g.Threshold, g.Most)/peak))
				lanes |= 1 << lane
			}
		}
		g.Lanes[i] = lanes
	}
}

// ordinal returns an integer that is ordered as light is. Integers are compared in half the time.
func ordinal(light float32) int32 { return int32(math.Float32bits(light)) }

// A CellRow is the cells under one row of a tile's pixels, as red, green and blue, and the rise from each to the next.
type CellRow struct {
	Cells, Rises [3*(TileWidth+1) + 8]float32 // the assembly loads eight at a time
}

// A Stretch is how the pixels of a column of blocks lie between cells.
type Stretch struct {
	first   int      // floats to the cell before the first pixel, from the frame's left
	offsets [8]int32 // from there to each pixel's
	weights lanes    // of the cell after
}

// NewStretch returns that of four pixels, from the cell before each and the weight of the next.
func NewStretch(cells [4]int, weights [4]float32) Stretch {
	s := Stretch{first: 3 * cells[0]}
	for lane := range 8 {
		s.offsets[lane], s.weights[lane] = int32(3*cells[lane&3]-s.first), weights[lane&3]
	}
	return s
}

type stretchJob struct {
	blocks       []Block
	stretches    []Stretch
	upper, lower *CellRow
	origin       int // floats to the frame's left, from the rows' start
}

// AddStretched adds cells to a row of blocks, interpolating. The rows of cells start with the first pixel's.
func AddStretched(blocks []Block, stretches []Stretch, upper, lower *CellRow) {
	job := stretchJob{blocks, stretches[:len(blocks)], upper, lower, -stretches[0].first}
	if job.addSIMD() {
		return
	}
	for n := range blocks {
		b, s := &blocks[n], &stretches[n]
		for lane, weight := range s.weights[:4] {
			i := job.origin + s.first + int(s.offsets[lane])
			b.R[lane] += fmath.MulAdd(upper.Rises[i], weight, upper.Cells[i])
			b.G[lane] += fmath.MulAdd(upper.Rises[i+1], weight, upper.Cells[i+1])
			b.B[lane] += fmath.MulAdd(upper.Rises[i+2], weight, upper.Cells[i+2])
			b.R[lane+4] += fmath.MulAdd(lower.Rises[i], weight, lower.Cells[i])
			b.G[lane+4] += fmath.MulAdd(lower.Rises[i+1], weight, lower.Cells[i+1])
			b.B[lane+4] += fmath.MulAdd(lower.Rises[i+2], weight, lower.Cells[i+2])
		}
	}
}
