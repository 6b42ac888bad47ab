package raster

import (
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/noise"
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
	// Pixels bounds the size of the version that Draw returns, and PixelBytes what making it takes for each.
	Pixels     func(width, height int) int64
	PixelBytes int64
	// Probe is the size that shows enough to judge the picture's colours, border and outline.
	Probe int
	// Tiles says whether the picture is made to repeat across, and down.
	Tiles [2]bool
}

// PictureOf returns the Picture of a fixed bitmap.
func PictureOf(b *Bitmap) Picture {
	halvings := []*Bitmap{b}
	var guard sync.Mutex                                                                         // the Picture may be shared between textures
	p := Picture{Width: b.Width, Height: b.Height, Probe: max(b.Width, b.Height), PixelBytes: 1} // about that of the halvings
	p.Pixels = func(int, int) int64 { return int64(b.Width) * int64(b.Height) }
	p.Draw = func(width, height int) *Bitmap {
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
	}
	return p
}

// noiseField returns an erosion field for a bitmap that has none. Faint pixels go first.
func (b *Bitmap) noiseField(frame int) []uint8 {
	values, grains := make([]float32, b.Width*b.Height), noise.NewFractal(fmath.Key(frame), 3)
	for i := range values {
		x, y := (float64(i%b.Width)+0.5)/float64(b.Width), (float64(i/b.Width)+0.5)/float64(b.Height)
		grain := grains.At(float64(x*5), float64(y*5))
		values[i] = float32(fmath.Dot2(grain, 0.7, float64(b.Pix[4*i+3])-128, 0.25/128))
	}
	return noise.Equalize(values, b.Pix[3:], 4)
}
