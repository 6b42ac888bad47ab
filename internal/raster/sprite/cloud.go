package sprite

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

const billowVariants = 4

// Smoke and fire share their billows, as most effects need both.
var billows, mistWisps, flameSways, flameLicks gridCache

// billow returns the relief of a ball of cloud with bulges on its bulges, from about -0.5 to 0.5.
func billow(side, variant int) *grid {
	side = min(side, 512)
	return billows.get(variant, side, func() *grid { return newBillow(variantKey("fireball", variant), side) })
}

func newBillow(key fmath.Key, side int) *grid {
	cells := side * 3 / 4
	bend := func(key fmath.Key) *scan {
		g := newGrid(16, func(x, y float64) float64 { return noise.Gradient(key, mul(x, 2.2), mul(y, 2.2)) })
		return g.scanAt(gridLines(cells), 0)
	}
	bendX, bendY, tile := bend(key.With(1)), bend(key.With(2)), lumps()
	shiftX, shiftY := key.With(3).Signed(), key.With(4).Signed()
	octaves := 3
	if side > 128 {
		octaves = 4
	}
	return newGridByRows(cells, func(row, xs []float64, y float64) {
		bentX, bentY := bendX.row(y), bendY.row(y)
		for i, x := range xs {
			r2 := fmath.Dot2(x, x, y, y)
			if r2 > 1.02 {
				row[i] = -0.5
				continue
			}
			// Bulges crowd towards the rim, as they would on a ball.
			scale := fmath.MulAdd(r2, 0.1, 0.37)
			u, v := fmath.Dot2(x, scale, float64(bentX[i]), 0.035), fmath.Dot2(y, scale, float64(bentY[i]), 0.035)
			row[i] = tile.sum(u+shiftX, v+shiftY, octaves)
		}
	})
}

// withinBillow returns the relief that shows, and how far (x, y) is within the lumpy outline.
func withinBillow(x, y float64, height float32) (relief, depth float64) {
	r := fmath.Hypot(x, y)
	if r >= 0.97 {
		return -0.5, -0.3
	}
	return float64(height), min(fmath.MulAdd(float64(height), 0.36, 0.83), 0.97) - r
}

func smoke(side, variant int) *raster.Bitmap {
	here, above := billow(side, variant).scan(side, 0), billow(side, variant).scan(side, -0.025)
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		heights, heightsAbove := here.row(y), above.row(y+0.07)
		for i, x := range xs {
			relief, depth := withinBillow(x, y, heights[i])
			row[i] = texel{order: fmath.Dot2(relief, 0.75, depth, 0.9) - 0.3}
			if depth > 0 {
				lit := relief - float64(heightsAbove[i]) // a place is lit if the cloud just above it is lower
				row[i].grey = fmath.Dot2(lit, 0.5, relief, 0.24) + fmath.Dot2(y, 0.24, x, -0.06) + 0.72
				row[i].alpha = fmath.Smoothstep(0, 0.2, depth)
			}
		}
	})
}

func fireball(side, variant int) *raster.Bitmap {
	here := billow(side, variant).scan(side, 0)
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		for i, height := range here.row(y) {
			relief, depth := withinBillow(xs[i], y, height)
			row[i] = texel{order: fmath.Dot2(relief, 1, depth, 0.55) - 0.2}
			if depth > 0 {
				row[i].grey = fmath.Dot2(relief, 0.66, fmath.Smoothstep(-0.25, 0.7, depth), 0.3) + 0.52
				row[i].alpha = fmath.Smoothstep(0, 0.28, depth)
			}
		}
	})
}

func mist(side, variant int) *raster.Bitmap {
	key, cells := variantKey("mist", variant), min(side/2, 128)
	wisps := mistWisps.get(variant, cells, func() *grid {
		bend := newGrid(24, func(x, y float64) float64 { return noise.Gradient(key, mul(x, 1.7), mul(y, 1.7)) })
		grain := noise.NewFractal(key, 4)
		return newGrid(cells, func(x, y float64) float64 {
			return grain.At(fmath.Dot2(x, 1.9, bend.at(x, y), 0.55), fmath.Dot2(y, 1.9, bend.at(y, -x), 0.55))
		})
	}).scan(side, 0)
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		for i, value := range wisps.row(y) {
			body, wisp := fmath.Smoothstep(0.98, 0.1, fmath.Hypot(xs[i], y)), float64(value)
			alpha := mul(body, fmath.Smoothstep(-0.5, 1.1, fmath.MulAdd(body, 0.45, wisp)))
			row[i] = texel{1, alpha, fmath.Dot2(wisp, 0.8, body, 0.5) - 0.25}
		}
	})
}

func flameGrids(variant, cells int) (sway, licks *grid) {
	key := variantKey("flame", variant)
	sway = flameSways.get(variant, cells, func() *grid {
		grain := noise.NewFractal(key, 2)
		return newGrid(cells, func(x, y float64) float64 { return grain.At(mul(x, 1.5), mul(y, 0.9)) })
	})
	return sway, flameLicks.get(variant, cells, func() *grid {
		grain := noise.NewFractal(key.With(9), 2)
		return newGrid(cells, func(x, y float64) float64 { return grain.At(mul(x, 1.1), fmath.Dot2(y, 2.6, sway.at(x, y), 1.5)) })
	})
}

// A flameColumn is what all rows of a flame share at one x.
type flameColumn struct{ swaying, behind, burnt, tearing, room float64 }

func flame(side, variant int) *raster.Bitmap {
	const widest = -0.45
	// room keeps the fuel off the border.
	room := func(at float64) float64 { return mul(0.97-math.Abs(at), 2) }
	columns := make([]flameColumn, side)
	for i, x := range centers(side) {
		up := fmath.Clamp((x-widest)/(0.97-widest), 0, 1)
		columns[i] = flameColumn{
			swaying: fmath.MulAdd(up, 0.7, 0.1), behind: min(x-widest, 0) / 0.5, burnt: mul(up, fmath.MulAdd(up, 0.05, 1)),
			tearing: fmath.MulAdd(mul(up, 1.15-up), 1.9, 0.12), room: room(x),
		}
	}
	swayGrid, licksGrid := flameGrids(variant, min(side/2, 128))
	swayScan, licksScan := swayGrid.scan(side, 0), licksGrid.scan(side, 0)
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		sway, licks, rowRoom := swayScan.row(y), licksScan.row(y), room(y)
		for i, x := range xs {
			c := &columns[i]
			across := fmath.MulAdd(float64(sway[i]), c.swaying, y) / 0.8
			// fuel is 1 at the root and 0 on the outline, which the licks tear more towards the tip.
			fuel := fmath.MulAdd(float64(licks[i]), c.tearing, 1-fmath.Hypot(c.behind, across)-c.burnt)
			if fuel > c.room || fuel > rowRoom {
				fuel = min(c.room, rowRoom)
			}
			row[i] = texel{fmath.MulAdd(fuel, 0.75, 0.36), fmath.Smoothstep(0, 0.24, fuel), fmath.Dot2(fuel, 1.1, x, 0.25) - 0.4}
		}
	})
}
