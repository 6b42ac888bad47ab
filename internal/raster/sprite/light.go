package sprite

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// The sprites in this file are made of light: white, with all their shape in alpha.

func glow(x, y, _ float64) float64 {
	r2 := fmath.Dot2(x, x, y, y)
	window := max(1-r2, 0)
	return window * window / fmath.MulAdd(r2, 7, 1)
}

func dot(x, y, pixel float64) float64 {
	// Stopping a pixel short keeps the border clear, which is the quickest to draw.
	return 1 - fmath.Hypot(x, y)/(1-float64(pixel/2))
}

func beam(_, y, _ float64) float64 { return bump(y) }

func streak(x, y, _ float64) float64 {
	const head = 0.6
	along := fmath.Smoothstep(-1, head, x)
	if x > head {
		along = fmath.Smoothstep(1, head, x)
	}
	return bump(y/fmath.MulAdd(along, 0.6, 0.4)) * along
}

func sparkle(x, y, pixel float64) float64 {
	along, across := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	left := max(0.97-along, 0)
	width := fmath.Dot2(0.3, squared(squared(left)), 0.035, left)
	// Where an arm is thinner than a pixel, it dims.
	arms := inside(width-across, pixel) - inside(-width-across, pixel)
	return fmath.Lerp(mul(0.55, glow(mul(x, 1.5), mul(y, 1.5), 0)), 1, arms)
}

func halo(x, y, _ float64) float64 {
	off := fmath.Hypot(x, y) - 0.84
	return max(mul(1.15, bump(off/0.14))/(1+squared(off/0.028)), mul(0.3, bump(off/0.14)))
}

// spokes are noise of about -1..1 that depends only on direction.
type spokes struct {
	noise.Walker
	radius float64 // of a circle with room for them all
}

func newSpokes(key fmath.Key, count float64) *spokes {
	return &spokes{noise.NewWalker(key), count / (2 * math.Pi)}
}

// towards returns the noise for (x, y), which is at radius r.
func (s *spokes) towards(x, y, r float64) float64 {
	scale := s.radius / fmath.Clamp(r, 1e-6, 2)
	return s.At(mul(x, scale), mul(y, scale))
}

func rays(side, variant int) *raster.Bitmap {
	key := variantKey("rays", variant)
	broad, fine := newSpokes(key, 17), newSpokes(key, 47)
	return paint(side, func(x, y float64) texel {
		r := fmath.Hypot(x, y)
		if r >= 1 {
			return texel{order: -1}
		}
		shaft := fmath.Smoothstep(-0.25, 0.75, fmath.Dot2(0.7, broad.towards(x, y, r), 0.55, fine.towards(x, y, r)))
		reach := max(1-r/fmath.Lerp(0.4, 0.98, shaft), 0)
		alpha := fmath.MulAdd(reach, fmath.Lerp(reach, 1, shaft), mul(0.3, bump(r/0.3)))
		return texel{1, alpha, alpha - 0.5}
	})
}

func shock(side, _ int) *raster.Bitmap {
	key, pixel := variantKey("shock", 0), pixelOf(side)
	broad, fine := newSpokes(key, 19), newSpokes(key, 70)
	return paint(side, func(x, y float64) texel {
		r := fmath.Hypot(x, y)
		depth := 0.96 - r
		if depth < -0.04 || depth > 0.5 {
			return texel{order: -1}
		}
		fray := fmath.Dot2(0.6, broad.towards(x, y, r), 0.4, fine.towards(x, y, r))
		wake := fmath.Clamp(1-depth/fmath.MulAdd(fray, 0.17, 0.32), 0, 1)
		alpha := fmath.Dot2(0.6, squared(wake), 0.4, fmath.Smoothstep(0.07, 0.015, depth))
		return texel{1, alpha * inside(depth, max(pixel, 0.016)), fmath.Dot2(fray, 0.3, depth, -4) + 0.6}
	})
}

func swirl(side, _ int) *raster.Bitmap {
	key := variantKey("swirl", 0)
	fractal, strands := noise.NewFractal(key, 3), newSpokes(key, 22)
	grain := newGrid(96, func(x, y float64) float64 { return fractal.At(mul(x, 4), mul(y, 4)) })
	return paint(side, func(x, y float64) texel {
		r := fmath.Hypot(x, y)
		if r >= 1 {
			return texel{order: -1}
		}
		// Unwinding a logarithmic spiral leaves the arms along the x axis.
		straight := point{x, y}.turned(mul(170, fmath.Log(r+0.08)))
		arm := squared(straight.x / r)
		streaks := fmath.Dot2(0.35, strands.towards(straight.x, straight.y, r), 0.5, grain.at(x, y))
		alpha := mul(fmath.Lerp(0.08, 0.9, squared(arm)), 1+streaks)
		alpha = mul(fmath.Lerp(alpha, 1, bump(r/0.22)), fmath.Smoothstep(0.98, 0.35, r))
		return texel{1, alpha, alpha - 0.5}
	})
}

func arc(side, _ int) *raster.Bitmap {
	grain, pixel := noise.NewWalker(variantKey("arc", 0)), pixelOf(side)
	return paint(side, func(x, y float64) texel {
		depth := 0.96 - fmath.Hypot(x, y)
		if depth < -0.04 || depth > 0.5 {
			return texel{order: -1}
		}
		along := (fmath.Atan2(y, x) + 125) / 225 // 0 at the tail, 1 at the tip
		if along <= 0 || along >= 1 {
			return texel{order: -1}
		}
		across := depth / mul(0.42*27/4, squared(along)*(1-along))
		grooves := grain.At(mul(depth, 34), mul(along, 1.6))
		body := fmath.Smoothstep(1, 0.1, fmath.MulAdd(grooves, mul(0.5, across), across))
		alpha := body * inside(depth, pixel) * fmath.Smoothstep(0, 0.45, along)
		return texel{1, alpha, fmath.Dot2(along, 1.2, depth, -2.2) + fmath.MulAdd(grooves, 0.25, -0.4)}
	})
}

func bubble(x, y, pixel float64) float64 {
	r := fmath.Hypot(x, y) / 0.96
	film := fmath.Dot2(0.5, squared(squared(squared(r))), 0.35, fmath.Smoothstep(0.9, 0.97, r)) + 0.08
	window := point{x + 0.38, y - 0.48}.turned(-38)
	shine := fmath.Smoothstep(1, 0.75, fmath.Hypot(window.x/0.3, window.y/0.16))
	bounce := mul(bump((r-0.76)/0.1), fmath.Smoothstep(0.72, 1.08, x-y))
	return max(film, shine, fmath.MulAdd(bounce, 0.5, film)) * inside(mul(1-r, 0.96), pixel)
}
