// Package sprite draws the built-in textures, at whatever size they are needed.
package sprite

import (
	"math/bits"
	"sync"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A Sprite is a built-in texture. Directional ones point along +x.
type Sprite struct {
	Name, Description string
	// Aspect is the natural width over the height.
	Aspect float64
	// Variants is the number of frames, of which each particle gets one at random.
	Variants int
	// draw makes a variant as a square, which is stretched to the aspect when it is used.
	draw func(side, variant int) *raster.Bitmap
}

// Sprites are drawn at powers of two between these sides, in pixels.
const leastSide, mostSide = 64, 2048

// Find returns the sprite with a name, or nil.
func Find(name string) *Sprite {
	for i := range catalog {
		if catalog[i].Name == name {
			return &catalog[i]
		}
	}
	return nil
}

// All returns every sprite.
func All() []Sprite { return catalog }

// Pictures returns the sprite's variants. Each size is drawn once, when it is first asked for.
func (s *Sprite) Pictures() []raster.Picture {
	pictures := make([]raster.Picture, s.Variants)
	for variant := range pictures {
		var sizes []func() *raster.Bitmap
		for side := leastSide; side <= mostSide; side *= 2 {
			sizes = append(sizes, sync.OnceValue(func() *raster.Bitmap { return s.draw(side, variant) }))
		}
		pictures[variant] = raster.Picture{
			Width: mostSide, Height: mostSide, Probe: leastSide,
			Draw: func(width, height int) *raster.Bitmap {
				return sizes[bits.Len(uint(max(width, height)-1)/leastSide)]()
			},
		}
	}
	return pictures
}

// mask returns a drawer of white sprites from their alpha at (x, y), both from -1 to 1 with y up.
// pixel is the side of a pixel in those units, for antialiasing.
func mask(alpha func(x, y, pixel float64) float64) func(side, variant int) *raster.Bitmap {
	return func(side, _ int) *raster.Bitmap {
		b := &raster.Bitmap{Width: side, Height: side, Pix: make([]uint8, 4*side*side)}
		pixel := 2 / float64(side)
		for i := range side * side {
			x, y := fmath.MulAdd(float64(i%side)+0.5, pixel, -1), fmath.MulAdd(float64(i/side)+0.5, -pixel, 1)
			a := toByte(alpha(x, y, pixel))
			b.Pix[4*i], b.Pix[4*i+1], b.Pix[4*i+2], b.Pix[4*i+3] = a, a, a, a
		}
		return b
	}
}

// inside returns how much of a pixel is covered, from its centre's depth within an outline.
func inside(depth, pixel float64) float64 { return fmath.Clamp(depth/pixel+0.5, 0, 1) }

func toByte(v float64) uint8 { return uint8(fmath.MulAdd(fmath.Clamp(v, 0, 1), 255, 0.5)) }
