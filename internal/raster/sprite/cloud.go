package sprite

import (
	"math"
	"math/bits"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// A billow is a ball of cloud with bulges on its bulges.
type billow struct {
	// relief is the height of the bulges, from about -0.5 to 0.5.
	relief *grid
}

const billowVariants = 4

// billows are by variant, and then by doublings of the side. Smoke and fire share them, as most effects need both.
var billows = func() (table [billowVariants][4]func() billow) {
	for variant := range table {
		for doublings := range table[variant] {
			table[variant][doublings] = sync.OnceValue(func() billow { return newBillow(variantKey("fireball", variant), leastSide<<doublings) })
		}
	}
	return table
}()

func billowFor(side, variant int) billow {
	return billows[variant][min(bits.Len(uint(side/leastSide)), len(billows[variant]))-1]()
}

func newBillow(key fmath.Key, side int) billow {
	tile := lumps()
	bendX := newGrid(16, func(x, y float64) float64 { return noise.Gradient(key.With(1), mul(x, 2.2), mul(y, 2.2)) })
	bendY := newGrid(16, func(x, y float64) float64 { return noise.Gradient(key.With(2), mul(x, 2.2), mul(y, 2.2)) })
	shiftX, shiftY := key.With(3).Signed(), key.With(4).Signed()
	octaves := 3
	if side > 128 {
		octaves = 4
	}
	return billow{newGrid(side*3/4, func(x, y float64) float64 {
		r2 := fmath.Dot2(x, x, y, y)
		if r2 > 1.02 {
			return -0.5
		}
		// Bulges crowd towards the rim, as they would on a ball.
		scale := fmath.MulAdd(r2, 0.1, 0.37)
		u := fmath.Dot2(x, scale, bendX.at(x, y), 0.035) + shiftX
		v := fmath.Dot2(y, scale, bendY.at(x, y), 0.035) + shiftY
		sum, strength := 0.0, 0.72
		for range octaves {
			height := tile.tiled(u, v)
			sum = fmath.MulAdd(height, strength, sum)
			u, v, strength = fmath.Dot2(u, 1.8, v, -1.4), fmath.Dot2(u, 1.4, v, 1.8), mul(strength, 0.5)
		}
		return sum
	})}
}

// at returns the relief, and how far (x, y) is within the lumpy outline.
func (b billow) at(x, y float64) (relief, depth float64) {
	r := fmath.Hypot(x, y)
	if r >= 0.97 {
		return -0.5, -0.3
	}
	relief = b.relief.at(x, y)
	return relief, min(fmath.MulAdd(relief, 0.36, 0.83), 0.97) - r
}

func smoke(side, variant int) *raster.Bitmap {
	b := billowFor(side, variant)
	return paint(side, func(x, y float64) texel {
		relief, depth := b.at(x, y)
		order := fmath.Dot2(relief, 0.75, depth, 0.9) - 0.3
		if depth <= 0 {
			return texel{order: order}
		}
		// A place is lit if the cloud just above it is lower.
		lit := relief - b.relief.at(x-0.025, y+0.07)
		grey := fmath.Dot2(lit, 0.5, relief, 0.24) + fmath.Dot2(y, 0.24, x, -0.06) + 0.72
		return texel{grey, fmath.Smoothstep(0, 0.2, depth), order}
	})
}

func fireball(side, variant int) *raster.Bitmap {
	b := billowFor(side, variant)
	return paint(side, func(x, y float64) texel {
		relief, depth := b.at(x, y)
		order := fmath.Dot2(relief, 1, depth, 0.55) - 0.2
		if depth <= 0 {
			return texel{order: order}
		}
		heat := fmath.Dot2(relief, 0.66, fmath.Smoothstep(-0.25, 0.7, depth), 0.3) + 0.52
		return texel{heat, fmath.Smoothstep(0, 0.28, depth), order}
	})
}

func mist(side, variant int) *raster.Bitmap {
	key := variantKey("mist", variant)
	bend := newGrid(24, func(x, y float64) float64 { return noise.Gradient(key, mul(x, 1.7), mul(y, 1.7)) })
	wisps := newGrid(min(side/2, 128), func(x, y float64) float64 {
		return noise.Fractal(key, fmath.Dot2(x, 1.9, bend.at(x, y), 0.55), fmath.Dot2(y, 1.9, bend.at(y, -x), 0.55), 4)
	})
	return paint(side, func(x, y float64) texel {
		body, wisp := fmath.Smoothstep(0.98, 0.1, fmath.Hypot(x, y)), wisps.at(x, y)
		alpha := mul(body, fmath.Smoothstep(-0.5, 1.1, fmath.MulAdd(body, 0.45, wisp)))
		return texel{1, alpha, fmath.Dot2(wisp, 0.8, body, 0.5) - 0.25}
	})
}

func flame(side, variant int) *raster.Bitmap {
	key := variantKey("flame", variant)
	cells := min(side/2, 128)
	sway := newGrid(cells, func(x, y float64) float64 { return noise.Fractal(key, mul(x, 1.5), mul(y, 0.9), 2) })
	licks := newGrid(cells, func(x, y float64) float64 {
		return noise.Fractal(key.With(9), mul(x, 1.1), fmath.Dot2(y, 2.6, sway.at(x, y), 1.5), 2)
	})
	return paint(side, func(x, y float64) texel {
		const widest = -0.45
		up := fmath.Clamp((x-widest)/(0.97-widest), 0, 1)
		across := fmath.MulAdd(sway.at(x, y), fmath.MulAdd(up, 0.7, 0.1), y) / 0.8
		// fuel is 1 at the root and 0 on the outline, which the licks tear more towards the tip.
		fuel := 1 - fmath.Hypot(min(x-widest, 0)/0.5, across) - mul(up, fmath.MulAdd(up, 0.05, 1))
		fuel = fmath.MulAdd(licks.at(x, y), fmath.MulAdd(mul(up, 1.15-up), 1.9, 0.12), fuel)
		fuel = min(fuel, mul(0.97-max(math.Abs(x), math.Abs(y)), 2))
		return texel{fmath.MulAdd(fuel, 0.75, 0.36), fmath.Smoothstep(0, 0.24, fuel), fmath.Dot2(fuel, 1.1, x, 0.25) - 0.4}
	})
}
