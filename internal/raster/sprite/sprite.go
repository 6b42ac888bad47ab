// Package sprite draws the built-in textures, at whatever size they are needed.
package sprite

import (
	"math/bits"
	"sync"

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
