package raster

import (
	"sync"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/noise"
)

// A Bitmap is a picture of premultiplied RGBA bytes.
type Bitmap struct {
	Width, Height int
	Pix           []uint8
	// Field is the order in which erosion eats the pixels, lowest first: a byte each.
	// Where it is nil, noise is used.
	Field []uint8
}

// A Picture is one frame of a texture.
type Picture struct {
	// Width and Height are the size of the sharpest version.
	Width, Height int
	// Draw returns a version of at least the given size, which is never more than
	// the sharpest. The result must depend only on the size. Calls do not overlap.
	Draw func(width, height int) *Bitmap
	// Probe is the size that shows enough to judge the picture's colours, border and outline.
	Probe int
}

// PictureOf returns the Picture of a fixed bitmap.
func PictureOf(b *Bitmap) Picture {
	halvings := []*Bitmap{b}
	var guard sync.Mutex // the Picture may be shared between textures
	return Picture{Width: b.Width, Height: b.Height, Probe: max(b.Width, b.Height), Draw: func(width, height int) *Bitmap {
		guard.Lock()
		defer guard.Unlock()
		for i := 0; ; i++ {
			now := halvings[i]
			if now.Width < max(4*width, 128) || now.Height < max(4*height, 128) {
				return now
			}
			if i+1 == len(halvings) {
				halvings = append(halvings, now.Resized(now.Width/2, now.Height/2))
			}
		}
	}}
}

// Resized returns the bitmap at a size that is no larger, each pixel the mean of the area that it covers.
func (b *Bitmap) Resized(width, height int) *Bitmap {
	if width == b.Width && height == b.Height {
		return b
	}
	small := &Bitmap{Width: width, Height: height, Pix: shrink(b.Pix, 4, b.Width, b.Height, width, height)}
	if b.Field != nil {
		small.Field = shrink(b.Field, 1, b.Width, b.Height, width, height)
	}
	return small
}

// shrink averages in integers. On an axis, a source pixel is `to` units long and a result pixel `from` units.
func shrink(pix []uint8, channels, fromW, fromH, toW, toH int) []uint8 {
	out := make([]uint8, toW*toH*channels)
	sums := make([]uint32, fromW*channels)
	area := uint64(fromW) * uint64(fromH)
	overlap := func(source, result, from, to int) int {
		return min((source+1)*to, (result+1)*from) - max(source*to, result*from)
	}
	for y := range toH {
		clear(sums)
		for row := y * fromH / toH; row*toH < (y+1)*fromH; row++ {
			weight := uint32(overlap(row, y, fromH, toH))
			for i, v := range pix[row*len(sums):][:len(sums)] {
				sums[i] += uint32(v) * weight
			}
		}
		for x := range toW {
			var total [4]uint64
			for column := x * fromW / toW; column*toW < (x+1)*fromW; column++ {
				weight := uint64(overlap(column, x, fromW, toW))
				for c, sum := range sums[column*channels:][:channels] {
					total[c] += uint64(sum) * weight
				}
			}
			for c, sum := range total[:channels] {
				out[(y*toW+x)*channels+c] = uint8((sum + area/2) / area)
			}
		}
	}
	return out
}

// noiseField returns an erosion field for a bitmap that has none. Faint pixels go first.
func (b *Bitmap) noiseField(frame int) []uint8 {
	values := make([]float32, b.Width*b.Height)
	for i := range values {
		x, y := (float64(i%b.Width)+0.5)/float64(b.Width), (float64(i/b.Width)+0.5)/float64(b.Height)
		grain := noise.Fractal(fmath.Key(frame), float64(x*5), float64(y*5), 3)
		values[i] = float32(fmath.Dot2(grain, 0.7, float64(b.Pix[4*i+3])-128, 0.25/128))
	}
	return noise.Equalize(values, func(i int) uint8 { return b.Pix[4*i+3] })
}
