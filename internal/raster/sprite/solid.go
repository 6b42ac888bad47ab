package sprite

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// The sprites in this file have a crisp outline, found from each pixel's depth within it.

func disc(x, y, pixel float64) float64 { return inside(1-fmath.Hypot(x, y), pixel) }

func square(_, _, _ float64) float64 { return 1 }

func ring(x, y, pixel float64) float64 { return inside(0.05-math.Abs(fmath.Hypot(x, y)-0.91), pixel) }

func plus(x, y, pixel float64) float64 {
	const rounding = 0.12
	along, across := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	return inside(rounding-fmath.Hypot(max(along-0.82, 0), max(across-0.18, 0)), pixel)
}

func needle(x, y, pixel float64) float64 {
	const widest = 0.45
	width := fmath.Clamp(min((x+0.97)/(0.97+widest), (0.97-x)/(0.97-widest)), 0, 1)
	width = mul(mul(0.9, width), fmath.MulAdd(width, -0.4, 1.4))
	return inside(width-math.Abs(y), pixel) - inside(-width-math.Abs(y), pixel)
}

func heart(side, _ int) *raster.Bitmap {
	// Two half circles on the upper sides of a square that stands on a corner.
	const radius, lobeX, lobeY = 0.55, 0.389, 0.307
	pixel := pixelOf(side)
	return paint(side, func(x, y float64) texel {
		p := point{math.Abs(x) - lobeX, y - lobeY}.turned(-45)
		depth := radius - fmath.Hypot(max(p.x, 0), min(p.y, 0))
		if p.x > 0 {
			depth = radius - fmath.Hypot(p.x, p.y)
		}
		shine := point{x + 0.52, y - 0.5}.turned(-45)
		grey := fmath.Dot2(fmath.Smoothstep(1.3, 0.1, fmath.Hypot(x+0.2, y-0.3)), 0.3, fmath.Smoothstep(0, 0.12, depth), 0.08) + 0.42
		grey = fmath.Lerp(grey, 1, fmath.Smoothstep(1, 0.75, fmath.Hypot(shine.x/0.24, shine.y/0.13)))
		return texel{grey, inside(depth, pixel), depth - 0.3}
	})
}

func droplet(side, _ int) *raster.Bitmap {
	const head, reach = 0.48, 0.48 // the centre of the round end, and its radius along x
	pixel := pixelOf(side)
	return paint(side, func(x, y float64) texel {
		depth := mul(1-fmath.Hypot((x-head)/reach, y/0.92), 0.7)
		if x < head {
			t := max((x+0.97)/(head+0.97), 0)
			depth = mul(fmath.MulAdd(0.92, fmath.Smoothstep(-0.25, 1, t)-mul(0.104, 1-t), -math.Abs(y)), 0.76)
			depth = min(depth, x+0.96)
		}
		shine := fmath.Smoothstep(1, 0.7, fmath.Hypot((x-0.52)/0.22, (y-0.4)/0.24))
		return texel{fmath.Lerp(fmath.MulAdd(y, 0.12, 0.76), 1, shine), inside(depth, pixel), depth - 0.3}
	})
}

func leaf(side, variant int) *raster.Bitmap {
	pixel := pixelOf(side)
	return paint(side, func(x, y float64) texel {
		y -= mul(0.16, squared(x)-0.4)
		t := fmath.Clamp((x+0.68)/1.64, 0, 1)
		off := math.Abs(y)
		veins := fmath.Dot2(t, 5, off, -1.5)
		veins -= math.Floor(veins)
		width := mul(mul(2.15, fmath.Pow(t, 0.62)), mul(1-t, fmath.MulAdd(t, -0.15, 1.1)))
		if variant == 1 { // toothed
			teeth := mul(t, 6)
			width = mul(width, fmath.MulAdd(teeth-math.Floor(teeth), 0.26, 0.84))
		}
		stalk := min(0.04-off, x+0.96, -x)
		grey := fmath.Lerp(0.74, 0.92, inside(y, pixel)) + mul(0.1, off)
		grey = fmath.Lerp(grey, 0.55, max(inside(mul(0.045, 1-t)-off, pixel), mul(0.55, bump((veins-0.5)/0.09))))
		blade := inside(width-off, mul(pixel, 1.5)) - inside(-width-off, mul(pixel, 1.5))
		return texel{grey, max(blade, inside(stalk, pixel)), width - off - 0.4}
	})
}

func splat(side, variant int) *raster.Bitmap {
	key := variantKey("splat", variant)
	type blob struct {
		point
		radius float64
	}
	d, blobs := dice{key}, []blob{{radius: 0.56}}
	for i := range 9 {
		heading, reach := d.roll(-16, 16)+float64(40*i), d.roll(0.42, 0.82)
		for r := 0.3; r < reach; r += 0.055 {
			blobs = append(blobs, blob{polar(r, heading), fmath.Lerp(0.17, 0.045, min((r-0.3)/0.3, 1))})
		}
		blobs = append(blobs, blob{polar(reach, heading), d.roll(0.09, 0.16)}, blob{polar(d.roll(0.65, 0.88), heading+20), d.roll(0.04, 0.1)})
	}
	// Blobs add up, so that near ones run together.
	liquid := newGridByRows(min(side, 256), func(row, xs []float64, y float64) {
		clear(row)
		for _, b := range blobs {
			for i := 0; i < len(row) && math.Abs(y-b.y) <= b.radius; i++ {
				if r2 := squared(xs[i]-b.x) + squared(y-b.y); r2 < squared(b.radius) {
					row[i] += squared(1 - r2/squared(b.radius))
				}
			}
		}
	})
	holes := newGrid(48, func(x, y float64) float64 { return noise.Gradient(key, mul(x, 4), mul(y, 4)) }).scan(side, 0)
	pixel := pixelOf(side)
	middle, right, above := liquid.scan(side, 0), liquid.scan(side, pixel), liquid.scan(side, 0)
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		levels, toRight, toAbove, gaps := middle.row(y), right.row(y), above.row(y+pixel), holes.row(y)
		for i, x := range xs {
			here := float64(levels[i])
			slope := fmath.Hypot(float64(toRight[i])-here, float64(toAbove[i])-here)
			row[i] = texel{1, inside(here-0.25, slope+1e-6), fmath.Dot2(float64(gaps[i]), 0.45, fmath.Hypot(x, y), 0.9) - 0.4}
		}
	})
}
