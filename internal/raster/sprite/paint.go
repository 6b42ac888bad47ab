package sprite

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
	"github.com/fxbake/fxbake/internal/raster"
)

// A texel is one point of a sprite.
type texel struct {
	grey, alpha float64 // from 0 to 1, not premultiplied
	order       float64 // erosion takes the lowest first; from -1 to 1
}

// centers returns the x of each column of a square's pixels, from -1 to 1. The y of a row is the opposite.
func centers(side int) []float64 {
	xs := make([]float64, side)
	for i := range xs {
		xs[i] = fmath.MulAdd(float64(i)+0.5, pixelOf(side), -1)
	}
	return xs
}

// eachPixel visits the centres of a square's pixels.
func eachPixel(side int, visit func(i int, x, y float64)) {
	xs := centers(side)
	for row, down := range xs {
		for column, x := range xs {
			visit(row*side+column, x, -down)
		}
	}
}

// pixelOf returns the side of a pixel in a sprite's units.
func pixelOf(side int) float64 { return 2 / float64(side) }

func newBitmap(side int) *raster.Bitmap {
	return &raster.Bitmap{Width: side, Height: side, Pix: make([]uint8, 4*side*side)}
}

func put(b *raster.Bitmap, i int, grey, alpha uint8) {
	binary.LittleEndian.PutUint32(b.Pix[4*i:], uint32(grey)*0x010101|uint32(alpha)<<24)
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

// mirrored is mask for a shape that is the same on both sides of each axis, of which it works out a quarter.
func mirrored(alpha func(x, y, pixel float64) float64) func(side, variant int) *raster.Bitmap {
	return func(side, _ int) *raster.Bitmap {
		b, pixel, xs := newBitmap(side), pixelOf(side), centers(side)[:side/2]
		for row, down := range xs {
			first := row * side
			for column, x := range xs {
				a := toByte(alpha(x, -down, pixel))
				put(b, first+column, a, a)
				put(b, first+side-1-column, a, a)
			}
			copy(b.Pix[4*(side-1-row)*side:], b.Pix[4*first:][:4*side])
		}
		return b
	}
}

// paint draws a sprite that has shades of grey and its own order of erosion.
func paint(side int, at func(x, y float64) texel) *raster.Bitmap {
	return paintRows(side, func(row []texel, xs []float64, y float64) {
		for i, x := range xs {
			row[i] = at(x, y)
		}
	})
}

var spareOrders = sync.Pool{New: func() any { return new([]float32) }}

// paintRows does so a row at a time.
func paintRows(side int, fill func(row []texel, xs []float64, y float64)) *raster.Bitmap {
	memory := spareOrders.Get().(*[]float32)
	defer spareOrders.Put(memory)
	*memory = slices.Grow((*memory)[:0], side*side)
	b, orders := newBitmap(side), (*memory)[:side*side]
	row, xs := make([]texel, side), centers(side)
	for n, down := range xs {
		fill(row, xs, -down)
		for column := range row {
			t, i := &row[column], n*side+column
			orders[i] = float32(t.order)
			if t.alpha > 0 {
				alpha := fmath.Clamp(t.alpha, 0, 1)
				put(b, i, roundToByte(fmath.Clamp(t.grey, 0, 1)*alpha), roundToByte(alpha))
			}
		}
	}
	b.Field = noise.Equalize(orders, b.Pix[3:], 4)
	return b
}

// inside returns how much of a pixel is covered, from its centre's depth within an outline.
func inside(depth, pixel float64) float64 { return fmath.Clamp(depth/pixel+0.5, 0, 1) }

func toByte(v float64) uint8 { return roundToByte(fmath.Clamp(v, 0, 1)) }

func roundToByte(share float64) uint8 { return uint8(fmath.MulAdd(share, 255, 0.5)) }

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
