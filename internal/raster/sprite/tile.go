package sprite

import (
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// tiling lists the sprites that are made to repeat, and whether they do so across and down.
var tiling = map[string][2]bool{
	"noise": {true, true}, "cells": {true, true}, "streaks": {true, true}, "caustic": {true, true}, "hex": {true, true},
	"fade": {true, false}, "band": {true, false},
}

// Tiles are smooth, and are repeated, so they need no more pixels than mostTileSide. Those under detailedSide are shrunk from that.
const detailedSide, mostTileSide = 256, 512

// tile returns a drawer of a white tile. Its x and y run from 0 to 1, with y down, and erosion takes the lowest order first.
func tile(at func(x, y float64) (alpha, order float64)) func(side, variant int) *raster.Bitmap {
	draw := func(side int) *raster.Bitmap {
		b, orders := newBitmap(side), make([]float32, side*side)
		for i := range orders {
			alpha, order := at((float64(i%side)+0.5)/float64(side), (float64(i/side)+0.5)/float64(side))
			put(b, i, toByte(alpha), toByte(alpha))
			orders[i] = float32(order)
		}
		b.Field = noise.Equalize(orders, []uint8{1}, 0)
		return b
	}
	detailed := sync.OnceValue(func() *raster.Bitmap { return draw(detailedSide) })
	return func(side, _ int) *raster.Bitmap {
		if side > detailedSide {
			return draw(side)
		}
		return detailed().Resized(side, side)
	}
}

// An octave is noise that repeats, with some features across and down the tile.
type octave struct {
	across, down int
	strength     float64
}

func octaves(name string, all ...octave) func(x, y float64) float64 {
	lattices := sync.OnceValue(func() (made []noise.Lattice) {
		for i, o := range all {
			made = append(made, noise.NewLattice(variantKey(name, i), o.across, o.down))
		}
		return made
	})
	return func(x, y float64) (sum float64) {
		for i, lattice := range lattices() {
			shift := mul(float64(i), 0.137) // so that the lattices do not line up
			sum = fmath.MulAdd(lattice.At(x+shift, y+shift), all[i].strength, sum)
		}
		return sum
	}
}

var (
	clouds       = octaves("noise", octave{3, 3, 0.5}, octave{5, 5, 0.45}, octave{11, 11, 0.24}, octave{23, 23, 0.1})
	strands      = octaves("streaks", octave{2, 5, 0.5}, octave{2, 13, 0.45}, octave{3, 31, 0.32})
	bendX, bendY = octaves("bend x", octave{5, 5, 0.035}), octaves("bend y", octave{5, 5, 0.035})
)

func noiseTile(x, y float64) (alpha, order float64) {
	v := clouds(x, y)
	return fmath.MulAdd(v, 0.72, 0.5), v
}

func streaksTile(x, y float64) (alpha, order float64) {
	v := strands(x, y)
	return fmath.Smoothstep(-0.55, 0.75, v), v
}

const cellsAcross = 5

var cellCenters = sync.OnceValue(func() (centers [cellsAcross][cellsAcross]point) {
	d := dice{variantKey("cells", 0)}
	for i := range cellsAcross * cellsAcross {
		centers[i/cellsAcross][i%cellsAcross] = point{d.roll(0.12, 0.88), d.roll(0.12, 0.88)}
	}
	return centers
})

// nearestCells returns the distances to the three nearest centres, in cells.
func nearestCells(x, y float64) (first, second, third float64) {
	x, y = mul(x+1, cellsAcross), mul(y+1, cellsAcross)
	first, second, third = 9, 9, 9
	for i := range 9 {
		column, row := int(x)+i%3-1, int(y)+i/3-1
		center := cellCenters()[row%cellsAcross][column%cellsAcross]
		d := squared(float64(column)+center.x-x) + squared(float64(row)+center.y-y)
		first, second, third = min(first, d), min(second, max(first, d)), min(third, max(second, d))
	}
	return math.Sqrt(first), math.Sqrt(second), math.Sqrt(third)
}

func cellsTile(x, y float64) (alpha, order float64) {
	first, second, _ := nearestCells(x, y)
	alpha = fmath.Dot2(fmath.Smoothstep(-0.1, 0.6, second-first), 0.55, 1-first, 0.55) - 0.08
	return alpha, fmath.MulAdd(alpha, 1.6, -0.8)
}

// causticTile is brightest where three cells meet, which rounds the holes of the net.
func causticTile(x, y float64) (alpha, order float64) {
	first, second, third := nearestCells(x+bendX(x, y), y+bendY(x, y))
	gap := (second - first + 0.02) * (third - first + 0.06) / (second + third - first - first + 0.08)
	alpha = 1.05 / fmath.MulAdd(squared(gap), 420, 1)
	return alpha, fmath.MulAdd(gap, -3, 0.95)
}

// hexTile has seven hexagons across and eight down, which are regular to 1%. They erode one by one.
func hexTile(x, y float64) (alpha, order float64) {
	const across, down, rowHeight = 7, 8, 0.8660254
	x, y = mul(x, across), mul(y, down)
	nearest, cell := math.Inf(1), 0
	for row := int(y); row <= int(y)+1; row++ {
		shifted := fmath.MulAdd(float64(row%2), 0.5, x)
		column := math.Floor(shifted + 0.5)
		dx, dy := math.Abs(shifted-column), mul(math.Abs(y-float64(row)), rowHeight)
		if d := max(dx, fmath.Dot2(dx, 0.5, dy, rowHeight)); d < nearest {
			nearest, cell = d, row%down*across+int(column)%across
		}
	}
	line, sheen := fmath.Smoothstep(0.44, 0.485, nearest), fmath.Smoothstep(0.15, 0.5, nearest)
	return fmath.Dot2(line, 0.68, squared(sheen), 0.24) + 0.08, fmath.Dot2(variantKey("hex", cell).Signed(), 0.8, nearest, -0.3)
}

func fadeTile(_, y float64) (alpha, order float64) {
	return fmath.Smoothstep(0, 1, y), fmath.MulAdd(y, 2, -1)
}

func bandTile(_, y float64) (alpha, order float64) {
	depth := min(y, 1-y)
	return fmath.Smoothstep(0, 0.45, depth), fmath.MulAdd(depth, 4, -1)
}
