package sprite

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// A texel is one point of a sprite.
type texel struct {
	grey, alpha float64 // from 0 to 1, not premultiplied
	order       float64 // erosion takes the lowest first; from -1 to 1
}

// eachPixel visits the centres of a square's pixels, from -1 to 1 with y up.
func eachPixel(side int, visit func(i int, x, y float64)) {
	pixel := pixelOf(side)
	for row := range side {
		y := fmath.MulAdd(float64(row)+0.5, -pixel, 1)
		for column := range side {
			visit(row*side+column, fmath.MulAdd(float64(column)+0.5, pixel, -1), y)
		}
	}
}

// pixelOf returns the side of a pixel in a sprite's units.
func pixelOf(side int) float64 { return 2 / float64(side) }

func newBitmap(side int) *raster.Bitmap {
	return &raster.Bitmap{Width: side, Height: side, Pix: make([]uint8, 4*side*side)}
}

func put(b *raster.Bitmap, i int, grey, alpha uint8) {
	p := b.Pix[4*i:][:4]
	p[0], p[1], p[2], p[3] = grey, grey, grey, alpha
}

// mask returns a drawer of white sprites from their alpha. pixel is for antialiasing.
func mask(alpha func(x, y, pixel float64) float64) func(side, variant int) *raster.Bitmap {
	return func(side, _ int) *raster.Bitmap {
		b, pixel := newBitmap(side), pixelOf(side)
		eachPixel(side, func(i int, x, y float64) {
			a := toByte(alpha(x, y, pixel))
			put(b, i, a, a)
		})
		return b
	}
}

// paint draws a sprite that has shades of grey and its own order of erosion.
func paint(side int, at func(x, y float64) texel) *raster.Bitmap {
	b, order := newBitmap(side), make([]float32, side*side)
	eachPixel(side, func(i int, x, y float64) {
		t := at(x, y)
		alpha := fmath.Clamp(t.alpha, 0, 1)
		put(b, i, toByte(fmath.Clamp(t.grey, 0, 1)*alpha), toByte(alpha))
		order[i] = float32(t.order)
	})
	b.Field = noise.Equalize(order, func(i int) uint8 { return b.Pix[4*i+3] })
	return b
}

// inside returns how much of a pixel is covered, from its centre's depth within an outline.
func inside(depth, pixel float64) float64 { return fmath.Clamp(depth/pixel+0.5, 0, 1) }

func toByte(v float64) uint8 { return uint8(fmath.MulAdd(fmath.Clamp(v, 0, 1), 255, 0.5)) }

// mul is a product that no CPU may fuse with a later sum.
func mul(a, b float64) float64 { return float64(a * b) }

func squared(a float64) float64 { return float64(a * a) }

// bump is 1 at 0, and falls smoothly to 0 at ±1.
func bump(a float64) float64 { return squared(max(1-squared(a), 0)) }

// variantKey returns the source of a variant's random draws.
func variantKey(name string, variant int) fmath.Key {
	return fmath.Key(0).WithText(name).With(uint64(variant))
}

// dice draws a sequence of random numbers.
type dice struct{ key fmath.Key }

func (d *dice) roll(from, to float64) float64 {
	d.key = d.key.With(1)
	return fmath.Lerp(from, to, d.key.Unit())
}
